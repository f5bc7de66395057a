// Support vector regression and classification, with scikit-learn's parameters and defaults.
#pragma once

#include <algorithm>
#include <cmath>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <string_view>
#include <utility>
#include <vector>

#include <hone/core/on_use.hpp>
#include <hone/data/classes.hpp>
#include <hone/data/dataset.hpp>
#include <hone/data/partition.hpp>
#include <hone/estimator/estimator.hpp>
#include <hone/linalg/eigen.hpp>
#include <hone/models/checks.hpp>
#include <hone/models/svm_calibration.hpp>
#include <hone/models/svm_kernel.hpp>
#include <hone/models/svm_training.hpp>

namespace hone {

// One machine for regression, or one for each pair of classes. They share their support vectors.
template <TaskKind Kind>
class SvmModel {
  using Matrix = Later<Eigen::MatrixXd, SvmModel>;

 public:
  template <class Settings>
  SvmModel(const Settings& settings, const Matrix& x, const Eigen::VectorXd& y, const Eigen::VectorXd& weights,
           SharedWork& shared) {
    const detail::SvmTraining training(settings, x, y, weights, shared);
    formula_ = training.formula();
    centre_ = training.data().centre;
    classes_ = training.data().classes;
    if constexpr (Kind == TaskKind::classification) calibrated_ = settings.probability;
    for (std::size_t number = 0; number < training.data().pairs.size(); ++number) {
      const detail::SvmTask task = training.data().task(number);
      add_machine(task, *training.solve(number, task));
      if (calibrated_ && !machines_.back().points.empty()) {
        machines_.back().chance = detail::Sigmoid::fit(training.held_out_margins(task), task.targets, task.weights);
      }
    }
    keep_support_vectors(training.data().points.coordinates);
  }

  Eigen::VectorXd predict(const Matrix& x) const {
    if constexpr (Kind == TaskKind::classification) {
      return detail::likeliest_classes(tally(x).votes, classes_);
    } else {
      return lone_margins(x);
    }
  }

  // For two classes, one column that is positive for the higher label. For more, each class's votes, with ties
  // broken by its margins, as in scikit-learn.
  Matrix decision_values(const Matrix& x) const
    requires(Kind == TaskKind::classification)
  {
    if (classes_.size() == 2) return -lone_margins(x);
    const auto [votes, margins] = tally(x);
    return votes.array() + margins.array() / (3 * (margins.array().abs() + 1));
  }

  // The likeliest class can differ from `predict`, which counts votes.
  Matrix probabilities(const Matrix& x) const
    requires(Kind == TaskKind::classification)
  {
    detail::require(calibrated_, "Svc: probability is false, so the model gives no probabilities");
    const Eigen::Index count = std::ssize(classes_);
    Matrix shares(x.rows(), count);
    Matrix wins = Matrix::Zero(count, count);
    for_each_block(x, [&](Eigen::Index first, const Matrix& margins) {
      for (Eigen::Index i = 0; i < margins.rows(); ++i) {
        for (Eigen::Index number = 0; const Machine& machine : machines_) {
          const double chance = std::clamp(machine.chance(margins(i, number++)), 1e-7, 1 - 1e-7);
          wins(machine.positive_class, machine.negative_class) = chance;
          wins(machine.negative_class, machine.positive_class) = 1 - chance;
        }
        shares.row(first + i) = detail::couple(wins).transpose();
      }
    });
    return shares;
  }

  const std::vector<double>& classes() const
    requires(Kind == TaskKind::classification)
  {
    return classes_;
  }

  // The training rows that are support vectors, ascending.
  const Rows& support() const { return support_rows_; }

  // False if the solver stopped at max_iterations, short of the tolerance.
  bool converged() const { return converged_; }

  Dataset layout{};  // the names and codes that it was fitted on

 private:
  struct Machine {
    Rows points;
    std::vector<double> coefficients;
    double intercept = 0;
    Eigen::Index positive_class = 0;
    Eigen::Index negative_class = 0;
    detail::Sigmoid chance{.slope = 100};  // as it stands, it is sure of a class that is unopposed
  };

  void add_machine(const detail::SvmTask& task, const detail::SvmSolution& solution) {
    converged_ &= solution.converged;
    Machine& machine = machines_.emplace_back();
    machine.intercept = solution.intercept;
    machine.positive_class = task.positive_class;
    machine.negative_class = task.negative_class;
    for (Eigen::Index i = 0; i < solution.coefficients.size(); ++i) {
      if (solution.coefficients[i] == 0) continue;
      machine.points.push_back(task.rows[detail::to_size(i)]);
      machine.coefficients.push_back(solution.coefficients[i]);
    }
  }

  // Renumbers the machines' points from training rows to support vectors.
  void keep_support_vectors(const Matrix& points) {
    std::vector<bool> used(detail::to_size(points.cols()));
    for (const Machine& machine : machines_) {
      for (const Eigen::Index point : machine.points) used[detail::to_size(point)] = true;
    }
    Rows places(used.size());
    for (std::size_t row = 0; row < used.size(); ++row) {
      places[row] = std::ssize(support_rows_);
      if (used[row]) support_rows_.push_back(detail::to_index(row));
    }
    if (formula_.kind == SvmKernel::linear) return collapse_to_directions(points);
    Matrix kept(points.rows(), std::ssize(support_rows_));
    for (Eigen::Index i = 0; const Eigen::Index row : support_rows_) kept.col(i++) = points.col(row);
    support_ = detail::SvmPoints<>(std::move(kept));
    for (Machine& machine : machines_) {
      for (Eigen::Index& point : machine.points) point = places[detail::to_size(point)];
    }
  }

