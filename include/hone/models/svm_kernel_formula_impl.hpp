#pragma once

#include <algorithm>
#include <iterator>

#include <hone/models/svm_kernel_formula.hpp>
#include <hone/support/config.hpp>
#include <hone/support/numeric.hpp>

namespace hone::detail {

HONE_INLINE void KernelFormula::apply(std::span<double> values, const double* norms, double other_norm) const {
  if (kind == SvmKernel::rbf) {
    apply_rbf(values, norms, other_norm);
  } else if (kind == SvmKernel::polynomial) {
    auto powers = Eigen::ArrayXd::Map(values.data(), std::ssize(values));
    const Eigen::ArrayXd base = gamma * powers + coef0;
    powers = base;
    for (int power = 1; power < degree; ++power) powers *= base;
  }
}

HONE_INLINE Eigen::ArrayXd KernelFormula::diagonal(Eigen::ArrayXd norms) const {
  if (kind == SvmKernel::rbf) return Eigen::ArrayXd::Ones(norms.size());
  apply({norms.data(), to_size(norms.size())}, norms.data(), 0);
  return norms;
}

HONE_INLINE KernelFormula::Run KernelFormula::exp_of_negative(const Run& exponents) {
  const Run x = exponents * (1.0 / 128);
  const Run series =
      1 + x * (1 + x * (0.5 + x * (1.0 / 6 + x * (1.0 / 24 + x * (1.0 / 120 + x * (1.0 / 720 + x * (1.0 / 5040)))))));
  return series.square().square().square().square().square().square().square();
}

[[gnu::flatten]] HONE_INLINE void KernelFormula::apply_rbf(std::span<double> values, const double* norms,
                                                           double other_norm) const {
  const auto rbf = [other_norm, factor = gamma](const double* dots, const double* own_norms) {
    constexpr double least_exponent = -200;  // any lower, and products of kernel values turn subnormal and slow
    return exp_of_negative(
        ((2 * Run::Map(dots) - (Run::Map(own_norms) + other_norm)) * factor).min(0.0).max(least_exponent));
  };
  if (values.size() < run) {
    double padded[2][run] = {};
    std::copy_n(values.data(), values.size(), padded[0]);
    std::copy_n(norms, values.size(), padded[1]);
    std::copy_n(rbf(padded[0], padded[1]).data(), values.size(), values.data());
    return;
  }
  const std::size_t last = values.size() - run;
  const Run ending = rbf(&values[last], norms + last);  // first, as it may overlap the run before it
  for (std::size_t i = 0; i < last; i += run) Run::Map(&values[i]) = rbf(&values[i], norms + i);
  Run::Map(&values[last]) = ending;
}

}  // namespace hone::detail
