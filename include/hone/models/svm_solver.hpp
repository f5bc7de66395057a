// Solves the dual of both support vector classification and regression:
//
//   maximise  y'b - epsilon |b|_1 - b'Kb / 2   subject to  sum(b) = 0,  low <= b <= high
//
// by sequential minimal optimisation with second-order choice of pairs (Fan, Chen and Lin 2005). A large problem is
// solved a working set at a time, so that most steps touch little memory and kernel columns come in batches.
#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <utility>
#include <vector>

#include <hone/data/dataset.hpp>
#include <hone/linalg/packet_kernels.hpp>
#include <hone/models/svm_kernel.hpp>
#include <hone/support/eigen.hpp>
#include <hone/support/numeric.hpp>

namespace hone::detail {

// The dual problem, and the current point in it.
struct SvmDual {
  static constexpr double blocked = 1e150;  // the slope beyond a bound: it outweighs any other, and can be squared

  Eigen::ArrayXd low;
  Eigen::ArrayXd high;
  double epsilon;
  Eigen::ArrayXd coefficients;
  Eigen::ArrayXd residuals;  // y - Kb

  // Added to the residuals, these give the objective's slope on either side of each coefficient.
  Eigen::ArrayXd above = Eigen::ArrayXd(low.size());
  Eigen::ArrayXd below = Eigen::ArrayXd(low.size());

  static SvmDual at(Eigen::ArrayXd low, Eigen::ArrayXd high, double epsilon, Eigen::ArrayXd coefficients,
                    Eigen::ArrayXd residuals) {
    SvmDual dual{std::move(low), std::move(high), epsilon, std::move(coefficients), std::move(residuals)};
    for (Eigen::Index i = 0; i < dual.size(); ++i) dual.set(i, dual.coefficients[i]);
    return dual;
  }

  SvmDual subset(const Rows& rows) const {
    return at(take_rows(low, rows), take_rows(high, rows), epsilon, take_rows(coefficients, rows),
              take_rows(residuals, rows));
  }

  Eigen::Index size() const { return low.size(); }

  void set(Eigen::Index i, double value) {
    coefficients[i] = value;
    above[i] = value >= high[i] ? -blocked : value >= 0 ? -epsilon : epsilon;
    below[i] = value <= low[i] ? blocked : value > 0 ? -epsilon : epsilon;
  }

  // Moves from 0 to the best multiple of an earlier solution. The bounds have since been multiplied by `growth`.
  void warm_start(const Eigen::ArrayXd& earlier, const Eigen::ArrayXd& earlier_residuals, double growth) {
    const Eigen::ArrayXd fitted = residuals - earlier_residuals;
    const double curvature = (earlier * fitted).sum();
    const double slope = (earlier * residuals).sum() - epsilon * earlier.abs().sum();
    constexpr double least_factor = 1.01;  // a smaller one is not worth taking coefficients off 0 or their bounds
    const double factor = slope >= growth * curvature        ? growth
                          : slope > least_factor * curvature ? slope / curvature
                                                             : 1;
    residuals -= factor * fitted;
    for (Eigen::Index i = 0; i < size(); ++i) {
      constexpr double rounding = 1 - 1e-14;
      const double value = factor * earlier[i];
      set(i, value > rounding * high[i] ? high[i] : value < rounding * low[i] ? low[i] : value);
    }
  }

  // The violation of the optimality (KKT) conditions by the maximal violating pair.
  double gap() const { return (residuals + above).maxCoeff() - (residuals + below).minCoeff(); }

  // The coefficients that are part of some violating pair.
  Rows violators() const {
    const double highest = (residuals + above).maxCoeff();
    const double lowest = (residuals + below).minCoeff();
    Rows rows;
    for (Eigen::Index i = 0; i < size(); ++i) {
      if (residuals[i] + above[i] > lowest || residuals[i] + below[i] < highest) rows.push_back(i);
    }
    return rows;
  }

  double intercept() const {
    double sum = 0;
    double free = 0;
    for (Eigen::Index i = 0; i < size(); ++i) {
      if (coefficients[i] == 0 || coefficients[i] <= low[i] || coefficients[i] >= high[i]) continue;
      sum += residuals[i] + above[i];
      ++free;
    }
    return free > 0 ? sum / free : ((residuals + above).maxCoeff() + (residuals + below).minCoeff()) / 2;
  }
};

struct SvmLimits {
  double tolerance;
  std::int64_t max_iterations;
  std::size_t cache_bytes;
};

class SvmSolver {
 public:
  // Improves `dual` from wherever it stands. Returns whether it met the tolerance.
  static bool solve(const KernelPoints& points, SvmDual& dual, const SvmLimits& limits) {
    std::int64_t steps_left = limits.max_iterations;
    return solve(points, dual, limits.tolerance, limits.cache_bytes, steps_left);
  }

