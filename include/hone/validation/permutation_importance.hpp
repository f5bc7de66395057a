// How much a fitted model relies on each column: what its score loses when that column is shuffled (Breiman 2001).
#pragma once

#include <cstdint>
#include <functional>
#include <string>
#include <vector>

#include <hone/data/dataset.hpp>
#include <hone/data/recode.hpp>
#include <hone/estimator/estimator.hpp>
#include <hone/support/config.hpp>
#include <hone/validation/metric.hpp>
#include <hone/validation/scoring.hpp>

namespace hone {

struct PermutationOptions {
  int repeats = 5;
  std::uint64_t seed = 0;
};

struct ColumnImportance {
  std::string column;
  double loss;       // the mean by which the score gets worse, in the metric's units
  double deviation;  // among the repeats
};

namespace detail {

std::vector<ColumnImportance> permute_columns(Dataset data, const std::function<double(const Dataset&)>& score,
                                              Direction direction, const PermutationOptions& options);

}  // namespace detail

// For each of the model's own columns, the most important first. `data` should be rows that it was not fitted on.
template <FittedModel Model, Metric M>
std::vector<ColumnImportance> permutation_importance(const Model& model, const Dataset& data, const M& metric,
                                                     const PermutationOptions& options = {}) {
  const auto score_on = [&](const Dataset& shuffled) { return score(model, shuffled, metric); };
  if constexpr (detail::HasLayout<Model>) {
    return detail::permute_columns(recode_like(model.layout, data), score_on, metric.direction, options);
  } else {
    return detail::permute_columns(data, score_on, metric.direction, options);
  }
}

}  // namespace hone

#ifndef HONE_COMPILED
#include <hone/validation/permutation_importance_impl.hpp>
#endif
