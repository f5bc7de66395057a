// The duals of a support vector machine on one data set, and all that candidates can share in solving them.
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

#include <hone/core/on_use.hpp>
#include <hone/data/classes.hpp>
#include <hone/data/dataset.hpp>
#include <hone/data/partition.hpp>
#include <hone/estimator/estimator.hpp>
#include <hone/linalg/eigen.hpp>
#include <hone/models/checks.hpp>
#include <hone/models/svm_kernel.hpp>
#include <hone/models/svm_solver.hpp>
#include <hone/support/random.hpp>
#include <hone/support/settings.hpp>

namespace hone::detail {

template <TaskKind Kind>
inline constexpr std::string_view svm_name = Kind == TaskKind::classification ? "Svc" : "Svr";

// One machine's part of the data: all of it for regression, or else two classes.
struct SvmTask {
  Rows rows{};
  Eigen::ArrayXd targets{};  // 1 and -1 for the classes
  Eigen::ArrayXd weights{};
  Eigen::Index positive_class = 0;
  Eigen::Index negative_class = 0;

  template <class = OnUse>
  SvmTask subset(const Rows& chosen) const {
    SvmTask part{.targets = take_rows(targets, chosen), .weights = take_rows(weights, chosen)};
    for (const Eigen::Index i : chosen) part.rows.push_back(rows[to_size(i)]);
    return part;
  }
};

// What no setting changes.
template <TaskKind Kind>
struct SvmData {
  using Matrix = Later<Eigen::MatrixXd, SvmData>;
  using Array = Later<Eigen::ArrayXd, SvmData>;
  static constexpr std::size_t max_pairwise_classes = 1000;

  Eigen::RowVectorXd centre;
  SvmPoints<> points;
  double spread = 0;  // columns times variance
  std::vector<double> classes;
  std::vector<Rows> members;  // the rows with weight, by class
  Eigen::VectorXd y;
  Eigen::VectorXd weights;
  std::vector<std::pair<std::size_t, std::size_t>> pairs;  // of classes, one for each machine
  mutable std::atomic<bool> used = false;

