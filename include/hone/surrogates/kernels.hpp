// A kernel is the correlation of two points as a function of their distance, which is measured in length scales.
#pragma once

#include <cmath>
#include <concepts>
#include <functional>

#include <hone/core/description.hpp>
#include <hone/core/eigen.hpp>
#include <hone/core/numeric.hpp>

namespace hone {

// It is 1 at distance 0. A kernel of your own needs only this; its slope is then found numerically.
template <class K>
concept Kernel = std::copy_constructible<K> && requires(const K& kernel, double distance) {
  { kernel(distance) } -> std::convertible_to<double>;
};

namespace detail {

template <class Scalar>
using Lane = Eigen::Array<Scalar, Eigen::Dynamic, 1>;

// From squared distances q: the correlations k and, unless null, the slopes -2 dk/dq.
template <class Scalar>
using Profile = std::function<void(const Lane<Scalar>& q, Lane<Scalar>& k, Lane<Scalar>* slope)>;

// Exponents are capped, since subnormal results are a hundred times as slow.
inline constexpr int largest_exponent = 40;

}  // namespace detail

// For functions with two derivatives.
struct Matern52 {
  static Description describe() { return {"Matern52"}; }

  double operator()(double distance) const {
    const double r = std::sqrt(5.0) * distance;
    return (1 + r + r * r / 3) * std::exp(-r);
  }

  template <class S>
  static void profile(const detail::Lane<S>& q, detail::Lane<S>& k, detail::Lane<S>* slope) {
    const detail::Lane<S> r = (S(5) * q + S(1e-30)).sqrt().min(S(detail::largest_exponent));
    k = (-r).exp();
    if (slope != nullptr) *slope = S(5.0 / 3) * (S(1) + r) * k;
    k *= S(1) + r + r * r * S(1.0 / 3);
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
  static void profile(const detail::Lane<S>& q, detail::Lane<S>& k, detail::Lane<S>* slope) {
    const detail::Lane<S> r = (S(3) * q + S(1e-30)).sqrt().min(S(detail::largest_exponent));
    k = (-r).exp();
    if (slope != nullptr) *slope = S(3) * k;
    k *= S(1) + r;
  }
};

// For perfectly smooth functions.
struct Rbf {
  static Description describe() { return {"Rbf"}; }

  double operator()(double distance) const { return std::exp(-distance * distance / 2); }

  template <class S>
  static void profile(const detail::Lane<S>& q, detail::Lane<S>& k, detail::Lane<S>* slope) {
    k = (S(-0.5) * q).max(S(-detail::largest_exponent)).exp();
    if (slope != nullptr) *slope = k;
  }
};

namespace detail {

template <class Scalar, Kernel K>
Profile<Scalar> profile_of(const K& kernel) {
  return [=](const Lane<Scalar>& q, Lane<Scalar>& k, Lane<Scalar>* slope) {
    if constexpr (requires { kernel.profile(q, k, slope); }) {
      kernel.profile(q, k, slope);
    } else {
      const auto at = [&](double squared) { return static_cast<double>(kernel(std::sqrt(squared))); };
      k = q.unaryExpr([&](double squared) { return static_cast<Scalar>(at(squared)); });
      if (slope == nullptr) return;
      *slope = q.unaryExpr([&](double squared) {
        const double step = 1e-5 * squared;
        return static_cast<Scalar>(step > 0 ? (at(squared - step) - at(squared + step)) / step : 0);
      });
    }
  };
}

}  // namespace detail
}  // namespace hone