 private:
  static constexpr std::int64_t working_size = 256;

  // A subproblem is not worth solving closely while the rest is far from optimal. It ends when it has divided the gap
  // by these, or taken so many steps for each of its points.
  static constexpr double working_set_reduction = 10;
  static constexpr double shrunk_reduction = 30;
  static constexpr std::int64_t steps_per_point = 50;

  static bool solve(const KernelPoints& points, SvmDual& dual, double tolerance, std::size_t cache_bytes,
                    std::int64_t& steps_left) {
    if (dual.size() <= 2 * working_size) return run_smo(points, dual, tolerance, steps_left);

    KernelCache cache(points, cache_bytes / 2);  // the other half is for the subproblems
    Eigen::ArrayXd changes(dual.size());
    Rows working;
    while (steps_left > 0) {
      const double gap = dual.gap();
      if (gap < tolerance) return true;
      // Shrinking: once most coefficients violate nothing, the rest are solved alone, and all residuals updated after.
      Rows rows = dual.violators();
      const bool shrinks = std::ssize(rows) <= dual.size() / 2;
      if (!shrinks) rows = working = next_working_set(dual, working);
      SvmDual part = dual.subset(rows);

      const std::int64_t allowed = std::min(steps_left, steps_per_point * std::max(working_size, part.size()));
      std::int64_t unused = allowed;
      solve(points.subset(rows), part,
            std::max(tolerance / 2, gap / (shrinks ? shrunk_reduction : working_set_reduction)), cache_bytes / 2,
            unused);
      steps_left -= std::max<std::int64_t>(1, allowed - unused);

      Rows changed;
      for (Eigen::Index i = 0; i < part.size(); ++i) {
        const Eigen::Index row = rows[to_size(i)];
        changes[row] = part.coefficients[i] - dual.coefficients[row];
        if (changes[row] != 0) changed.push_back(row);
        dual.set(row, part.coefficients[i]);
      }
      cache.subtract_columns(changed, changes, dual.residuals);
    }
    return false;
  }

  // Each step raises coefficient `up` and lowers coefficient `down` by the same amount.
  static bool run_smo(const KernelPoints& points, SvmDual& dual, double tolerance, std::int64_t& steps_left) {
    constexpr double least_curvature = 1e-12;
    const Eigen::ArrayXd diagonal = points.diagonal();
    LazyKernelMatrix column(points);

    for (; steps_left > 0; --steps_left) {
      const Eigen::Index up = argmax(dual.residuals + dual.above);
      const double slope = dual.residuals[up] + dual.above[up];
      const auto violations = slope - dual.residuals - dual.below;
      const auto up_column = column(up);
      const auto curvatures = (diagonal + diagonal[up] - 2 * up_column).max(least_curvature);
      const Eigen::Index down = argmax(violations.max(0.0).square() / curvatures);
      if (violations[down] < tolerance && violations.maxCoeff() < tolerance) return true;

      // A step stops at a bound, and at 0, where the slope changes.
      const double from_up = dual.coefficients[up];
      const double from_down = dual.coefficients[down];
      const double ceiling = from_up < 0 ? 0 : dual.high[up];
      const double floor = from_down > 0 ? 0 : dual.low[down];
      const double step = std::min({violations[down] / curvatures[down], ceiling - from_up, from_down - floor});
      dual.set(up, step == ceiling - from_up ? ceiling : from_up + step);
      dual.set(down, step == from_down - floor ? floor : from_down - step);
      dual.residuals -= step * (up_column - column(down));
    }
    return false;
  }

  // Half are the worst violators in either direction. The rest come from the last set, which prevents zigzagging.
  static Rows next_working_set(const SvmDual& dual, const Rows& last) {
    Rows working;
    std::vector<bool> taken(to_size(dual.size()));
    const auto take = [&](Eigen::Index row) {
      if (taken[to_size(row)] || std::ssize(working) == working_size) return;
      taken[to_size(row)] = true;
      working.push_back(row);
    };
    const auto take_lowest = [&](const Eigen::ArrayXd& keys) {
      std::vector<std::pair<double, Eigen::Index>> order(to_size(keys.size()));
      for (Eigen::Index row = 0; row < keys.size(); ++row) order[to_size(row)] = {keys[row], row};
      const auto end = order.begin() + working_size / 4;
      std::partial_sort(order.begin(), end, order.end());
      std::for_each(order.begin(), end, [&](const auto& entry) { take(entry.second); });
    };
    take_lowest(-(dual.residuals + dual.above));
    take_lowest(dual.residuals + dual.below);
    for (const Eigen::Index row : last) {
      if (dual.above[row] == dual.below[row]) take(row);  // the free ones, which are the likeliest to move again
    }
    for (const Eigen::Index row : last) take(row);
    return working;
  }
};

}  // namespace hone::detail