  SvmData(const Matrix& x, Eigen::VectorXd targets, Eigen::VectorXd row_weights, bool centred)
      : centre(Eigen::RowVectorXd::Zero(x.cols())), y(std::move(targets)), weights(std::move(row_weights)) {
    check_targets(x.rows(), y, weights);
    check_cells(svm_name<Kind>, x, Cells::squared);
    if (centred) centre = x.colwise().mean();
    points = SvmPoints<>((x.rowwise() - centre).transpose());
    spread = (x.array() - x.mean()).square().sum() / to_double(x.rows());
    if constexpr (Kind == TaskKind::classification) classes = classes_of(as_span(y));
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
    if constexpr (Kind == TaskKind::classification) {
      made.rows.insert(made.rows.end(), members[negative].begin(), members[negative].end());
      made.targets.resize(std::ssize(made.rows));
      for (Eigen::Index i = 0; i < made.targets.size(); ++i)
        made.targets[i] = i < std::ssize(members[positive]) ? 1 : -1;
    } else {
      made.targets = Array(take_rows(y, made.rows));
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
template <class Settings>
class SvmTraining {
  using Array = Later<Eigen::ArrayXd, Settings>;

  static constexpr TaskKind kind = Settings::task;
  static constexpr std::string_view name = svm_name<kind>;

 public:
  SvmTraining(const Settings& settings, const Eigen::MatrixXd& x, const Eigen::VectorXd& y,
              const Eigen::VectorXd& weights, SharedWork& shared)
      : settings_(checked(settings)), shared_(&shared), line_(shared.line_through(settings, &Settings::c)) {
    // Moving the origin leaves the other kernels' models as they are, and spares them cancellation.
    const bool centred = settings.kernel != SvmKernel::polynomial;
    data_ = shared.get(centred, sizeof(double) * to_size(x.size() + 4 * x.rows()),
                       [&] { return SvmData<kind>(x, y, weights, centred); });
    formula_ = {settings.kernel, settings.gamma.value_or(data_->spread > 0 ? 1 / data_->spread : 1), settings.degree,
                settings.coef0};
    require(formula_.diagonal(data_->points.norms).abs().maxCoeff() < 1e100,
            "{}: the kernel overflows: scale the columns of x, or lower gamma or degree", name);
    std::erase_if(line_.values, [](double c) { return !(c > 0); });
    constexpr Eigen::Index quicker_to_compute = 24;  // columns
    const bool has_company = data_->used.exchange(true) || shared.grid<Settings>().size() > 1;
    if (has_company && x.cols() > quicker_to_compute && settings.kernel != SvmKernel::linear) {
      table_ =
          shared.get_if_fits(mix(centred, to_size(kind)), sizeof(double) * to_size(x.rows() * (x.rows() + 1)), [&] {
            Rows by_class;
            for (const Rows& rows : data_->members) by_class.insert(by_class.end(), rows.begin(), rows.end());
            return DotTable<>(data_->points.coordinates, by_class);
          });
    }
  }

  const SvmData<kind>& data() const { return *data_; }
  const KernelFormula& formula() const { return formula_; }

  // On a grid it starts from the solution for the next lower c, and that from the one below, whether or not those
  // candidates have run. So the result is the same in any order. Chains are short, since one may be solved again.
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
  Array held_out_margins(const SvmTask& task) const {
    constexpr Eigen::Index folds = 5;
    Array margins(task.targets.size());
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
      Array found = Array::Constant(std::ssize(split.test), solution.intercept);
      points_of(task.subset(split.test)).add_columns(support, factors, found);
      for (std::size_t i = 0; i < split.test.size(); ++i) margins[split.test[i]] = found[to_index(i)];
    }
    return margins;
  }

 private:
  static Settings checked(Settings settings) {
    check_positive(name, "c", settings.c);
    check_positive(name, "gamma", settings.gamma.value_or(1));
    check_positive(name, "tolerance", settings.tolerance);
    check_at_least(name, "degree", settings.degree, 1);
    check_at_least(name, "max_iterations", to_double(settings.max_iterations), 1);
    require(is_finite(settings.coef0), "{}: coef0 is {}, but must be finite", name, settings.coef0);
    if constexpr (kind == TaskKind::regression) check_at_least(name, "epsilon", settings.epsilon, 0);
    return settings;
  }

  KernelPoints<> points_of(const SvmTask& task) const { return {formula_, data_->points, task.rows, table_.get()}; }

  SvmSolution solve(const SvmTask& task, double c, const SvmSolution* start) const {
    const Array zero = Array::Zero(task.targets.size());
    Array high = c * Array(task.weights);
    Array low = -high;
    double epsilon = 0;
    if constexpr (kind == TaskKind::regression) {
      epsilon = settings_.epsilon;
    } else if (task.rows.empty() || task.targets[0] == task.targets[task.targets.size() - 1]) {
      return {c, zero, zero, task.rows.empty() ? -1 : task.targets[0]};  // a class without weight loses outright
    } else {
      low = (high * task.targets).min(0.0);
      high = (high * task.targets).max(0.0);
    }
    auto dual = SvmDual<>::at(std::move(low), std::move(high), epsilon, zero, task.targets);
    if (start != nullptr) dual.start_along(start->coefficients, start->residuals, c / start->c);
    const bool converged = dual.gap() < settings_.tolerance ||
                           SvmSolver<>::solve(points_of(task), dual,
                                              {settings_.tolerance, settings_.max_iterations, settings_.cache_bytes});
    const double intercept = dual.intercept();
    return {c, std::move(dual.coefficients), std::move(dual.residuals), intercept, converged};
  }

  Settings settings_;
  SharedWork* shared_;
  GridLine<double> line_;
  std::shared_ptr<const SvmData<kind>> data_;
  std::shared_ptr<const DotTable<>> table_;  // one candidate alone would not repay it
  KernelFormula formula_;
};

}  // namespace hone::detail
