#pragma once

#include <hone/data/dataset.hpp>
#include <hone/linalg/matrix.hpp>
#include <hone/models/checks.hpp>
#include <hone/support/config.hpp>
#include <hone/support/error.hpp>
#include <hone/support/numeric.hpp>

namespace hone::detail {

HONE_INLINE void check_cells(std::string_view model, const Eigen::MatrixXd& x, Cells use) {
  constexpr double safe_to_square = 1e100;
  const double largest = use == Cells::squared ? safe_to_square : huge;
  require(x.cols() > 0, "{}: x has no columns", model);
  for (Eigen::Index column = 0; column < x.cols(); ++column) {
    if (surely_within(x, column, largest)) continue;
    for (Eigen::Index row = 0; row < x.rows(); ++row) {
      const double value = x(row, column);
      if (magnitude_bits(value) <= magnitude_bits(largest)) continue;
      require(is_nan(value), "{}: x is {} in row {}, column {}, and its magnitude must be at most {:g}", model, value,
              row, column, largest);
      require(use == Cells::compared,
              "{}: x has a missing value in row {}, column {}: fill it in, or use trees, which accept it", model, row,
              column);
    }
  }
}

HONE_INLINE void check_query(std::string_view model, const Eigen::MatrixXd& x, Eigen::Index fitted_columns, Cells use) {
  check_width(model, x, fitted_columns);
  check_cells(model, x, use);
}

}  // namespace hone::detail
