// Kernels for Gaussian processes. A kernel gives the correlation of two points from their distance in length scales.
#pragma once

#include <cmath>
#include <concepts>
#include <cstddef>
#include <functional>
#include <span>

#include <hone/core/description.hpp>
#include <hone/support/config.hpp>

namespace hone {

// It is 1 at distance 0. A kernel of your own needs only this; its derivative is then found numerically.
template <class K>
concept Kernel = std::copy_constructible<K> && requires(const K& kernel, double distance) {
  { kernel(distance) } -> std::convertible_to<double>;
};

// (1 + r + r²/3) e^-r with r = √5 distance, for functions with two derivatives.
struct Matern52 {
  double operator()(double distance) const;
  static Description describe();
};

// (1 + r) e^-r with r = √3 distance, for rougher functions, with one derivative.
struct Matern32 {
  double operator()(double distance) const;
  static Description describe();
};

// The squared exponential e^(-distance²/2), for perfectly smooth functions.
struct Rbf {
  double operator()(double distance) const;
  static Description describe();
};

namespace detail {

// A request for a kernel k at many squared distances q = precision * squared_gaps[i]. They fill whole `Lanes`.
template <class Scalar>
struct KernelBatch {
  std::span<const Scalar> squared_gaps;
  Scalar precision;  // 1 / length scale²
  Scalar variance;
  std::span<Scalar> values;  // receives variance * k
  std::span<Scalar> slopes;  // receives variance * -2 dk/dq, unless it is empty
};

template <class K>
concept BuiltInKernel = Kernel<K> && (std::same_as<K, Matern52> || std::same_as<K, Matern32> || std::same_as<K, Rbf>);

// hone's kernels are vectorised. The batch is a copy, so that its fields need not be read again after each write.
template <BuiltInKernel K, class Scalar>
[[gnu::flatten]] void evaluate_kernel(const K& kernel, KernelBatch<Scalar> batch);

// Any other is called for each distance, and differentiated by central differences.
template <Kernel K, class Scalar>
void evaluate_kernel(const K& kernel, KernelBatch<Scalar> batch) {
  constexpr double relative_step = 1e-5;
  const auto at = [&](double q) { return batch.variance * static_cast<double>(kernel(std::sqrt(q))); };
  for (std::size_t i = 0; i < batch.squared_gaps.size(); ++i) {
    const double q = batch.precision * batch.squared_gaps[i];
    const double step = relative_step * q;
    batch.values[i] = static_cast<Scalar>(at(q));
    if (!batch.slopes.empty())
      batch.slopes[i] = static_cast<Scalar>(step > 0 ? (at(q - step) - at(q + step)) / step : 0);
  }
}

// A kernel of any type, at one indirect call for a whole batch.
template <class Scalar>
using AnyKernel = std::function<void(const KernelBatch<Scalar>&)>;

template <class Scalar, Kernel K>
AnyKernel<Scalar> any_kernel(const K& kernel) {
  return [kernel](const KernelBatch<Scalar>& batch) { detail::evaluate_kernel(kernel, batch); };
}

}  // namespace detail
}  // namespace hone

#ifndef HONE_COMPILED
#include <hone/surrogates/kernels_impl.hpp>
#endif
