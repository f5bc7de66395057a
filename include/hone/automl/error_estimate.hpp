// The error of AutoML's ensemble on the held-out rows.
#pragma once

#include <cmath>
#include <vector>

#include <hone/automl/result.hpp>
#include <hone/data/classes.hpp>
#include <hone/data/dataset.hpp>
#include <hone/models/linear_model.hpp>
#include <hone/pipeline/column_values.hpp>
#include <hone/support/error.hpp>

namespace hone::detail {

// `outputs` are predictions, or a column of probabilities for each of `classes`. The standard error of the RMSE follows
// from that of the MSE by the delta method: se(sqrt(m)) = se(m) / (2 sqrt(m)).
inline ErrorEstimate estimate_error(const Eigen::MatrixXd& outputs, const Dataset& held_out,
                                    const std::vector<double>& classes) {
  const Eigen::VectorXd predicted = classes.empty() ? Eigen::VectorXd(outputs) : likeliest_classes(outputs, classes);
  Dataset losses{.x = predicted, .weights = held_out.weights};
  for (Eigen::Index row = 0; row < held_out.rows(); ++row) {
    losses.x(row) =
        classes.empty() ? square(predicted[row] - held_out.y[row]) : to_double(predicted[row] != held_out.y[row]);
  }
  const ColumnValues values(losses, 0);
  const Eigen::VectorXd weights = weights_or_ones(held_out.weights, held_out.rows());
  require(weights.sum() > 0, "automl: all {} held-out rows have weight 0: leave such rows out", held_out.rows());
  const double mean = values.mean();
  const double spread = std::sqrt(values.variance()) * weights.norm() / weights.sum();
  if (!classes.empty()) return {mean, spread, held_out.rows()};
  return {std::sqrt(mean), mean > 0 ? spread / (2 * std::sqrt(mean)) : 0, held_out.rows()};
}

}  // namespace hone::detail