  // Under a linear kernel, a machine's support vectors add up to one.
  void collapse_to_directions(const Matrix& points) {
    Matrix directions = Matrix::Zero(points.rows(), std::ssize(machines_));
    for (Eigen::Index number = 0; Machine & machine : machines_) {
      for (std::size_t i = 0; i < machine.points.size(); ++i) {
        directions.col(number) += machine.coefficients[i] * points.col(machine.points[i]);
      }
      machine.points = {number++};
      machine.coefficients = {1};
    }
    support_ = detail::SvmPoints<>(std::move(directions));
  }

  // Calls visit(first row, a column of margins for each machine) on blocks of rows, so that memory stays small.
  template <class Visit>
  void for_each_block(const Matrix& x, Visit visit) const {
    detail::check_query(detail::svm_name<Kind>, x, centre_.size(), detail::Cells::squared);
    constexpr Eigen::Index block = 96;
    const Rows every_vector = detail::row_range(0, support_.norms.size());
    Matrix kernel;
    Matrix margins;
    for (Eigen::Index first = 0; first < x.rows(); first += block) {
      const Eigen::Index rows = std::min(block, x.rows() - first);
      const detail::SvmPoints<> queries((x.middleRows(first, rows).rowwise() - centre_).transpose());
      kernel.resize(rows, std::ssize(every_vector));
      detail::KernelPoints<>(formula_, queries, detail::row_range(0, rows)).fill(kernel, support_, every_vector);
      margins.resize(rows, std::ssize(machines_));
      for (Eigen::Index number = 0; const Machine& machine : machines_) {
        auto sums = margins.col(number++);
        sums.setConstant(machine.intercept);
        for (std::size_t i = 0; i < machine.points.size(); ++i) {
          sums += machine.coefficients[i] * kernel.col(machine.points[i]);
        }
      }
      visit(first, margins);
    }
  }

  Eigen::VectorXd lone_margins(const Matrix& x) const {
    Eigen::VectorXd all(x.rows());
    for_each_block(
        x, [&](Eigen::Index first, const Matrix& margins) { all.segment(first, margins.rows()) = margins.col(0); });
    return all;
  }

  struct Tally {
    Matrix votes;
    Matrix margins;
  };

  Tally tally(const Matrix& x) const {
    const Matrix zero = Matrix::Zero(x.rows(), std::ssize(classes_));
    Tally sums{zero, zero};
    for_each_block(x, [&](Eigen::Index first, const Matrix& margins) {
      for (Eigen::Index number = 0; const Machine& machine : machines_) {
        for (Eigen::Index row = first; const double margin : margins.col(number++)) {
          ++sums.votes(row, margin > 0 ? machine.positive_class : machine.negative_class);
          sums.margins(row, machine.positive_class) += margin;
          sums.margins(row++, machine.negative_class) -= margin;
        }
      }
    });
    return sums;
  }

  detail::KernelFormula formula_;
  Eigen::RowVectorXd centre_;
  std::vector<double> classes_;
  detail::SvmPoints<> support_;
  Rows support_rows_;
  std::vector<Machine> machines_;
  bool converged_ = true;
  bool calibrated_ = false;
};

namespace detail {
inline constexpr std::int64_t default_svm_iterations = 10'000'000;
inline constexpr std::size_t default_svm_cache = std::size_t{200} << 20;
}  // namespace detail

struct Svr {
  static constexpr TaskKind task = TaskKind::regression;
  static constexpr bool takes_categories = false;
  static constexpr bool reads_grid = true;
  using Model = SvmModel<task>;

  double c = 1;
  double epsilon = 0.1;
  std::optional<double> gamma{};  // if empty, 1 / (columns * variance of x): scikit-learn's "scale"
  SvmKernel kernel = SvmKernel::rbf;
  int degree = 3;
  double coef0 = 0;
  double tolerance = 1e-3;
  std::int64_t max_iterations = detail::default_svm_iterations;
  std::size_t cache_bytes = detail::default_svm_cache;

  template <class Fitted = Model>  // compiled on use
  Fitted fit(const Eigen::MatrixXd& x, const Eigen::VectorXd& y, const Eigen::VectorXd& weights = {}) const {
    SharedWork unshared;
    return {*this, x, y, weights, unshared};
  }

  template <class Fitted = Model>
  Fitted fit(const Dataset& data, SharedWork& shared) const {
    detail::check_encoded(detail::svm_name<task>, data);
    return {*this, data.x, data.y, data.weights, shared};
  }

  bool operator==(const Svr&) const = default;
};

struct Svc {
  static constexpr TaskKind task = TaskKind::classification;
  static constexpr bool takes_categories = false;
  static constexpr bool reads_grid = true;
  using Model = SvmModel<task>;

  double c = 1;
  std::optional<double> gamma{};  // as in Svr
  SvmKernel kernel = SvmKernel::rbf;
  int degree = 3;
  double coef0 = 0;
  double tolerance = 1e-3;
  std::int64_t max_iterations = detail::default_svm_iterations;
  std::size_t cache_bytes = detail::default_svm_cache;
  bool probability = false;  // calibrates `probabilities`, which takes five more fits

  template <class Fitted = Model>
  Fitted fit(const Eigen::MatrixXd& x, const Eigen::VectorXd& y, const Eigen::VectorXd& weights = {}) const {
    SharedWork unshared;
    return {*this, x, y, weights, unshared};
  }

  template <class Fitted = Model>
  Fitted fit(const Dataset& data, SharedWork& shared) const {
    detail::check_encoded(detail::svm_name<task>, data);
    return {*this, data.x, data.y, data.weights, shared};
  }

  bool operator==(const Svc&) const = default;
};

}  // namespace hone
