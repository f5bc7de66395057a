#pragma once

#include <cstddef>
#include <iterator>
#include <string>

#include <hone/linalg/matrix.hpp>
#include <hone/pipeline/column_values.hpp>
#include <hone/pipeline/imputer.hpp>
#include <hone/support/config.hpp>
#include <hone/support/settings.hpp>

namespace hone {
namespace detail {

inline double fill_for(const Imputer& imputer, ColumnValues& values, const Dataset& data, Eigen::Index column) {
  const bool constant = imputer.strategy == Imputation::constant;
  if (is_categorical(data, column)) {
    const std::size_t new_code = data.columns[to_size(column)].levels.size();
    return constant && values.has_missing() ? to_double(new_code) : values.most_frequent();
  }
  if (constant) return imputer.constant;
  if (imputer.strategy == Imputation::most_frequent) return values.most_frequent();
  return imputer.strategy == Imputation::mean ? values.mean() : values.quantile(0.5);
}

}  // namespace detail

HONE_INLINE CppText to_cpp(Imputation strategy) { return fmt::format("hone::Imputation::{}", to_string(strategy)); }

HONE_INLINE Eigen::MatrixXd Imputer::Model::transform(const Eigen::MatrixXd& x) const {
  detail::check_width("Imputer", x, std::ssize(fills));
  Eigen::MatrixXd filled = detail::uninitialised(x.rows(), x.cols() + std::ssize(flagged));
  double* cell = filled.data();
  for (Eigen::Index column = 0; column < x.cols(); ++column) {
    const double fill = fills[detail::to_size(column)];
    for (const double value : x.col(column)) *cell++ = is_nan(value) ? fill : value;
  }
  for (const Eigen::Index column : flagged) {
    for (const double value : x.col(column)) *cell++ = is_nan(value) ? 1 : 0;
  }
  return filled;
}

HONE_INLINE Columns Imputer::Model::columns(Columns input) const {
  for (std::size_t column = 0; column < input.size(); ++column) {
    std::vector<std::string>& levels = input[column].levels;
    if (!levels.empty() && fills[column] == detail::to_double(levels.size())) levels.emplace_back("missing");
  }
  for (const Eigen::Index column : flagged) input.push_back({input[detail::to_size(column)].name + " is missing"});
  return input;
}

HONE_INLINE Imputer::Model Imputer::fit(const Dataset& data) const {
  detail::check_setting(true, "Imputer: constant", constant, "finite");
  Model model;
  for (Eigen::Index column = 0; column < data.x.cols(); ++column) {
    detail::ColumnValues values(data, column);
    model.fills.push_back(detail::fill_for(*this, values, data, column));
    if (indicators && values.has_missing()) model.flagged.push_back(column);
  }
  return model;
}

HONE_INLINE CppText Imputer::cpp() const { return cpp_struct("hone::Imputer", *this); }

}  // namespace hone
