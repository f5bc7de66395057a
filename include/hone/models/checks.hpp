// The checks that every model makes of its input.
#pragma once

#include <string_view>

#include <hone/core/eigen.hpp>
#include <hone/core/error.hpp>
#include <hone/core/numeric.hpp>

namespace hone::detail {

// Models that only compare values can take any finite ones, and missing ones too. Those that square them cannot.
enum class Cells { compared, squared };

inline void check_cells(std::string_view model, const Eigen::MatrixXd& x, Cells use) {
  const double largest = use == Cells::squared ? 1e100 : huge;
  require(x.cols() > 0, "{}: x has no columns", model);
  for (Eigen::Index column = 0; column < x.cols(); ++column) {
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

inline void check_query(std::string_view model, const Eigen::MatrixXd& x, Eigen::Index fitted_columns, Cells use) {
  require(x.cols() == fitted_columns, "{}: x has {} columns, but the model was fitted on {}", model, x.cols(),
          fitted_columns);
  check_cells(model, x, use);
}

}  // namespace hone::detail
