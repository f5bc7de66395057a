// The checks that every model makes of its input.
#pragma once

#include <string_view>

#include <hone/support/config.hpp>
#include <hone/support/eigen.hpp>

namespace hone::detail {

// Models that only compare values can take any finite ones, and missing ones too. Those that square them cannot.
enum class Cells { compared, squared };

void check_cells(std::string_view model, const Eigen::MatrixXd& x, Cells use);

// For the x of a prediction.
void check_query(std::string_view model, const Eigen::MatrixXd& x, Eigen::Index fitted_columns, Cells use);

}  // namespace hone::detail

#ifndef HONE_COMPILED
#include <hone/models/checks_impl.hpp>
#endif
