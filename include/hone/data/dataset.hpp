// The table that estimators are fitted on, and the checks of its shape.
#pragma once

#include <algorithm>
#include <cstdint>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include <hone/linalg/eigen.hpp>
#include <hone/linalg/matrix.hpp>
#include <hone/support/error.hpp>
#include <hone/support/numeric.hpp>

namespace hone {

// Row numbers, counted from 0.
using Rows = std::vector<Eigen::Index>;

struct ColumnInfo {
  std::string name{};
  std::vector<std::string> levels{};  // what the codes 0, 1, 2... stand for; empty for a column of numbers

  bool is_categorical() const { return !levels.empty(); }

  // Two categories can serve as a 0/1 column. With more, the order and spacing of the codes would mislead a model.
  bool needs_encoding() const { return levels.size() > 2; }

  bool operator==(const ColumnInfo&) const = default;
};

// A table of doubles with one row per sample. NaN marks a missing cell. Everything after `y` is optional.
struct Dataset {
  Eigen::MatrixXd x{};
  Eigen::VectorXd y{};
  Eigen::VectorXd weights{};
  std::vector<std::int64_t> groups{};
  std::vector<ColumnInfo> columns{};
  std::string target_name{};
  std::vector<std::string> class_names{};  // what the labels 0, 1, 2... stand for

  Eigen::Index rows() const { return x.rows(); }

  // The given rows, in that order, with the same names and codes.
  Dataset subset(std::span<const Eigen::Index> chosen) const {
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
};

namespace detail {

inline std::span<const double> as_span(const Eigen::VectorXd& values) {
  return {values.data(), to_size(values.size())};
}

// The chosen rows of a matrix or vector. An empty one, such as absent weights, stays empty.
template <class Dense>
Dense take_rows(const Dense& source, std::span<const Eigen::Index> chosen) {
  if (source.rows() == 0) return source;
  auto taken = uninitialised<Dense>(std::ssize(chosen), source.cols());
  for (Eigen::Index column = 0; column < source.cols(); ++column) {
    for (Eigen::Index i = 0; i < taken.rows(); ++i) taken(i, column) = source(chosen[to_size(i)], column);
  }
  return taken;
}

inline void check_rows_exist(std::span<const Eigen::Index> chosen, Eigen::Index rows) {
  for (const Eigen::Index row : chosen) {
    require(row >= 0 && row < rows, "row {} does not exist: the data has {} rows, counted from 0", row, rows);
  }
}

inline void check_length(const char* what, Eigen::Index length, Eigen::Index rows) {
  require(length == rows, "{} has {} values, but x has {} rows", what, length, rows);
}

inline void check_width(std::string_view owner, const Eigen::MatrixXd& x, Eigen::Index expected) {
  require(x.cols() == expected, "{}: x has {} columns, where {} are due", owner, x.cols(), expected);
}

// `columns` must be empty, or have an entry for each column of x.
inline void check_described(const Dataset& data) {
  require(data.columns.empty() || std::ssize(data.columns) == data.x.cols(),
          "the data describes {} columns, but x has {}", data.columns.size(), data.x.cols());
}

// What every supervised fit needs, whatever the model.
inline void check_targets(Eigen::Index rows, const Eigen::VectorXd& y, const Eigen::VectorXd& weights) {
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

// The memory that the names of the columns and their categories take.
inline std::size_t bytes_of_names(const Dataset& data) {
  std::size_t bytes = 0;
  for (const ColumnInfo& column : data.columns) {
    bytes += sizeof(ColumnInfo) + column.name.size();
    for (const std::string& level : column.levels) bytes += sizeof(std::string) + level.size();
  }
  return bytes;
}

// Without weights, every row counts once.
inline double weight_of(const Eigen::VectorXd& weights, Eigen::Index row) {
  return weights.size() == 0 ? 1 : weights[row];
}

}  // namespace detail

}  // namespace hone
