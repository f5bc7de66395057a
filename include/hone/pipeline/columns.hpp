// What steps share in describing and checking the columns of their input and output.
#pragma once

#include <iterator>
#include <string_view>
#include <vector>

#include <hone/data/dataset.hpp>
#include <hone/support/config.hpp>
#include <hone/support/eigen.hpp>
#include <hone/support/numeric.hpp>

namespace hone {

using Columns = std::vector<ColumnInfo>;

namespace detail {

// Describes the output of a step that has no `columns`, by finding the categorical columns that came through unchanged,
// apart from filled cells. Empty if there are none.
Columns surviving_categories(const Dataset& input, const Eigen::MatrixXd& output);

// Numeric columns named STEM1, STEM2 and so on.
Columns numbered_columns(std::string_view stem, Eigen::Index count);

// The same rows, with other columns.
Dataset with_features(const Dataset& data, Eigen::MatrixXd x, Columns columns);

inline bool is_categorical(const Dataset& data, Eigen::Index column) {
  return column < std::ssize(data.columns) && data.columns[to_size(column)].is_categorical();
}

inline bool needs_encoding(const Dataset& data, Eigen::Index column) {
  return column < std::ssize(data.columns) && data.columns[to_size(column)].needs_encoding();
}

// Refuses missing and infinite cells, on behalf of `step`.
void check_complete(std::string_view step, const Eigen::MatrixXd& x);

}  // namespace detail
}  // namespace hone

#ifndef HONE_COMPILED
#include <hone/pipeline/columns_impl.hpp>
#endif
