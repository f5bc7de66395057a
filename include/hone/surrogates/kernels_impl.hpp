// The formulas of hone's kernels (Rasmussen and Williams 2006, section 4.2).
#pragma once

#include <cstddef>

#include <hone/surrogates/kernels.hpp>
#include <hone/surrogates/lanes.hpp>

namespace hone {
namespace detail {

// A kernel k at squared distances q, and its slope -2 dk/dq.
template <class Scalar>
struct Correlations {
  Lanes<Scalar> value;
  Lanes<Scalar> slope;
};

// Matérn's r = √(2ν q). Eigen's square root multiplies by a reciprocal one, which at 0 is infinite, and -ffast-math
// assumes infinities away. So q is kept above 0.
template <class Scalar>
Lanes<Scalar> matern_distance(Scalar twice_nu, const Lanes<Scalar>& q) {
  return (q * twice_nu + static_cast<Scalar>(1e-30)).sqrt().min(Scalar{largest_exponent});
}

template <class Scalar>
Correlations<Scalar> correlations(Matern52 /*kernel*/, const Lanes<Scalar>& q) {
  const Lanes<Scalar> r = matern_distance<Scalar>(5, q);
  const Lanes<Scalar> decay = negative_exp<Scalar>(r);
  const Lanes<Scalar> linear = r + Scalar{1};
  return {(linear + r * r * (Scalar{1} / 3)) * decay, linear * decay * (Scalar{5} / 3)};
}

template <class Scalar>
Correlations<Scalar> correlations(Matern32 /*kernel*/, const Lanes<Scalar>& q) {
  const Lanes<Scalar> r = matern_distance<Scalar>(3, q);
  const Lanes<Scalar> decay = negative_exp<Scalar>(r);
  return {decay * (r + Scalar{1}), decay * Scalar{3}};
}

template <class Scalar>
Correlations<Scalar> correlations(Rbf /*kernel*/, const Lanes<Scalar>& q) {
  const Lanes<Scalar> decay = negative_exp<Scalar>((q * Scalar{0.5}).min(Scalar{largest_exponent}));
  return {decay, decay};
}

template <class K>
double correlation_at(K kernel, double distance) {
  return correlations<double>(kernel, Lanes<double>::Constant(distance * distance)).value[0];
}

template <BuiltInKernel K, class Scalar>
[[gnu::flatten]] void evaluate_kernel(const K& kernel, KernelBatch<Scalar> batch) {
  for (std::size_t i = 0; i < batch.squared_gaps.size(); i += lane_count<Scalar>) {
    const auto [value, slope] =
        correlations<Scalar>(kernel, Lanes<Scalar>::Map(&batch.squared_gaps[i]) * batch.precision);
    Lanes<Scalar>::Map(&batch.values[i]) = value * batch.variance;
    if (!batch.slopes.empty()) Lanes<Scalar>::Map(&batch.slopes[i]) = slope * batch.variance;
  }
}

#ifdef HONE_COMPILED
template void evaluate_kernel(const Matern52&, KernelBatch<float>);
template void evaluate_kernel(const Matern52&, KernelBatch<double>);
template void evaluate_kernel(const Matern32&, KernelBatch<float>);
template void evaluate_kernel(const Matern32&, KernelBatch<double>);
template void evaluate_kernel(const Rbf&, KernelBatch<float>);
template void evaluate_kernel(const Rbf&, KernelBatch<double>);
#endif

}  // namespace detail

HONE_INLINE double Matern52::operator()(double distance) const { return detail::correlation_at(*this, distance); }
HONE_INLINE Description Matern52::describe() { return {"Matern52"}; }

HONE_INLINE double Matern32::operator()(double distance) const { return detail::correlation_at(*this, distance); }
HONE_INLINE Description Matern32::describe() { return {"Matern32"}; }

HONE_INLINE double Rbf::operator()(double distance) const { return detail::correlation_at(*this, distance); }
HONE_INLINE Description Rbf::describe() { return {"Rbf"}; }

}  // namespace hone
