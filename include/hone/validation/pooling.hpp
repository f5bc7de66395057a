// Joins the predictions of several folds.
#pragma once

#include <algorithm>
#include <vector>

#include <hone/support/eigen.hpp>
#include <hone/validation/metric.hpp>

namespace hone::detail {

// That field of each part, one below the other.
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

// The rows of all parts, in the order of the parts. There must be at least one.
inline Predictions pool(const std::vector<Predictions>& parts) {
  Predictions all{.truth = stack(parts, &Predictions::truth),
                  .predicted = stack(parts, &Predictions::predicted),
                  .probabilities = stack(parts, &Predictions::probabilities),
                  .decision_values = stack(parts, &Predictions::decision_values),
                  .classes = parts.front().classes,
                  .weights = stack(parts, &Predictions::weights),
                  .class_names = parts.front().class_names};
  for (const Predictions& part : parts) all.rows.insert(all.rows.end(), part.rows.begin(), part.rows.end());
  return all;
}

}  // namespace hone::detail
