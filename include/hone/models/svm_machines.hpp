// The fitted state of an Svr or Svc, and the predictions that follow from it.
#pragma once

#include <algorithm>
#include <cstddef>
#include <utility>
#include <vector>

#include <hone/data/classes.hpp>
#include <hone/data/dataset.hpp>
#include <hone/data/partition.hpp>
#include <hone/estimator/blocks.hpp>
#include <hone/models/checks.hpp>
#include <hone/models/svm_calibration.hpp>
#include <hone/models/svm_kernel.hpp>
#include <hone/models/svm_settings.hpp>
#include <hone/models/svm_training.hpp>
#include <hone/support/eigen.hpp>

namespace hone::detail {

// Its margin is the intercept, plus the sum over its points of coefficient * kernel(point, x).
struct SvmMachine {
  Rows points{};
  std::vector<double> coefficients{};
  double intercept = 0;
  Eigen::Index positive_class = 0;
  Eigen::Index negative_class = 0;
  Sigmoid sigmoid{.slope = 100};  // stays so if one class has no weight, and is then sure of the other
};

// What prediction needs.
struct SvmForm {
  KernelFormula formula{};
  Eigen::RowVectorXd centre{};
  std::vector<double> classes{};  // empty for regression
  Eigen::MatrixXd support{};      // a vector in each column
  std::vector<SvmMachine> machines{};
  bool calibrated = false;
};

// One machine for regression, or one for each pair of classes (one against one). They share their support vectors.
class SvmMachines {
 public:
  explicit SvmMachines(const SvmTraining& training)
      : task_(training.settings().task),
        formula_(training.formula()),
        centre_(training.data().centre),
        classes_(training.data().classes),
        calibrated_(training.settings().probability) {
    for (std::size_t number = 0; number < training.data().pairs.size(); ++number) {
      const SvmTask task = training.data().task(number);
      add_machine(task, *training.solve(number, task));
      if (calibrated_ && !machines_.back().points.empty()) {
        machines_.back().sigmoid = Sigmoid::fit(training.held_out_margins(task), task.targets, task.weights);
      }
    }
    keep_support_vectors(training.data().points.coordinates);
  }

  explicit SvmMachines(SvmForm form)
      : task_(form.classes.empty() ? TaskKind::regression : TaskKind::classification),
        formula_(form.formula),
        centre_(std::move(form.centre)),
        classes_(std::move(form.classes)),
        support_(std::move(form.support)),
        machines_(std::move(form.machines)),
        calibrated_(form.calibrated) {}

  SvmForm saved_form() const { return {formula_, centre_, classes_, support_.coordinates, machines_, calibrated_}; }

  const std::vector<double>& classes() const { return classes_; }
  const Rows& support() const { return support_rows_; }
  bool converged() const { return converged_; }

  Eigen::VectorXd predict(const Eigen::MatrixXd& x) const {
    if (task_ == TaskKind::regression) return lone_margins(x);
    return likeliest_in_blocks(x, classes_, [&](const Eigen::MatrixXd& rows) { return tally(rows).votes; });
  }

  Eigen::MatrixXd decision_values(const Eigen::MatrixXd& x) const {
    if (classes_.size() == 2) return -lone_margins(x);
    const auto [votes, margins] = tally(x);
    return votes.array() + margins.array() / (3 * (margins.array().abs() + 1));  // the margins add less than ±1/3
  }

  Eigen::MatrixXd probabilities(const Eigen::MatrixXd& x) const {
    require(calibrated_, "Svc: probability is false, so the model gives no probabilities");
    constexpr double least_probability = 1e-7;  // as in LIBSVM
    const Eigen::Index count = std::ssize(classes_);
    Eigen::MatrixXd shares(x.rows(), count);
    Eigen::MatrixXd wins = Eigen::MatrixXd::Zero(count, count);
    for_each_block(x, [&](Eigen::Index first, const Eigen::MatrixXd& margins) {
      for (Eigen::Index i = 0; i < margins.rows(); ++i) {
        for (Eigen::Index number = 0; const Machine& machine : machines_) {
          const double probability_of_win =
              std::clamp(machine.sigmoid(margins(i, number++)), least_probability, 1 - least_probability);
          wins(machine.positive_class, machine.negative_class) = probability_of_win;
          wins(machine.negative_class, machine.positive_class) = 1 - probability_of_win;
        }
        shares.row(first + i) = couple_pairwise(wins).transpose();
      }
    });
    return shares;
  }

