// Metrics of predicted numbers. All of them use the weights of the rows.
#pragma once

#include <cmath>
#include <string_view>

#include <hone/support/config.hpp>
#include <hone/support/eigen.hpp>
#include <hone/validation/metric.hpp>

namespace hone {
namespace detail {

// Whether the values are not all equal.
bool varies(const Eigen::VectorXd& values);

}  // namespace detail

struct MeanSquaredError {
  static constexpr std::string_view name = "mse";
  static constexpr Direction direction = Direction::minimize;

  double operator()(const Predictions& p) const;
};

struct RootMeanSquaredError {
  static constexpr std::string_view name = "rmse";
  static constexpr Direction direction = Direction::minimize;

  // Averaged over single rows, it would be the mean absolute error.
  static bool defined_on(const Eigen::VectorXd& truth) { return truth.size() > 1; }
  double operator()(const Predictions& p) const { return std::sqrt(MeanSquaredError{}(p)); }
};

struct MeanAbsoluteError {
  static constexpr std::string_view name = "mae";
  static constexpr Direction direction = Direction::minimize;

  double operator()(const Predictions& p) const;
};

// The coefficient of determination, 1 - MSE / variance. On a constant target it is 1 for a perfect prediction and
// otherwise 0.
struct R2 {
  static constexpr std::string_view name = "r2";
  static constexpr Direction direction = Direction::maximize;

  static bool defined_on(const Eigen::VectorXd& truth) { return detail::varies(truth); }

  double operator()(const Predictions& p) const;
};

}  // namespace hone

#ifndef HONE_COMPILED
#include <hone/validation/regression_metrics_impl.hpp>
#endif
