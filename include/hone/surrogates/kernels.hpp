// A kernel is the correlation of two points as a function of their distance, which is measured in length scales.
#pragma once

#include <cmath>
#include <concepts>
#include <cstddef>
#include <functional>
#include <span>

#include <hone/core/description.hpp>
#include <hone/linalg/pack.hpp>
#include <hone/support/numeric.hpp>

namespace hone {

// It is 1 at distance 0. A kernel of your own needs only this; its slope is then found numerically.
template <class K>
concept Kernel = std::copy_constructible<K> && requires(const K& kernel, double distance) {
  { kernel(distance) } -> std::convertible_to<double>;
};

namespace detail {

// At a squared distance q: the correlation k, and its slope -2 dk/dq.
template <class Scalar>
struct Correlation {
  Pack<Scalar> k;
  Pack<Scalar> slope;
};

// A kernel over whole packs: `size` times the correlations at `precision` times the squared distances, and likewise
// the slopes unless that is null.
template <class Scalar>
using Profile =
    std::function<void(std::span<const Scalar> squares, Scalar precision, Scalar size, Scalar* k, Scalar* slopes)>;

// Exponents are capped, since subnormal results are a hundred times as slow.
inline constexpr float largest_exponent = 40;

}  // namespace detail

// For functions with two derivatives.
struct Matern52 {
  static Description describe() { return {"Matern52"}; }

  double operator()(double distance) const {
    const double r = std::sqrt(5.0) * distance;
    return (1 + r + r * r / 3) * std::exp(-r);
  }

  template <class S>
  static detail::Correlation<S> profile(detail::Pack<S> q) {
    const auto r = (5 * q + S(1e-30)).sqrt().min(detail::largest_exponent);
    const auto decay = (0 - r).exp();
    return {(1 + r + r * r * S(1.0 / 3)) * decay, S(5.0 / 3) * (1 + r) * decay};
  }
};

// For rougher functions, with one derivative.
struct Matern32 {
  static Description describe() { return {"Matern32"}; }

  double operator()(double distance) const {
    const double r = std::sqrt(3.0) * distance;
    return (1 + r) * std::exp(-r);
  }

  template <class S>
  static detail::Correlation<S> profile(detail::Pack<S> q) {
    const auto r = (3 * q + S(1e-30)).sqrt().min(detail::largest_exponent);
    const auto decay = (0 - r).exp();
    return {(1 + r) * decay, 3 * decay};
  }
};

// For perfectly smooth functions.
struct Rbf {
  static Description describe() { return {"Rbf"}; }

  double operator()(double distance) const { return std::exp(-distance * distance / 2); }

  template <class S>
  static detail::Correlation<S> profile(detail::Pack<S> q) {
    const auto k = (S(-0.5) * q).max(-detail::largest_exponent).exp();
    return {k, k};
  }
};

namespace detail {

template <class Scalar, Kernel K>
Profile<Scalar> profile_of(const K& kernel) {
  return [=](std::span<const Scalar> squares, Scalar precision, Scalar size, Scalar* k, Scalar* slopes) {
    using Lanes = Pack<Scalar>;
    if constexpr (requires { kernel.profile(Lanes()); }) {
      for (std::size_t i = 0; i < squares.size(); i += Lanes::size) {
        const Correlation<Scalar> at = kernel.profile(Lanes::load(&squares[i]) * precision);
        (at.k * size).store(k + i);
        if (slopes != nullptr) (at.slope * size).store(slopes + i);
      }
    } else {
      const auto at = [&](double squared) { return size * static_cast<double>(kernel(std::sqrt(squared))); };
      for (std::size_t i = 0; i < squares.size(); ++i) {
        const double squared = precision * squares[i];
        const double step = 1e-5 * squared;
        k[i] = static_cast<Scalar>(at(squared));
        if (slopes != nullptr)
          slopes[i] = static_cast<Scalar>(step > 0 ? (at(squared - step) - at(squared + step)) / step : 0);
      }
    }
  };
}

}  // namespace detail
}  // namespace hone
