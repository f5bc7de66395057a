// The checks that every model makes of its input.
#pragma once

#include <string_view>

#include <Eigen/Core>

#include <hone/core/error.hpp>
#include <hone/core/numeric.hpp>

namespace hone::detail {

enum class MissingCells { refused, allowed };

inline void check_cells(std::string_view model, const Eigen::MatrixXd& x, MissingCells missing) {
  require(x.cols() > 0, "{}: x has no columns", model);
  for (Eigen::Index column = 0; column < x.cols(); ++column) {
    for (Eigen::Index row = 0; row < x.rows(); ++row) {
      if (is_finite(x(row, column))) continue;
      require(is_nan(x(row, column)), "{}: x is infinite in row {}, column {}", model, row, column);
      require(missing == MissingCells::allowed,
              "{}: x has a missing value in row {}, column {}: fill it in, or use trees, which accept it", model, row,
              column);
    }
  }
}

inline void check_query(std::string_view model, const Eigen::MatrixXd& x, Eigen::Index fitted_columns,
                        MissingCells missing) {
  require(x.cols() == fitted_columns, "{}: x has {} columns, but the model was fitted on {}", model, x.cols(),
          fitted_columns);
  check_cells(model, x, missing);
}

inline void check_at_least(std::string_view model, std::string_view field, double value, double least) {
  require(is_finite(value) && value >= least, "{}: {} is {}, and must be at least {}", model, field, value, least);
}

inline void check_positive(std::string_view model, std::string_view field, double value) {
  require(is_finite(value) && value > 0, "{}: {} is {}, and must be above 0", model, field, value);
}

}  // namespace hone::detail