 private:
  using Machine = SvmMachine;

  void add_machine(const SvmTask& task, const SvmSolution& solution) {
    converged_ &= solution.converged;
    Machine& machine = machines_.emplace_back();
    machine.intercept = solution.intercept;
    machine.positive_class = task.positive_class;
    machine.negative_class = task.negative_class;
    for (Eigen::Index i = 0; i < solution.coefficients.size(); ++i) {
      if (solution.coefficients[i] == 0) continue;
      machine.points.push_back(task.rows[to_size(i)]);
      machine.coefficients.push_back(solution.coefficients[i]);
    }
  }

  // Renumbers the machines' points from training rows to support vectors.
  void keep_support_vectors(const Eigen::MatrixXd& points) {
    std::vector<bool> used(to_size(points.cols()));
    for (const Machine& machine : machines_) {
      for (const Eigen::Index point : machine.points) used[to_size(point)] = true;
    }
    Rows places(used.size());
    for (std::size_t row = 0; row < used.size(); ++row) {
      places[row] = std::ssize(support_rows_);
      if (used[row]) support_rows_.push_back(to_index(row));
    }
    if (formula_.kind == SvmKernel::linear) return collapse_to_primal(points);
    Eigen::MatrixXd kept(points.rows(), std::ssize(support_rows_));
    for (Eigen::Index i = 0; const Eigen::Index row : support_rows_) kept.col(i++) = points.col(row);
    support_ = SvmPoints(std::move(kept));
    for (Machine& machine : machines_) {
      for (Eigen::Index& point : machine.points) point = places[to_size(point)];
    }
  }

  // Under a linear kernel, each machine's support vectors are replaced by their weighted sum, its primal weight vector.
  void collapse_to_primal(const Eigen::MatrixXd& points) {
    Eigen::MatrixXd directions = Eigen::MatrixXd::Zero(points.rows(), std::ssize(machines_));
    for (Eigen::Index number = 0; Machine & machine : machines_) {
      for (std::size_t i = 0; i < machine.points.size(); ++i) {
        directions.col(number) += machine.coefficients[i] * points.col(machine.points[i]);
      }
      machine.points = {number++};
      machine.coefficients = {1};
    }
    support_ = SvmPoints(std::move(directions));
  }

  // Calls visit(first row, a column of margins for each machine) on blocks of rows, so that memory stays small.
  template <class Visit>
  void for_each_block(const Eigen::MatrixXd& x, Visit visit) const {
    check_query(svm_name(task_), x, centre_.size(), Cells::squared);
    constexpr Eigen::Index block = 96;
    const Rows every_vector = row_range(0, support_.norms.size());
    Eigen::MatrixXd kernel;
    Eigen::MatrixXd margins;
    for (Eigen::Index first = 0; first < x.rows(); first += block) {
      const Eigen::Index rows = std::min(block, x.rows() - first);
      const SvmPoints queries((x.middleRows(first, rows).rowwise() - centre_).transpose());
      kernel.resize(rows, std::ssize(every_vector));
      KernelPoints(formula_, queries, row_range(0, rows)).fill(kernel, support_, every_vector);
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

  // For a model of one machine.
  Eigen::VectorXd lone_margins(const Eigen::MatrixXd& x) const {
    Eigen::VectorXd all(x.rows());
    for_each_block(x, [&](Eigen::Index first, const Eigen::MatrixXd& margins) {
      all.segment(first, margins.rows()) = margins.col(0);
    });
    return all;
  }

  // For each row and class, the votes and the sum of the margins in its favour.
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

  TaskKind task_;
  KernelFormula formula_;
  Eigen::RowVectorXd centre_;
  std::vector<double> classes_;
  SvmPoints support_;
  Rows support_rows_;
  std::vector<Machine> machines_;
  bool converged_ = true;
  bool calibrated_;
};

}  // namespace hone::detail
