// The problem that Ridge and ElasticNet both solve, apart from their penalties.
#pragma once

#include <hone/data/dataset.hpp>
#include <hone/linalg/moments.hpp>
#include <hone/models/checks.hpp>
#include <hone/models/linear_model.hpp>
#include <hone/support/eigen.hpp>

namespace hone::detail {

// Weighted least squares with an intercept, restated as ordinary least squares without one: x and y are
// centred, and each row is multiplied by the square root of its weight.
struct LeastSquares {
  LeastSquares(const char* model, const Eigen::MatrixXd& x, const Eigen::VectorXd& targets,
               const Eigen::VectorXd& weights) {
    check_targets(x.rows(), targets, weights);
    check_cells(model, x, Cells::squared);
    roots = weights_or_ones(weights, x.rows());
    total_weight = roots.sum();
    if (weights.size() > 0) roots = roots.cwiseSqrt();
    means = column_means(x, weights);
    y_mean = mean_of(targets, weights);
    y = (targets.array() - y_mean) * roots.array();
  }

  // The restated x, as an expression.
  auto design(const Eigen::MatrixXd& x) const { return centred_and_weighted(x, means, roots); }

  Eigen::VectorXd roots;     // the square roots of the weights
  Eigen::VectorXd y;         // restated
  Eigen::RowVectorXd means;  // of the columns of x
  double y_mean = 0;
  double total_weight = 0;
};

}  // namespace hone::detail
