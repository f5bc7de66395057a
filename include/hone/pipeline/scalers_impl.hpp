#pragma once

#include <algorithm>
#include <cmath>
#include <iterator>
#include <utility>

#include <hone/linalg/matrix.hpp>
#include <hone/pipeline/column_values.hpp>
#include <hone/pipeline/scalers.hpp>
#include <hone/support/config.hpp>
#include <hone/support/settings.hpp>

namespace hone {
namespace detail {

// change(cells, column) for each column. Arithmetic on NaN keeps missing cells missing.
template <class Change>
Eigen::MatrixXd map_columns(const Eigen::MatrixXd& x, const Change& change) {
  Eigen::MatrixXd changed = uninitialised(x.rows(), x.cols());
  for (Eigen::Index column = 0; column < x.cols(); ++column)
    changed.col(column) = change(x.col(column).array(), to_size(column));
  return changed;
}

// `measure` gives a column's centre and scale. A scale of 0 becomes 1.
inline Scaling fit_scaling(const Dataset& data, std::pair<double, double> (*measure)(ColumnValues&)) {
  Scaling scaling;
  for (Eigen::Index column = 0; column < data.x.cols(); ++column) {
    ColumnValues values(data, column);
    const auto [centre, scale] = is_categorical(data, column) ? std::pair(0.0, 1.0) : measure(values);
    require(is_finite(centre) && is_finite(scale), "column {} is too large to scale", column);
    scaling.centres.push_back(centre);
    scaling.scales.push_back(scale > 0 ? scale : 1);
  }
  return scaling;
}

inline std::vector<bool> categorical_flags(const Dataset& data) {
  std::vector<bool> flags;
  flags.reserve(to_size(data.x.cols()));
  for (Eigen::Index column = 0; column < data.x.cols(); ++column) flags.push_back(is_categorical(data, column));
  return flags;
}

// Once its numbers have changed, a column no longer holds seconds.
inline Columns without_dates(Columns columns) {
  for (ColumnInfo& column : columns) column.is_date = false;
  return columns;
}

inline bool is_flagged(const std::vector<bool>& flags, Eigen::Index column) {
  return column < std::ssize(flags) && flags[to_size(column)];
}

// `changed`, with the categorical columns of `x` put back.
inline Eigen::MatrixXd restore_categories(const std::vector<bool>& categorical, const Eigen::MatrixXd& x,
                                          Eigen::MatrixXd changed) {
  for (Eigen::Index column = 0; column < x.cols(); ++column) {
    if (is_flagged(categorical, column)) changed.col(column) = x.col(column);
  }
  return changed;
}

// Skips missing cells, and neither overflows nor underflows. It is 1 for a row of zeros.
inline double careful_row_norm(const Normalizer::Model& model, const Eigen::MatrixXd& x, Eigen::Index row) {
  double size = 0;
  for (Eigen::Index column = 0; column < x.cols(); ++column) {
    if (is_nan(x(row, column)) || is_flagged(model.categorical, column)) continue;
    const double part = std::abs(x(row, column));
    size = model.norm == Norm::l2   ? std::hypot(size, part)
           : model.norm == Norm::l1 ? size + part
                                    : std::max(size, part);
  }
  return size > 0 ? size : 1;
}

// Vectorised column by column. Rows whose L1 norm shows missing or extreme cells are then done again, with care.
inline Eigen::ArrayXd row_norms(const Normalizer::Model& model, const Eigen::MatrixXd& x) {
  constexpr double safe_to_square = 1e100;
  Eigen::ArrayXd norms = Eigen::ArrayXd::Zero(x.rows());
  Eigen::ArrayXd l1 = norms;
  for (Eigen::Index column = 0; column < x.cols(); ++column) {
    if (is_flagged(model.categorical, column)) continue;
    const auto cells = x.col(column).array();
    l1 += cells.abs();
    if (model.norm == Norm::l2) norms += cells.square();
    if (model.norm == Norm::max) norms = norms.max(cells.abs());
  }
  if (model.norm == Norm::l2) norms = norms.sqrt();
  if (model.norm == Norm::l1) norms = l1;
  for (Eigen::Index row = 0; row < x.rows(); ++row) {
    const bool safe = is_finite(l1[row]) && l1[row] > 1 / safe_to_square && l1[row] < safe_to_square;
    if (!safe) norms[row] = careful_row_norm(model, x, row);
  }
  return norms;
}

}  // namespace detail

HONE_INLINE Eigen::MatrixXd Scaling::transform(const Eigen::MatrixXd& x) const {
  detail::check_width("scaler", x, std::ssize(scales));
  return detail::map_columns(
      x, [&](const auto& cells, auto column) { return (cells - centres[column]) / scales[column]; });
}

HONE_INLINE Eigen::MatrixXd Scaling::inverse_transform(const Eigen::MatrixXd& x) const {
  detail::check_width("scaler", x, std::ssize(scales));
  return detail::map_columns(x,
                             [&](const auto& cells, auto column) { return cells * scales[column] + centres[column]; });
}

HONE_INLINE Columns Scaling::columns(const Columns& input) { return detail::without_dates(input); }

HONE_INLINE StandardScaler::Model StandardScaler::fit(const Dataset& data) {
  return detail::fit_scaling(
      data, [](detail::ColumnValues& values) { return std::pair(values.mean(), std::sqrt(values.variance())); });
}

HONE_INLINE CppText StandardScaler::cpp() const { return cpp_struct("hone::StandardScaler", *this); }

HONE_INLINE MinMaxScaler::Model MinMaxScaler::fit(const Dataset& data) {
  return detail::fit_scaling(
      data, [](detail::ColumnValues& values) { return std::pair(values.min(), values.max() - values.min()); });
}

HONE_INLINE CppText MinMaxScaler::cpp() const { return cpp_struct("hone::MinMaxScaler", *this); }

HONE_INLINE MaxAbsScaler::Model MaxAbsScaler::fit(const Dataset& data) {
  return detail::fit_scaling(
      data, [](detail::ColumnValues& values) { return std::pair(0.0, std::max(-values.min(), values.max())); });
}

HONE_INLINE CppText MaxAbsScaler::cpp() const { return cpp_struct("hone::MaxAbsScaler", *this); }

HONE_INLINE RobustScaler::Model RobustScaler::fit(const Dataset& data) {
  return detail::fit_scaling(data, [](detail::ColumnValues& values) {
    return std::pair(values.quantile(0.5), values.quantile(0.75) - values.quantile(0.25));
  });
}

HONE_INLINE CppText RobustScaler::cpp() const { return cpp_struct("hone::RobustScaler", *this); }

HONE_INLINE CppText to_cpp(Norm norm) { return fmt::format("hone::Norm::{}", to_string(norm)); }

HONE_INLINE Eigen::MatrixXd Normalizer::Model::transform(const Eigen::MatrixXd& x) const {
  const Eigen::ArrayXd norms = detail::row_norms(*this, x);
  return detail::restore_categories(categorical, x,
                                    detail::map_columns(x, [&](const auto& cells, auto) { return cells / norms; }));
}

HONE_INLINE Columns Normalizer::Model::columns(const Columns& input) { return detail::without_dates(input); }

HONE_INLINE Normalizer::Model Normalizer::fit(const Dataset& data) const {
  return {norm, detail::categorical_flags(data)};
}

HONE_INLINE CppText Normalizer::cpp() const { return cpp_struct("hone::Normalizer", *this); }

HONE_INLINE Eigen::MatrixXd Binarizer::Model::transform(const Eigen::MatrixXd& x) const {
  Eigen::MatrixXd flags = detail::uninitialised(x.rows(), x.cols());
  for (Eigen::Index i = 0; i < x.size(); ++i) flags(i) = is_nan(x(i)) ? x(i) : detail::as_number(x(i) > threshold);
  return detail::restore_categories(categorical, x, std::move(flags));
}

HONE_INLINE Columns Binarizer::Model::columns(const Columns& input) { return detail::without_dates(input); }

HONE_INLINE Binarizer::Model Binarizer::fit(const Dataset& data) const {
  detail::check_setting(true, "Binarizer: threshold", threshold, "finite");
  return {threshold, detail::categorical_flags(data)};
}

HONE_INLINE CppText Binarizer::cpp() const { return cpp_struct("hone::Binarizer", *this); }

}  // namespace hone
