// Linear regression with an L1 and an L2 penalty (Zou and Hastie 2005).
#pragma once

#include <hone/estimator/estimator.hpp>
#include <hone/models/linear_model.hpp>
#include <hone/support/config.hpp>
#include <hone/support/eigen.hpp>

namespace hone {

// Minimises half the mean squared error + alpha * (l1_ratio * |w|₁ + (1 - l1_ratio) * |w|² / 2), by coordinate descent.
struct ElasticNet {
  static constexpr TaskKind task = TaskKind::regression;
  static constexpr bool takes_categories = false;
  using Model = LinearRegressionModel;

  double alpha = 1;
  double l1_ratio = 0.5;    // 1 is the lasso
  double tolerance = 1e-6;  // the largest step of the last sweep, as a change of the fit in standard deviations of y
  int max_iterations = 1000;

  Model fit(const Eigen::MatrixXd& x, const Eigen::VectorXd& y, const Eigen::VectorXd& weights = {}) const;
};

}  // namespace hone

#ifndef HONE_COMPILED
#include <hone/models/elastic_net_impl.hpp>
#endif
