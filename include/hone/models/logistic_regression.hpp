// Logistic regression with an L2 penalty.
#pragma once

#include <hone/estimator/estimator.hpp>
#include <hone/models/linear_model.hpp>
#include <hone/support/config.hpp>
#include <hone/support/eigen.hpp>

namespace hone {

// Minimises c * (sum of log losses) + |w|² / 2. With more than two classes it is multinomial.
struct LogisticRegression {
  static constexpr TaskKind task = TaskKind::classification;
  static constexpr bool takes_categories = false;
  using Model = detail::SoftmaxModel<detail::LinearScores>;

  double c = 1;
  double tolerance = 1e-6;  // on each element of the gradient of the mean loss
  int max_iterations = 1000;

  HONE_ON_USE Model fit(const Eigen::MatrixXd& x, const Eigen::VectorXd& y, const Eigen::VectorXd& weights = {}) const;
};

}  // namespace hone

#ifndef HONE_COMPILED
#include <hone/models/logistic_regression_impl.hpp>
#endif
