// The kernel function of a support vector machine, computed from dot products.
#pragma once

#include <cstddef>
#include <span>

#include <hone/models/svm_settings.hpp>
#include <hone/support/config.hpp>
#include <hone/support/eigen.hpp>

namespace hone::detail {

// linear: a.b    rbf: exp(-gamma |a - b|²)    polynomial: (gamma a.b + coef0)^degree
struct KernelFormula {
  SvmKernel kind = SvmKernel::rbf;
  double gamma = 1;
  int degree = 3;
  double coef0 = 0;

  // Turns the dot products of many points with one other into kernel values. The norms are squared.
  void apply(std::span<double> values, const double* norms, double other_norm) const;

  // k(a, a), for points with these squared norms.
  Eigen::ArrayXd diagonal(Eigen::ArrayXd norms) const;

 private:
  static constexpr std::size_t run = 8;
  using Run = Eigen::Array<double, run, 1>;

  // exp(x) = exp(x / 128)^128, with a Taylor series for the inner one. From -200 to 0 the error is below 3e-14.
  // Eigen's exp, which handles every case, takes 2.4 times as long.
  static Run exp_of_negative(const Run& exponents);

  // exp(-gamma |a - b|²). Every value is computed in a whole run, so its bits do not depend on its position.
  // Without flatten it takes 1.2 times as long under g++ -O2.
  [[gnu::flatten]] void apply_rbf(std::span<double> values, const double* norms, double other_norm) const;
};

}  // namespace hone::detail

#ifndef HONE_COMPILED
#include <hone/models/svm_kernel_formula_impl.hpp>
#endif
