// Output warping: turning results into targets that a Gaussian process can fit, whatever their scale.
#pragma once

#include <algorithm>
#include <cmath>
#include <cstddef>
#include <vector>

#include <hone/support/numeric.hpp>
#include <hone/support/order.hpp>

namespace hone::detail {

// An outlier counts as no more than so many times the typical size.
inline constexpr double outlier_cap = 100;

// The median of some magnitudes or, if that is 0, the least that is not.
inline double typical_size(const std::vector<double>& magnitudes) {
  if (magnitudes.empty()) return 0;
  if (const double median = median_of(magnitudes); median > 0) return median;
  double least = 0;
  for (const double size : magnitudes) least = least > 0 && (size == 0 || size > least) ? least : size;
  return least;
}

// (1 + stretch * g)^power - 1, where g is a loss's distance from the best in units of the median's.
// A power below 1 spreads the good results out and draws the bad ones in.
inline std::vector<double> warp_losses(const std::vector<double>& losses, double stretch, double power) {
  double best = huge;
  for (const double loss : losses) best = std::min(best, loss);
  std::vector<double> gaps = losses;
  for (double& gap : gaps) gap = half_gap(gap, best);
  const double unit = typical_size(gaps);
  if (unit == 0) return gaps;
  for (double& gap : gaps) gap = std::pow(1 + stretch * std::min(gap / unit, outlier_cap), power) - 1;
  return gaps;
}

// The inverse hyperbolic sine, which keeps the sign that says whether a constraint holds.
inline std::vector<double> warp_excesses(const std::vector<double>& excesses) {
  std::vector<double> sizes = excesses;
  for (double& size : sizes) size = std::abs(size);
  const double unit = typical_size(sizes);
  if (unit == 0) return sizes;
  for (std::size_t i = 0; i < sizes.size(); ++i)
    sizes[i] = std::copysign(std::asinh(std::min(sizes[i] / unit, outlier_cap)), excesses[i]);
  return sizes;
}

}  // namespace hone::detail
