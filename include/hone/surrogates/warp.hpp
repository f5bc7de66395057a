// Turning results into targets that a Gaussian process can fit, whatever their scale.
#pragma once

#include <algorithm>
#include <cmath>
#include <cstddef>
#include <vector>

#include <hone/support/numeric.hpp>
#include <hone/support/order.hpp>

namespace hone::detail {

// The median magnitude or, if that is 0, the least that is not.
inline double typical_size(const std::vector<double>& magnitudes) {
  if (magnitudes.empty()) return 0;
  if (const double median = median_of(magnitudes); median > 0) return median;
  double least = 0;
  for (const double size : magnitudes) least = least > 0 && (size == 0 || size > least) ? least : size;
  return least;
}

// Measures each loss from the best, in units of the median's distance, and bends that by a power. This spreads the
// good results out and draws the bad ones in, up to a cap that no outlier passes.
inline std::vector<double> warp_losses(const std::vector<double>& losses, double power) {
  double best = huge;
  for (const double loss : losses) best = std::min(best, loss);
  std::vector<double> gaps = losses;
  for (double& gap : gaps) gap = half_gap(gap, best);
  const double unit = typical_size(gaps);
  if (unit == 0) return gaps;
  for (double& gap : gaps) gap = std::pow(1 + 1.5 * std::min(gap / unit, 100.0), power) - 1;
  return gaps;
}

// Keeps the sign, which says whether a constraint holds.
inline std::vector<double> warp_excesses(const std::vector<double>& excesses) {
  std::vector<double> sizes = excesses;
  for (double& size : sizes) size = std::abs(size);
  const double unit = typical_size(sizes);
  if (unit == 0) return sizes;
  for (std::size_t i = 0; i < sizes.size(); ++i)
    sizes[i] = std::copysign(std::asinh(std::min(sizes[i] / unit, 100.0)), excesses[i]);
  return sizes;
}

// For each value, the share of the others that are lower, with ties counted half.
inline std::vector<double> rank_shares(const std::vector<double>& values) {
  std::vector<double> shares = mid_ranks(values);
  for (double& each : shares) each = (each + 0.5) / to_double(values.size());
  return shares;
}

}  // namespace hone::detail
