#pragma once

#include <algorithm>
#include <cmath>
#include <cstddef>
#include <iterator>
#include <vector>

#include <hone/linalg/matrix.hpp>
#include <hone/linalg/moments.hpp>
#include <hone/pipeline/category_statistics.hpp>
#include <hone/pipeline/selectors.hpp>
#include <hone/support/config.hpp>
#include <hone/support/order.hpp>
#include <hone/support/settings.hpp>

namespace hone {

HONE_INLINE Eigen::MatrixXd Selection::transform(const Eigen::MatrixXd& x) const {
  detail::check_width("selector", x, inputs);
  Eigen::MatrixXd chosen = detail::uninitialised(x.rows(), std::ssize(kept));
  for (double* next = chosen.data(); const Eigen::Index column : kept)
    next = std::copy_n(x.data() + column * x.rows(), x.rows(), next);
  return chosen;
}

HONE_INLINE Eigen::MatrixXd Selection::inverse_transform(const Eigen::MatrixXd& chosen) const {
  detail::check_width("selector", chosen, std::ssize(kept));
  Eigen::MatrixXd x = detail::zeros(chosen.rows(), inputs);
  for (Eigen::Index place = 0; const Eigen::Index column : kept) x.col(column) = chosen.col(place++);
  return x;
}

HONE_INLINE Columns Selection::columns(const Columns& input) const {
  Columns output;
  for (const Eigen::Index column : kept) output.push_back(input[detail::to_size(column)]);
  return output;
}

namespace detail {

HONE_INLINE Selection best_percent(const Eigen::VectorXd& scores, double percent) {
  check_setting(percent > 0 && percent <= 100, "selector: percent", percent, "above 0 and at most 100");
  const std::vector<std::size_t> order =
      order_by(to_size(scores.size()), [&](std::size_t i) { return -scores[to_index(i)]; });
  const double count = std::max(1.0, std::round(percent * to_double(order.size()) / 100));
  std::vector<std::size_t> ranks(order.size());
  for (std::size_t rank = 0; rank < order.size(); ++rank) ranks[order[rank]] = rank;
  return Selection::where(scores.size(),
                          [&](Eigen::Index column) { return to_double(ranks[to_size(column)]) < count; });
}

// -1 for a constant column, which thus ranks last.
inline double variance_ratio(double part, double whole) { return whole > 0 && is_finite(whole) ? part / whole : -1; }

// The share of each column's variance that lies between the classes.
inline Eigen::VectorXd class_scores(const Dataset& data) {
  const MomentsByClass moments(data.x, data.weights, rows_by_class(data));
  Eigen::VectorXd scores(data.x.cols());
  for (Eigen::Index column = 0; column < data.x.cols(); ++column) {
    const double between = moments.variance_between(column);
    scores[column] = needs_encoding(data, column) ? association_with_classes(data, column)
                                                  : variance_ratio(between, between + moments.variance_within(column));
  }
  return scores;
}

// The variance of the target that each column explains: cov(x, y)² / var(x).
inline Eigen::VectorXd regression_scores(const Dataset& data) {
  const Eigen::ArrayXd y = data.y.array() - mean_of(data.y, data.weights);
  Eigen::VectorXd scores(data.x.cols());
  for (Eigen::Index column = 0; column < data.x.cols(); ++column) {
    if (needs_encoding(data, column)) {
      scores[column] = share_explained_by_categories(data, column) * weighted_mean(y.square(), data.weights);
      continue;
    }
    const auto x = data.x.col(column);
    const double mean = mean_of(x, data.weights);
    const double covariance = weighted_mean((x.array() - mean) * y, data.weights);
    scores[column] = variance_ratio(square(covariance), variance_about(mean, x, data.weights));
  }
  return scores;
}

HONE_INLINE Eigen::VectorXd f_scores(TaskKind task, const Dataset& data) {
  check_targets(data.rows(), data.y, data.weights);
  check_complete("SelectPercentile", data.x);
  return task == TaskKind::classification ? class_scores(data) : regression_scores(data);
}

}  // namespace detail

HONE_INLINE DropColumns::Model DropColumns::fit(const Dataset& data) const {
  std::vector<bool> dropped(detail::to_size(data.x.cols()));
  for (const Eigen::Index column : positions) {
    detail::require(column >= 0 && column < data.x.cols(),
                    "DropColumns: there is no column {}: x has {}, counted from 0", column, data.x.cols());
    dropped[detail::to_size(column)] = true;
  }
  return Selection::where(data.x.cols(), [&](Eigen::Index column) { return !dropped[detail::to_size(column)]; });
}

HONE_INLINE CppText DropColumns::cpp() const { return cpp_struct("hone::DropColumns", *this); }

HONE_INLINE VarianceThreshold::Model VarianceThreshold::fit(const Dataset& data) const {
  detail::check_setting(threshold >= 0, "VarianceThreshold: threshold", threshold, "at least 0");
  Selection selection = Selection::where(
      data.x.cols(), [&](Eigen::Index column) { return detail::column_variance(data, column) > threshold; });
  detail::require(!selection.kept.empty(), "VarianceThreshold: no column has a variance above {}", threshold);
  return selection;
}

HONE_INLINE CppText VarianceThreshold::cpp() const { return cpp_struct("hone::VarianceThreshold", *this); }

}  // namespace hone
