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

#include <hone/core/eigen.hpp>
#include <hone/data/classes.hpp>
#include <hone/data/dataset.hpp>
#include <hone/data/estimator.hpp>
#include <hone/data/partition.hpp>
#include <hone/models/checks.hpp>
#include <hone/models/svm_calibration.hpp>
#include <hone/models/svm_kernel.hpp>
#include <hone/models/svm_solver.hpp>

namespace hone {

// One machine for regression, or one for each pair of classes. They share their support vectors.
template <TaskKind Kind>
class SvmModel {
 public:
  template <class Settings>
  SvmModel(const Settings& settings, const Eigen::MatrixXd& x, const Eigen::VectorXd& y, const Eigen::VectorXd& weights)
      : support_(formula_for(settings, x, y, weights), {}), centre_(Eigen::RowVectorXd::Zero(x.cols())) {
    // Moving the origin leaves the other kernels' models as they are, and spares them cancellation.
    if (settings.kernel != SvmKernel::polynomial) centre_ = x.colwise().mean();
    const Points points(support_.formula(), x.rowwise() - centre_);
    detail::require(points.diagonal().abs().maxCoeff() < 1e100,
                    "{}: the kernel overflows: scale the columns of x, or lower gamma or degree", name);
    if constexpr (Kind == TaskKind::classification) {
      train_pairs(settings, points, y, weights);
    } else {
      Rows rows;
      for (Eigen::Index row = 0; row < x.rows(); ++row) {
        if (detail::weight_of(weights, row) > 0) rows.push_back(row);
      }
      const Eigen::ArrayXd costs = costs_of(rows, settings.c, weights);
      train(settings, points, rows, -costs, costs, settings.epsilon, detail::take_rows(y, rows));
    }
    keep_support_vectors(points);
  }

  Eigen::VectorXd predict(const Eigen::MatrixXd& x) const {
    if constexpr (Kind == TaskKind::classification) {
      return detail::likeliest_classes(tally(x).votes, classes_);
    } else {
      return lone_margins(x);
    }
  }

  // For two classes, one column that is positive for the higher label. For more, each class's votes, with ties
  // broken by its margins, as in scikit-learn.
  Eigen::MatrixXd decision_values(const Eigen::MatrixXd& x) const
    requires(Kind == TaskKind::classification)
  {
    if (classes_.size() == 2) return -lone_margins(x);
    const auto [votes, margins] = tally(x);
    return votes.array() + margins.array() / (3 * (margins.array().abs() + 1));
  }

