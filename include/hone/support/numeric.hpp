// Scalar arithmetic that stays right under the user's compiler flags.
#pragma once

#include <bit>
#include <cmath>
#include <cstddef>
#include <cstdint>
#include <limits>
#include <numbers>

namespace hone {

#if defined(__clang__) && defined(__FINITE_MATH_ONLY__) && __FINITE_MATH_ONLY__
// Under -ffast-math, Clang deletes any path that returns a constant NaN. It cannot see the value of a variable.
inline double not_a_number = std::numeric_limits<double>::quiet_NaN();
#else
inline constexpr double not_a_number = std::numeric_limits<double>::quiet_NaN();
#endif

namespace detail {

// Stands for infinity, which -ffast-math assumes away.
inline constexpr double huge = std::numeric_limits<double>::max();

inline constexpr std::uint64_t infinity_bits = 0x7ff0000000000000;

inline std::uint64_t magnitude_bits(double x) {
  auto bits = std::bit_cast<std::uint64_t>(x);
#if defined(__FINITE_MATH_ONLY__) && __FINITE_MATH_ONLY__
  asm("" : "+r"(bits));  // or the optimiser recognises the test on the bits, and folds that too
#endif
  return bits & (~std::uint64_t{0} >> 1);
}

template <class Number>
constexpr double to_double(Number x) {
  return static_cast<double>(x);
}

// Standard containers count unsigned, and Eigen signed.
template <class Number>
constexpr std::size_t to_size(Number x) {
  return static_cast<std::size_t>(x);
}

template <class Number>
constexpr std::ptrdiff_t to_index(Number x) {
  return static_cast<std::ptrdiff_t>(x);
}

constexpr double square(double x) { return x * x; }

// (high - low) / 2, also where the difference itself would overflow.
constexpr double half_gap(double high, double low) { return high / 2 - low / 2; }

inline double normal_density(double z) {
  return std::exp(-0.5 * z * z) * std::numbers::inv_sqrtpi / std::numbers::sqrt2;
}

inline double normal_cdf(double z) { return 0.5 * std::erfc(-z / std::numbers::sqrt2); }

// For p strictly between 0 and 1: Abramowitz and Stegun 26.2.22, polished by Halley's method.
inline double normal_quantile(double p) {
  const double tail = p < 0.5 ? p : 1 - p;
  const double t = std::sqrt(-2 * std::log(tail));
  double z = (2.30753 + 0.27061 * t) / (1 + (0.99229 + 0.04481 * t) * t) - t;
  for (int round = 0; round < 2; ++round) {
    const double newton = (normal_cdf(z) - tail) / normal_density(z);
    z -= newton / (1 + 0.5 * z * newton);
  }
  return p < 0.5 ? z : -z;
}

}  // namespace detail

// -ffast-math folds std::isnan and std::isfinite to constants. These read the bits.
inline bool is_nan(double x) { return detail::magnitude_bits(x) > detail::infinity_bits; }
inline bool is_finite(double x) { return detail::magnitude_bits(x) < detail::infinity_bits; }

}  // namespace hone
