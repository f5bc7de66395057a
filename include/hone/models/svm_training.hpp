// Sets up and solves the dual problems of an Svr or Svc, sharing work between candidates.
#pragma once

#include <algorithm>
#include <atomic>
#include <cstddef>
#include <cstdint>
#include <memory>
#include <span>
#include <string_view>
#include <utility>
#include <vector>

#include <hone/data/classes.hpp>
#include <hone/data/dataset.hpp>
#include <hone/data/partition.hpp>
#include <hone/estimator/estimator.hpp>
#include <hone/models/checks.hpp>
#include <hone/models/svm_kernel.hpp>
#include <hone/models/svm_settings.hpp>
#include <hone/models/svm_solver.hpp>
#include <hone/support/eigen.hpp>
#include <hone/support/random.hpp>
#include <hone/support/settings.hpp>

namespace hone::detail {

// One machine's part of the data: all of it for regression, or else two classes.
struct SvmTask {
  Rows rows{};
  Eigen::ArrayXd targets{};  // 1 and -1 for the classes
  Eigen::ArrayXd weights{};
  Eigen::Index positive_class = 0;
  Eigen::Index negative_class = 0;

  SvmTask subset(const Rows& chosen) const {
    SvmTask part{.targets = take_rows(targets, chosen), .weights = take_rows(weights, chosen)};
    for (const Eigen::Index i : chosen) part.rows.push_back(rows[to_size(i)]);
    return part;
  }
};

// The training data, in the form that every candidate uses.
struct SvmData {
  static constexpr std::size_t max_pairwise_classes = 1000;

  Eigen::RowVectorXd centre;
  SvmPoints points;
  double spread = 0;            // columns * variance of x, the inverse of the default gamma
  std::vector<double> classes;  // empty for regression
  std::vector<Rows> members;    // the rows with weight, by class
  Eigen::VectorXd y;
  Eigen::VectorXd weights;
  std::vector<std::pair<std::size_t, std::size_t>> pairs;  // of classes, one for each machine
  mutable std::atomic<bool> used = false;                  // by an earlier candidate

  SvmData(TaskKind kind, const Eigen::MatrixXd& x, Eigen::VectorXd targets, Eigen::VectorXd row_weights, bool centred)
      : centre(Eigen::RowVectorXd::Zero(x.cols())), y(std::move(targets)), weights(std::move(row_weights)) {
    check_targets(x.rows(), y, weights);
    check_cells(svm_name(kind), x, Cells::squared);
    if (centred) centre = x.colwise().mean();
    points = SvmPoints((x.rowwise() - centre).transpose());
    spread = (x.array() - x.mean()).square().sum() / to_double(x.rows());
    classes = classes_for(kind, y);
    require(classes.size() <= max_pairwise_classes, "Svc: the target has {} classes, and at most {} are allowed",
            classes.size(), max_pairwise_classes);
    members.resize(std::max<std::size_t>(1, classes.size()));
    for (Eigen::Index row = 0; row < y.size(); ++row) {
      if (weight_of(weights, row) > 0) members[classes.empty() ? 0 : class_index(classes, y[row])].push_back(row);
    }
    if (classes.empty()) pairs.emplace_back(0, 0);
    for (std::size_t positive = 0; positive < classes.size(); ++positive) {
      for (std::size_t negative = positive + 1; negative < classes.size(); ++negative)
        pairs.emplace_back(positive, negative);
    }
  }

  SvmTask task(std::size_t machine) const {
    const auto [positive, negative] = pairs[machine];
    SvmTask made{.rows = members[positive], .positive_class = to_index(positive), .negative_class = to_index(negative)};
    if (!classes.empty()) {
      made.rows.insert(made.rows.end(), members[negative].begin(), members[negative].end());
      made.targets.resize(std::ssize(made.rows));
      for (Eigen::Index i = 0; i < made.targets.size(); ++i)
        made.targets[i] = i < std::ssize(members[positive]) ? 1 : -1;
    } else {
      made.targets = Eigen::ArrayXd(take_rows(y, made.rows));
    }
    made.weights.resize(made.targets.size());
    for (Eigen::Index i = 0; const Eigen::Index row : made.rows) made.weights[i++] = weight_of(weights, row);
    return made;
  }
};

// Where the solver ended, for one machine.
struct SvmSolution {
  double c = 0;
  Eigen::ArrayXd coefficients{};
  Eigen::ArrayXd residuals{};
  double intercept = 0;
  bool converged = true;
};

// Trains the machines that an Svr or Svc describes.
class SvmTraining {
 public:
  // `costs` are those of the candidates on a grid that differ only in c, and `grid_size` counts all its candidates.
  SvmTraining(const SvmSettings& settings, GridLine<double> costs, std::size_t grid_size, const Eigen::MatrixXd& x,
              const Eigen::VectorXd& y, const Eigen::VectorXd& weights, SharedWork& shared)
      : settings_(settings), shared_(&shared), line_(std::move(costs)) {
    check_settings();
    // Centring does not change a linear or RBF model, and avoids cancellation.
    const bool centred = settings.kernel != SvmKernel::polynomial;
    const std::uint64_t key = mix(centred, to_size(settings.task));
    data_ = shared.get(key, sizeof(double) * to_size(x.size() + 4 * x.rows()),
                       [&] { return SvmData(settings.task, x, y, weights, centred); });
    formula_ = {settings.kernel, settings.gamma.value_or(data_->spread > 0 ? 1 / data_->spread : 1), settings.degree,
                settings.coef0};
    constexpr double largest_kernel_value = 1e100;
    require(formula_.diagonal(data_->points.norms).abs().maxCoeff() < largest_kernel_value,
            "{}: the kernel overflows: scale the columns of x, or lower gamma or degree", svm_name(settings.task));
    std::erase_if(line_.values, [](double c) { return !(c > 0); });

    // A table of dot products pays only if several candidates read it, and if computing one is slower than fetching it.
    constexpr Eigen::Index few_columns = 24;
    const bool several_candidates = data_->used.exchange(true) || grid_size > 1;
    if (several_candidates && x.cols() > few_columns && settings.kernel != SvmKernel::linear) {
      table_ = shared.get_if_fits(key, sizeof(double) * to_size(x.rows() * (x.rows() + 1)), [&] {
        Rows by_class;
        for (const Rows& rows : data_->members) by_class.insert(by_class.end(), rows.begin(), rows.end());
        return DotTable(data_->points.coordinates, by_class);
      });
    }
  }

