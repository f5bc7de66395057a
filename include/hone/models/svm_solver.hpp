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

#include <hone/core/on_use.hpp>
#include <hone/data/dataset.hpp>
#include <hone/linalg/eigen.hpp>
#include <hone/models/svm_kernel.hpp>
#include <hone/support/error.hpp>
#include <hone/support/numeric.hpp>

namespace hone::detail {

template <class Array = Eigen::ArrayXd>
struct SvmDual {
  static constexpr double blocked = 1e150;  // outweighs any slope, and can still be squared

  Array low;
  Array high;
  double epsilon;
  Array coefficients;
  Array residuals;  // y - Kb

  // Added to the residuals, these give the objective's slope on either side of each coefficient.
  Array above = Array(low.size());
  Array below = Array(low.size());

  static SvmDual at(Array low, Array high, double epsilon, Array coefficients, Array residuals) {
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

  // Moves from 0 to the best multiple of an earlier solution, whose bounds were `growth` times as narrow.
  void start_along(const Array& earlier, const Array& earlier_residuals, double growth) {
    const Array fitted = residuals - earlier_residuals;
    const double curvature = (earlier * fitted).sum();
    const double slope = (earlier * residuals).sum() - epsilon * earlier.abs().sum();
    const double factor = slope >= growth * curvature ? growth : slope > 1.01 * curvature ? slope / curvature : 1;
    residuals -= factor * fitted;
    for (Eigen::Index i = 0; i < size(); ++i) {
      constexpr double rounding = 1 - 1e-14;
      const double value = factor * earlier[i];
      set(i, value > rounding * high[i] ? high[i] : value < rounding * low[i] ? low[i] : value);
    }
  }

  // Positive while raising one coefficient and lowering another still pays.
  double gap() const { return (residuals + above).maxCoeff() - (residuals + below).minCoeff(); }

  // The coefficients that are part of some such pair.
  Rows unsettled() const {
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

template <class Matrix = Eigen::MatrixXd>
class SvmSolver {
  using Array = Later<Eigen::ArrayXd, Matrix>;

 public:
  using Dual = SvmDual<Array>;

  // Improves `dual` from wherever it stands. Returns whether it met the tolerance.
  static bool solve(const KernelPoints<Matrix>& points, Dual& dual, const SvmLimits& limits) {
    std::int64_t steps_left = limits.max_iterations;
    return solve(points, dual, limits.tolerance, limits.cache_bytes, steps_left);
  }

 private:
  static constexpr std::int64_t working_size = 256;

  static bool solve(const KernelPoints<Matrix>& points, Dual& dual, double tolerance, std::size_t cache_bytes,
                    std::int64_t& steps_left) {
    if (dual.size() <= 2 * working_size) return optimise(points, dual, tolerance, steps_left);

    KernelCache<Matrix> cache(points, cache_bytes / 2);  // the other half is for the problems within this one
    Array changes(dual.size());
    Rows working;
    while (steps_left > 0) {
      const double gap = dual.gap();
      if (gap < tolerance) return true;
      // Once most coefficients have settled, the rest are a smaller problem, and the settled hear only of its result.
      Rows rows = dual.unsettled();
      const bool shrinks = std::ssize(rows) <= dual.size() / 2;
      if (!shrinks) rows = working = next_working_set(dual, working);
      Dual part = dual.subset(rows);
      // A part is not worth solving closely while the rest is far off.
      const std::int64_t allowed = std::min(steps_left, 50 * std::max(working_size, part.size()));
      std::int64_t unused = allowed;
      solve(points.subset(rows), part, std::max(tolerance / 2, gap / (shrinks ? 30 : 10)), cache_bytes / 2, unused);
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

  static bool optimise(const KernelPoints<Matrix>& points, Dual& dual, double tolerance, std::int64_t& steps_left) {
    constexpr double least_curvature = 1e-12;
    const Array diagonal = points.diagonal();
    LazyKernelMatrix<Matrix> column(points);

    for (; steps_left > 0; --steps_left) {
      const Eigen::Index up = argmax(dual.residuals + dual.above);
      const double slope = dual.residuals[up] + dual.above[up];
      const auto advantages = slope - dual.residuals - dual.below;
      const auto up_column = column(up);
      const auto curvatures = (diagonal + diagonal[up] - 2 * up_column).max(least_curvature);
      const Eigen::Index down = argmax(advantages.max(0.0).square() / curvatures);
      if (advantages[down] < tolerance && advantages.maxCoeff() < tolerance) return true;

      // A step stops at a bound, and at 0, where the slope changes.
      const double from_up = dual.coefficients[up];
      const double from_down = dual.coefficients[down];
      const double ceiling = from_up < 0 ? 0 : dual.high[up];
      const double floor = from_down > 0 ? 0 : dual.low[down];
      const double step = std::min({advantages[down] / curvatures[down], ceiling - from_up, from_down - floor});
      dual.set(up, step == ceiling - from_up ? ceiling : from_up + step);
      dual.set(down, step == from_down - floor ? floor : from_down - step);
      dual.residuals -= step * (up_column - column(down));
    }
    return false;
  }

  // The coefficients most eager to rise and to fall, then the newer of the last set, which stops zigzagging.
  static Rows next_working_set(const Dual& dual, const Rows& last) {
    Rows working;
    std::vector<bool> taken(to_size(dual.size()));
    const auto take = [&](Eigen::Index row) {
      if (taken[to_size(row)] || std::ssize(working) == working_size) return;
      taken[to_size(row)] = true;
      working.push_back(row);
    };
    const auto take_lowest = [&](const Array& keys) {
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
