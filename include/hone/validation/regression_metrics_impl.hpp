#pragma once

#include <algorithm>

#include <hone/data/dataset.hpp>
#include <hone/support/config.hpp>
#include <hone/validation/regression_metrics.hpp>
#include <hone/validation/row_mean.hpp>

namespace hone {
namespace detail {

HONE_INLINE bool varies(const Eigen::VectorXd& values) {
  const auto all = as_span(values);
  return std::ranges::adjacent_find(all, std::not_equal_to{}) != all.end();
}

}  // namespace detail

HONE_INLINE double MeanSquaredError::operator()(const Predictions& p) const {
  return detail::mean_over_rows(p, p.predicted.size(),
                                [&](Eigen::Index row) { return detail::square(p.predicted[row] - p.truth[row]); });
}

HONE_INLINE double MeanAbsoluteError::operator()(const Predictions& p) const {
  return detail::mean_over_rows(p, p.predicted.size(),
                                [&](Eigen::Index row) { return std::abs(p.predicted[row] - p.truth[row]); });
}

HONE_INLINE double R2::operator()(const Predictions& p) const {
  const double error = MeanSquaredError{}(p);
  const Eigen::Index rows = p.truth.size();
  const double mean = detail::mean_over_rows(p, rows, [&](Eigen::Index row) { return p.truth[row]; });
  const double variance =
      detail::mean_over_rows(p, rows, [&](Eigen::Index row) { return detail::square(p.truth[row] - mean); });
  if (defined_on(p.truth) && variance > 0) return 1 - error / variance;
  return error == 0 ? 1 : 0;
}

}  // namespace hone