  const SvmSettings& settings() const { return settings_; }
  const SvmData& data() const { return *data_; }
  const KernelFormula& formula() const { return formula_; }

  // On a grid it warm-starts from the solution for the next lower c, and so on down a chain, whether or not those
  // candidates have run. So the result is the same in any order. Chains are short, as one not kept is solved again.
  std::shared_ptr<const SvmSolution> solve(std::size_t machine, const SvmTask& task) const {
    constexpr std::size_t chain_length = 4;
    const std::size_t place = to_size(std::ranges::lower_bound(line_.values, settings_.c) - line_.values.begin());
    const std::size_t first = place - place % chain_length;
    const std::size_t end = std::min(first + chain_length, line_.values.size());
    std::shared_ptr<const SvmSolution> last;
    for (std::size_t link = first; link + 1 < end && line_.values[link] <= settings_.c; ++link) {
      last =
          shared_->get(mix(mix(line_.key, link), machine), 2 * sizeof(double) * task.rows.size() + sizeof(SvmSolution),
                       [&] { return solve(task, line_.values[link], last.get()); });
    }
    if (last && last->c == settings_.c) return last;
    return std::make_shared<const SvmSolution>(solve(task, settings_.c, last.get()));
  }

  // Each row's margin under a machine that was trained without it. The rows are dealt to five folds in turn.
  Eigen::ArrayXd held_out_margins(const SvmTask& task) const {
    constexpr Eigen::Index folds = 5;
    Eigen::ArrayXd margins(task.targets.size());
    for (Eigen::Index fold = 0; fold < std::min(folds, margins.size()); ++fold) {
      const Split split = split_where(margins.size(), [&](Eigen::Index row) { return row % folds == fold; });
      const SvmTask kept = task.subset(split.train);
      const SvmSolution solution = solve(kept, settings_.c, nullptr);
      Rows support;
      std::vector<double> factors;
      for (Eigen::Index i = 0; i < solution.coefficients.size(); ++i) {
        if (solution.coefficients[i] == 0) continue;
        support.push_back(kept.rows[to_size(i)]);
        factors.push_back(solution.coefficients[i]);
      }
      Eigen::ArrayXd found = Eigen::ArrayXd::Constant(std::ssize(split.test), solution.intercept);
      points_of(task.subset(split.test)).add_columns(support, factors, found);
      for (std::size_t i = 0; i < split.test.size(); ++i) margins[split.test[i]] = found[to_index(i)];
    }
    return margins;
  }

 private:
  void check_settings() const {
    const std::string_view name = svm_name(settings_.task);
    check_positive(name, "c", settings_.c);
    check_positive(name, "gamma", settings_.gamma.value_or(1));
    check_positive(name, "tolerance", settings_.tolerance);
    check_at_least(name, "degree", settings_.degree, 1);
    check_at_least(name, "max_iterations", to_double(settings_.max_iterations), 1);
    require(is_finite(settings_.coef0), "{}: coef0 is {}, but must be finite", name, settings_.coef0);
    check_at_least(name, "epsilon", settings_.epsilon, 0);
  }

  KernelPoints points_of(const SvmTask& task) const { return {formula_, data_->points, task.rows, table_.get()}; }

  SvmSolution solve(const SvmTask& task, double c, const SvmSolution* start) const {
    const Eigen::ArrayXd zero = Eigen::ArrayXd::Zero(task.targets.size());
    Eigen::ArrayXd high = c * task.weights;
    Eigen::ArrayXd low = -high;
    if (settings_.task == TaskKind::classification) {
      // A class without weight loses every vote.
      if (task.rows.empty()) return {c, zero, zero, -1};
      if (task.targets[0] == task.targets[task.targets.size() - 1]) return {c, zero, zero, task.targets[0]};
      low = (high * task.targets).min(0.0);
      high = (high * task.targets).max(0.0);
    }
    auto dual = SvmDual::at(std::move(low), std::move(high), settings_.epsilon, zero, task.targets);
    if (start != nullptr) dual.warm_start(start->coefficients, start->residuals, c / start->c);
    const bool converged =
        dual.gap() < settings_.tolerance ||
        SvmSolver::solve(points_of(task), dual, {settings_.tolerance, settings_.max_iterations, settings_.cache_bytes});
    const double intercept = dual.intercept();
    return {c, std::move(dual.coefficients), std::move(dual.residuals), intercept, converged};
  }

  SvmSettings settings_;
  SharedWork* shared_;
  GridLine<double> line_;
  std::shared_ptr<const SvmData> data_;
  std::shared_ptr<const DotTable> table_;  // may be null
  KernelFormula formula_;
};

}  // namespace hone::detail
