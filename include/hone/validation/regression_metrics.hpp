#pragma once

#include <algorithm>
#include <cmath>
#include <functional>
#include <string_view>

#include <hone/data/dataset.hpp>
#include <hone/linalg/eigen.hpp>
#include <hone/support/error.hpp>
#include <hone/validation/metric.hpp>

namespace hone {
namespace detail {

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

inline bool varies(const Eigen::VectorXd& values) {
  const auto all = as_span(values);
  return std::ranges::adjacent_find(all, std::not_equal_to{}) != all.end();
}

}  // namespace detail

struct MeanSquaredError {
  static constexpr std::string_view name = "mse";
  static constexpr Direction direction = Direction::minimize;

  double operator()(const Predictions& p) const {
    return detail::mean_over_rows(p, p.predicted.size(),
                                  [&](Eigen::Index row) { return detail::square(p.predicted[row] - p.truth[row]); });
  }
};

struct RootMeanSquaredError {
  static constexpr std::string_view name = "rmse";
  static constexpr Direction direction = Direction::minimize;

  // Averaged over single rows, it would be the mean absolute error.
  static bool defined_on(const Eigen::VectorXd& truth) { return truth.size() > 1; }
  double operator()(const Predictions& p) const { return std::sqrt(MeanSquaredError{}(p)); }
};

struct MeanAbsoluteError {
  static constexpr std::string_view name = "mae";
  static constexpr Direction direction = Direction::minimize;

  double operator()(const Predictions& p) const {
    return detail::mean_over_rows(p, p.predicted.size(),
                                  [&](Eigen::Index row) { return std::abs(p.predicted[row] - p.truth[row]); });
  }
};

// On a constant target it is 1 for a perfect prediction and otherwise 0.
struct R2 {
  static constexpr std::string_view name = "r2";
  static constexpr Direction direction = Direction::maximize;

  static bool defined_on(const Eigen::VectorXd& truth) { return detail::varies(truth); }

  double operator()(const Predictions& p) const {
    const double error = MeanSquaredError{}(p);
    const Eigen::Index rows = p.truth.size();
    const double mean = detail::mean_over_rows(p, rows, [&](Eigen::Index row) { return p.truth[row]; });
    const double variance =
        detail::mean_over_rows(p, rows, [&](Eigen::Index row) { return detail::square(p.truth[row] - mean); });
    if (defined_on(p.truth) && variance > 0) return 1 - error / variance;
    return error == 0 ? 1 : 0;
  }
};

}  // namespace hone
