// Linear regression with an L1 and an L2 penalty (Zou and Hastie 2005).
#pragma once

#include <algorithm>
#include <cmath>

#include <hone/estimator/estimator.hpp>
#include <hone/linalg/eigen.hpp>
#include <hone/linalg/matrix.hpp>
#include <hone/models/least_squares.hpp>
#include <hone/models/linear_model.hpp>
#include <hone/support/settings.hpp>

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

  Model fit(const Eigen::MatrixXd& x, const Eigen::VectorXd& y, const Eigen::VectorXd& weights = {}) const {
    detail::check_at_least("ElasticNet", "alpha", alpha, 0);
    detail::check_share("ElasticNet", "l1_ratio", l1_ratio);
    detail::check_positive("ElasticNet", "tolerance", tolerance);
    detail::check_at_least("ElasticNet", "max_iterations", max_iterations, 1);
    const detail::LeastSquares problem("ElasticNet", x, y, weights);
    const Eigen::MatrixXd design = detail::evaluated(problem.design(x));
    const Eigen::VectorXd squares = design.colwise().squaredNorm();
    const double l1 = alpha * l1_ratio * problem.total_weight;
    const double l2 = alpha * (1 - l1_ratio) * problem.total_weight;
    const double negligible = detail::square(tolerance) * problem.y.squaredNorm();
    Eigen::VectorXd residuals = problem.y;
    Model model{.coefficients = Eigen::VectorXd::Zero(x.cols()), .converged = false};
    for (int sweep = 0; sweep < max_iterations && !model.converged; ++sweep) {
      model.converged = true;
      for (Eigen::Index column = 0; column < x.cols(); ++column) {
        if (squares[column] == 0) continue;
        double& coefficient = model.coefficients[column];
        const double correlation = design.col(column).dot(residuals) + coefficient * squares[column];
        const double soft_thresholded = correlation - std::clamp(correlation, -l1, l1);
        const double updated = soft_thresholded / (squares[column] + l2);
        if (updated == coefficient) continue;
        residuals -= (updated - coefficient) * design.col(column);
        model.converged &= detail::square(updated - coefficient) * squares[column] <= negligible;
        coefficient = updated;
      }
    }
    model.intercept = problem.y_mean - model.coefficients.dot(problem.means);
    return model;
  }
};

}  // namespace hone
