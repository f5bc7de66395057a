// The standard normal distribution's probability and expectation of improvement, accurate far into its tail.
#pragma once

#include <cmath>
#include <numbers>

#include <hone/support/numeric.hpp>

namespace hone::detail {

// Beyond so many standard deviations, the direct formulas lose their digits to cancellation, and later underflow.
inline constexpr double far_tail = 8;

// Mills's ratio Φ(-t) / φ(t) is 1 / (t + this), by Laplace's continued fraction.
inline double mills_remainder(double t) {
  double tail = 0;
  for (int term = 12; term > 0; --term) tail = term / (t + tail);
  return tail;
}

inline double log_normal_density(double z) { return -0.5 * z * z - 0.5 * std::log(2 * std::numbers::pi); }

inline double log_normal_cdf(double z) {
  return z > -far_tail ? std::log(normal_cdf(z)) : log_normal_density(z) - std::log(mills_remainder(-z) - z);
}

// E max(z - X, 0) for a standard normal X.
inline double unit_improvement(double z) { return z * normal_cdf(z) + normal_density(z); }

// As a logarithm, it still orders points where the improvement itself is 0 in floating point.
inline double log_unit_improvement(double z) {
  if (z > -far_tail) return std::log(unit_improvement(z));
  const double remainder = mills_remainder(-z);
  return log_normal_density(z) + std::log(remainder / (remainder - z));
}

}  // namespace hone::detail
