// Turning results into targets that a Gaussian process can fit, whatever their scale.
#pragma once

#include <algorithm>
#include <cmath>
#include <cstddef>
#include <functional>
#include <span>
#include <vector>

#include <hone/core/numeric.hpp>

namespace hone::detail {

// Halved before subtracting, since a difference can overflow.
inline double half_gap(double high, double low) { return high / 2 - low / 2; }

// The median of the positive magnitudes, or 0.
inline double typical_size(std::vector<double> sizes) {
  std::ranges::sort(sizes);
  if (sizes.empty()) return 0;
  const double median = sizes[(sizes.size() - 1) / 2] / 2 + sizes[sizes.size() / 2] / 2;
  return median > 0 || sizes.back() == 0 ? median : *std::ranges::upper_bound(sizes, 0.0);
}

// Measures each loss from the best, in units of the median's distance, and bends that by a power. This spreads the
// good results out and draws the bad ones in, up to a cap that no outlier passes.
inline std::vector<double> warp_losses(std::span<const double> losses, double power) {
  if (losses.empty()) return {};
  const double best = *std::ranges::min_element(losses);
  std::vector<double> gaps(losses.size());
  std::ranges::transform(losses, gaps.begin(), [&](double loss) { return half_gap(loss, best); });
  const double unit = typical_size(gaps);
  if (unit == 0) return gaps;
  for (double& gap : gaps) gap = std::pow(1 + 1.5 * std::min(gap / unit, 100.0), power) - 1;
  return gaps;
}

// Keeps the sign, which says whether a constraint holds.
inline std::vector<double> warp_excesses(std::span<const double> excesses) {
  std::vector<double> sizes(excesses.size());
  std::ranges::transform(excesses, sizes.begin(), [](double excess) { return std::abs(excess); });
  const double unit = typical_size(sizes);
  if (unit == 0) return sizes;
  for (std::size_t i = 0; i < sizes.size(); ++i)
    sizes[i] = std::copysign(std::asinh(std::min(sizes[i] / unit, 100.0)), excesses[i]);
  return sizes;
}

// The shift and scale that give some values mean 0 and deviation 1.
struct Standardiser {
  double mean = 0;
  double deviation = 0;

  explicit Standardiser(std::span<const double> values) {
    const double count = to_double(values.size());
    for (const double value : values) mean += value / count;
    for (const double value : values) deviation += square(value - mean) / count;
    const bool constant = std::ranges::adjacent_find(values, std::not_equal_to()) == values.end();
    deviation = constant ? 0 : std::sqrt(deviation);
  }

  double operator()(double value) const { return (value - mean) / (deviation > 0 ? deviation : 1); }
};

// For each value, the share of the others that are lower, with ties counted half.
inline std::vector<double> rank_shares(std::span<const double> values) {
  std::vector<double> sorted(values.begin(), values.end());
  std::ranges::sort(sorted);
  std::vector<double> shares(values.size());
  std::ranges::transform(values, shares.begin(), [&](double value) {
    const auto [first, last] = std::equal_range(sorted.begin(), sorted.end(), value);
    return to_double((first - sorted.begin()) + (last - sorted.begin())) / to_double(2 * sorted.size());
  });
  return shares;
}

}  // namespace hone::detail