  // The likeliest class can differ from `predict`, which counts votes.
  Eigen::MatrixXd probabilities(const Eigen::MatrixXd& x) const
    requires(Kind == TaskKind::classification)
  {
    detail::require(calibrated_, "Svc: probability is false, so the model gives no probabilities");
    const Eigen::Index count = std::ssize(classes_);
    Eigen::MatrixXd shares(x.rows(), count);
    Eigen::MatrixXd wins = Eigen::MatrixXd::Zero(count, count);
    for_each_block(x, [&](Eigen::Index first, const Eigen::MatrixXd& margins) {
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

 private:
  using Points = detail::KernelPoints<>;
  static constexpr std::string_view name = Kind == TaskKind::classification ? "Svc" : "Svr";
  static constexpr Eigen::Index block = 64;
  static constexpr std::size_t max_pairwise_classes = 1000;

  struct Machine {
    Rows points;
    std::vector<double> coefficients;
    double intercept = 0;
    Eigen::Index positive_class = 0;
    Eigen::Index negative_class = 0;
    detail::Sigmoid chance{.slope = 100};  // as it stands, it is sure of a class that is unopposed
  };

  template <class Settings>
  static detail::KernelFormula formula_for(const Settings& settings, const Eigen::MatrixXd& x, const Eigen::VectorXd& y,
                                           const Eigen::VectorXd& weights) {
    detail::check_targets(x.rows(), y, weights);
    detail::check_cells(name, x, detail::Cells::squared);
    detail::check_positive(name, "c", settings.c);
    detail::check_positive(name, "gamma", settings.gamma.value_or(1));
    detail::check_positive(name, "tolerance", settings.tolerance);
    detail::check_at_least(name, "degree", settings.degree, 1);
    detail::check_at_least(name, "max_iterations", detail::to_double(settings.max_iterations), 1);
    detail::require(is_finite(settings.coef0), "{}: coef0 is {}, and must be finite", name, settings.coef0);
    const double spread = (x.array() - x.mean()).square().sum() / detail::to_double(x.rows());
    return {settings.kernel, settings.gamma.value_or(spread > 0 ? 1 / spread : 1), settings.degree, settings.coef0};
  }

  static Eigen::ArrayXd costs_of(const Rows& rows, double c, const Eigen::VectorXd& weights) {
    if (weights.size() == 0) return Eigen::ArrayXd::Constant(std::ssize(rows), c);
    return c * detail::take_rows(weights, rows).array();
  }

  template <class Settings>
  void train_pairs(const Settings& settings, const Points& points, const Eigen::VectorXd& y,
                   const Eigen::VectorXd& weights) {
    classes_ = classes_of(detail::as_span(y));
    detail::require(classes_.size() <= max_pairwise_classes,
                    "Svc: the target has {} classes, and at most {} are allowed", classes_.size(),
                    max_pairwise_classes);
    calibrated_ = settings.probability;
    std::vector<Rows> members(classes_.size());
    for (Eigen::Index row = 0; row < y.size(); ++row) {
      if (detail::weight_of(weights, row) > 0) members[detail::class_index(classes_, y[row])].push_back(row);
    }
    for (std::size_t positive = 0; positive < members.size(); ++positive) {
      for (std::size_t negative = positive + 1; negative < members.size(); ++negative) {
        if (members[positive].empty() || members[negative].empty()) {  // a class without weight loses outright
          machines_.emplace_back().intercept = members[positive].empty() ? -1 : 1;
        } else {
          Rows rows = members[positive];
          rows.insert(rows.end(), members[negative].begin(), members[negative].end());
          Eigen::ArrayXd signs = Eigen::ArrayXd::Constant(std::ssize(rows), -1);
          signs.head(std::ssize(members[positive])) = 1;
          const Eigen::ArrayXd bounds = signs * costs_of(rows, settings.c, weights);
          train(settings, points, rows, bounds.min(0.0), bounds.max(0.0), 0, signs);
          if (calibrated_) {
            machines_.back().chance = detail::Sigmoid::fit(held_out_margins(settings, points.subset(rows), bounds),
                                                           signs, costs_of(rows, 1, weights));
          }
        }
        machines_.back().positive_class = detail::to_index(positive);
        machines_.back().negative_class = detail::to_index(negative);
      }
    }
  }

  template <class Settings>
  void train(const Settings& settings, const Points& points, const Rows& rows, const Eigen::ArrayXd& low,
             const Eigen::ArrayXd& high, double epsilon, const Eigen::ArrayXd& targets) {
    auto dual = detail::SvmDual<>::at(low, high, epsilon, Eigen::ArrayXd::Zero(low.size()), targets);
    converged_ &= detail::SvmSolver<>::solve(points.subset(rows), dual,
                                             {settings.tolerance, settings.max_iterations, settings.cache_bytes});
    Machine& machine = machines_.emplace_back();
    machine.intercept = dual.intercept();
    for (Eigen::Index i = 0; i < dual.size(); ++i) {
      if (dual.coefficients[i] == 0) continue;
      machine.points.push_back(rows[detail::to_size(i)]);
      machine.coefficients.push_back(dual.coefficients[i]);
    }
  }

  // Each point's margin under a machine that was trained without it. The points are dealt to five folds in turn.
  template <class Settings>
  Eigen::ArrayXd held_out_margins(const Settings& settings, const Points& points, const Eigen::ArrayXd& bounds) {
    constexpr Eigen::Index folds = 5;
    Eigen::ArrayXd margins(points.size());
    for (Eigen::Index fold = 0; fold < std::min(folds, points.size()); ++fold) {
      const Split split = detail::split_where(points.size(), [&](Eigen::Index row) { return row % folds == fold; });
      const Eigen::ArrayXd kept = detail::take_rows(bounds, split.train);
      Eigen::ArrayXd found = Eigen::ArrayXd::Constant(std::ssize(split.test), kept[0] > 0 ? 1 : -1);
      if (kept.minCoeff() < 0 && kept.maxCoeff() > 0) {
        train(settings, points, split.train, kept.min(0.0), kept.max(0.0), 0, kept.sign());
        const Machine& machine = machines_.back();
        const Points held = points.subset(split.test);
        found = machine.intercept;
        for (std::size_t first = 0; first < machine.points.size(); first += block) {
          const auto some =
              std::span(machine.points).subspan(first, std::min<std::size_t>(block, machine.points.size() - first));
          found.matrix() +=
              held.against(points.subset(some)) * Eigen::VectorXd::Map(&machine.coefficients[first], std::ssize(some));
        }
        machines_.pop_back();
      }
      for (std::size_t i = 0; i < split.test.size(); ++i) margins[split.test[i]] = found[detail::to_index(i)];
    }
    return margins;
  }

  // Renumbers the machines' points from training rows to support vectors.
  void keep_support_vectors(const Points& points) {
    for (const Machine& machine : machines_) {
      support_rows_.insert(support_rows_.end(), machine.points.begin(), machine.points.end());
    }
    std::sort(support_rows_.begin(), support_rows_.end());
    support_rows_.erase(std::unique(support_rows_.begin(), support_rows_.end()), support_rows_.end());
    if (points.formula().kind == SvmKernel::linear) return collapse_to_directions(points);
    support_ = points.subset(support_rows_);
    for (Machine& machine : machines_) {
      for (Eigen::Index& point : machine.points) {
        point = std::ranges::lower_bound(support_rows_, point) - support_rows_.begin();
      }
    }
  }

  // Under a linear kernel, a machine's support vectors add up to one.
  void collapse_to_directions(const Points& points) {
    Eigen::MatrixXd directions = Eigen::MatrixXd::Zero(std::ssize(machines_), centre_.size());
    for (Eigen::Index number = 0; Machine & machine : machines_) {
      for (std::size_t i = 0; i < machine.points.size(); ++i) {
        directions.row(number) += machine.coefficients[i] * points.points().row(machine.points[i]);
      }
      machine.points = {number++};
      machine.coefficients = {1};
    }
    support_ = Points(points.formula(), std::move(directions));
  }

  // Calls visit(first row, a column of margins for each machine) on blocks of rows, so that memory stays small.
  template <class Visit>
  void for_each_block(const Eigen::MatrixXd& x, Visit visit) const {
    detail::check_query(name, x, centre_.size(), detail::Cells::squared);
    Eigen::MatrixXd margins;
    for (Eigen::Index first = 0; first < x.rows(); first += block) {
      const Points queries(support_.formula(),
                           x.middleRows(first, std::min(block, x.rows() - first)).rowwise() - centre_);
      const Eigen::MatrixXd kernel = queries.against(support_);
      margins.resize(queries.size(), std::ssize(machines_));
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

  Eigen::VectorXd lone_margins(const Eigen::MatrixXd& x) const {
    Eigen::VectorXd all(x.rows());
    for_each_block(x, [&](Eigen::Index first, const Eigen::MatrixXd& margins) {
      all.segment(first, margins.rows()) = margins.col(0);
    });
    return all;
  }

  struct Tally {
    Eigen::MatrixXd votes;
    Eigen::MatrixXd margins;
  };

  Tally tally(const Eigen::MatrixXd& x) const {
    const Eigen::MatrixXd zero = Eigen::MatrixXd::Zero(x.rows(), std::ssize(classes_));
    Tally sums{zero, zero};
    for_each_block(x, [&](Eigen::Index first, const Eigen::MatrixXd& margins) {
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

  Points support_;
  Eigen::RowVectorXd centre_;
  Rows support_rows_;
  std::vector<Machine> machines_;
  std::vector<double> classes_;
  bool converged_ = true;
  bool calibrated_ = false;
};

namespace detail {
inline constexpr std::int64_t default_svm_iterations = 10'000'000;
inline constexpr std::size_t default_svm_cache = std::size_t{200} << 20;
}  // namespace detail

struct Svr {
  static constexpr TaskKind task = TaskKind::regression;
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

  template <class Fitted = Model>  // a template, to be compiled on use
  Fitted fit(const Eigen::MatrixXd& x, const Eigen::VectorXd& y, const Eigen::VectorXd& weights = {}) const {
    detail::check_at_least("Svr", "epsilon", epsilon, 0);
    return {*this, x, y, weights};
  }
};

struct Svc {
  static constexpr TaskKind task = TaskKind::classification;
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
    return {*this, x, y, weights};
  }
};

}  // namespace hone
