#pragma once

#include <algorithm>
#include <utility>

#include <hone/linalg/matrix.hpp>
#include <hone/pipeline/columns.hpp>
#include <hone/support/config.hpp>
#include <hone/support/error.hpp>
#include <hone/support/fmt.hpp>

namespace hone::detail {

HONE_INLINE Columns surviving_categories(const Dataset& input, const Eigen::MatrixXd& output) {
  Columns columns;
  if (input.rows() == 0 || output.rows() != input.rows() || std::ssize(input.columns) != input.x.cols()) return columns;
  const auto same_cell = [](double in, double out) { return is_nan(in) || (!is_nan(out) && in == out); };
  for (Eigen::Index from = 0; from < input.x.cols(); ++from) {
    if (!input.columns[to_size(from)].is_categorical()) continue;
    const double* const codes = &input.x(0, from);
    for (Eigen::Index offset = 0; offset < output.cols(); ++offset) {
      const Eigen::Index to = (from + offset) % output.cols();  // most steps keep the order
      const bool taken = !columns.empty() && columns[to_size(to)].is_categorical();
      if (taken || !std::equal(codes, codes + input.rows(), &output(0, to), same_cell)) continue;
      columns.resize(to_size(output.cols()));
      columns[to_size(to)] = input.columns[to_size(from)];
      break;
    }
  }
  return columns;
}

HONE_INLINE Columns numbered_columns(std::string_view stem, Eigen::Index count) {
  Columns columns;
  for (Eigen::Index number = 1; number <= count; ++number) columns.push_back({fmt::format("{}{}", stem, number)});
  return columns;
}

HONE_INLINE Dataset with_features(const Dataset& data, Eigen::MatrixXd x, Columns columns) {
  return {std::move(x), data.y, data.weights, data.groups, std::move(columns), data.target_name, data.class_names};
}

HONE_INLINE void check_complete(std::string_view step, const Eigen::MatrixXd& x) {
  for (Eigen::Index column = 0; column < x.cols(); ++column) {
    if (surely_within(x, column, huge)) continue;
    for (Eigen::Index row = 0; row < x.rows(); ++row) {
      require(is_finite(x(row, column)),
              "{}: x is {} in row {}, column {}, but must be finite: an Imputer before it fills missing cells", step,
              x(row, column), row, column);
    }
  }
}

}  // namespace hone::detail
