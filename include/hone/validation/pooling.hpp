// Scoring the predictions of all folds as one.
#pragma once

#include <algorithm>
#include <vector>

#include <hone/core/on_use.hpp>
#include <hone/linalg/eigen.hpp>
#include <hone/validation/metric.hpp>

namespace hone {

// Whether a metric is averaged over folds, or scored once on all their predictions.
// `automatic` pools a metric only if some fold cannot define it.
enum class Pooling { automatic, per_fold, pooled };

namespace detail {

template <class Dense>
Dense stack(const std::vector<Predictions>& parts, Dense Predictions::* field) {
  Eigen::Index rows = 0;
  for (const Predictions& part : parts) rows += (part.*field).rows();
  Dense all(rows, (parts.front().*field).cols());
  double* next = all.data();
  for (Eigen::Index column = 0; column < all.cols(); ++column) {
    for (const Predictions& part : parts) {
      next = std::copy_n((part.*field).data() + column * (part.*field).rows(), (part.*field).rows(), next);
    }
  }
  return all;
}

template <class = OnUse>
Predictions pool(const std::vector<Predictions>& parts) {
  Predictions all{.truth = stack(parts, &Predictions::truth),
                  .predicted = stack(parts, &Predictions::predicted),
                  .probabilities = stack(parts, &Predictions::probabilities),
                  .decision_values = stack(parts, &Predictions::decision_values),
                  .classes = parts.front().classes,
                  .weights = stack(parts, &Predictions::weights)};
  for (const Predictions& part : parts) all.rows.insert(all.rows.end(), part.rows.begin(), part.rows.end());
  return all;
}

}  // namespace detail
}  // namespace hone
