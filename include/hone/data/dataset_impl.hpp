#pragma once

#include <algorithm>

#include <hone/data/dataset.hpp>
#include <hone/support/config.hpp>
#include <hone/support/error.hpp>

namespace hone {

HONE_INLINE Dataset Dataset::subset(std::span<const Eigen::Index> chosen) const {
  detail::check_rows_exist(chosen, rows());
  if (y.size() > 0) detail::check_length("y", y.size(), rows());
  if (weights.size() > 0) detail::check_length("weights", weights.size(), rows());
  Dataset part{.x = detail::take_rows(x, chosen),
               .y = detail::take_rows(y, chosen),
               .weights = detail::take_rows(weights, chosen),
               .columns = columns,
               .target_name = target_name,
               .class_names = class_names};
  if (!groups.empty()) {
    detail::check_length("groups", std::ssize(groups), rows());
    for (const Eigen::Index row : chosen) part.groups.push_back(groups[detail::to_size(row)]);
  }
  return part;
}

namespace detail {

HONE_INLINE void check_rows_exist(std::span<const Eigen::Index> chosen, Eigen::Index rows) {
  for (const Eigen::Index row : chosen) {
    require(row >= 0 && row < rows, "row {} does not exist: the data has {} rows, counted from 0", row, rows);
  }
}

HONE_INLINE void check_length(const char* what, Eigen::Index length, Eigen::Index rows) {
  require(length == rows, "{} has {} values, but x has {} rows", what, length, rows);
}

HONE_INLINE void check_width(std::string_view owner, const Eigen::MatrixXd& x, Eigen::Index expected) {
  require(x.cols() == expected, "{}: x has {} columns, where {} are due", owner, x.cols(), expected);
}

HONE_INLINE void check_described(const Dataset& data) {
  require(data.columns.empty() || std::ssize(data.columns) == data.x.cols(),
          "the data describes {} columns, but x has {}", data.columns.size(), data.x.cols());
}

HONE_INLINE void check_targets(Eigen::Index rows, const Eigen::VectorXd& y, const Eigen::VectorXd& weights) {
  require(rows > 0, "the data has no rows");
  require(y.size() > 0, "the data has no target: y is empty");
  check_length("y", y.size(), rows);
  for (Eigen::Index i = 0; i < rows; ++i)
    require(is_finite(y[i]), "y is {} in row {}, but must be finite: only prediction does without a target", y[i], i);
  if (weights.size() == 0) return;
  check_length("weights", weights.size(), rows);
  for (Eigen::Index i = 0; i < rows; ++i) {
    require(is_finite(weights[i]) && weights[i] >= 0, "the weight of row {} is {}, but must be finite and at least 0",
            i, weights[i]);
  }
  require(std::ranges::max(as_span(weights)) > 0, "every weight is 0");
}

HONE_INLINE std::size_t bytes_of_names(const Dataset& data) {
  std::size_t bytes = 0;
  for (const ColumnInfo& column : data.columns) {
    bytes += sizeof(ColumnInfo) + column.name.size();
    for (const std::string& level : column.levels) bytes += sizeof(std::string) + level.size();
  }
  return bytes;
}

}  // namespace detail
}  // namespace hone
