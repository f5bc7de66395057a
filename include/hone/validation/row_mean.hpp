// The weighted mean over rows, of which most metrics are made.
#pragma once

#include <hone/data/dataset.hpp>
#include <hone/support/eigen.hpp>
#include <hone/support/error.hpp>
#include <hone/validation/metric.hpp>

namespace hone::detail {

// The weighted mean of term(row). `scored_rows` is the length of whatever the term reads beside the truth.
template <class Term>
double mean_over_rows(const Predictions& p, Eigen::Index scored_rows, Term term) {
  require(scored_rows == p.truth.size(), "there are {} predictions for {} true values", scored_rows, p.truth.size());
  require(p.weights.size() == 0 || p.weights.size() == scored_rows, "there are {} weights for {} true values",
          p.weights.size(), scored_rows);
  double sum = 0;
  double total = 0;
  for (Eigen::Index row = 0; row < scored_rows; ++row) {
    sum += weight_of(p.weights, row) * term(row);
    total += weight_of(p.weights, row);
  }
  require(total > 0, "there are no rows with weight to score");
  return sum / total;
}

}  // namespace hone::detail
