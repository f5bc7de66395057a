#pragma once

#include <algorithm>

#include <hone/linalg/matrix.hpp>
#include <hone/models/elastic_net.hpp>
#include <hone/models/least_squares.hpp>
#include <hone/support/config.hpp>
#include <hone/support/settings.hpp>

namespace hone {

HONE_INLINE ElasticNet::Model ElasticNet::fit(const Eigen::MatrixXd& x, const Eigen::VectorXd& y,
                                              const Eigen::VectorXd& weights) const {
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

}  // namespace hone
