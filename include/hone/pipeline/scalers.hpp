// Steps that change each cell and keep the shape. Missing cells stay missing, and categorical columns as they are.
#pragma once

#include <algorithm>
#include <array>
#include <cmath>
#include <string_view>
#include <utility>
#include <vector>

#include <hone/core/on_use.hpp>
#include <hone/linalg/matrix.hpp>
#include <hone/pipeline/column_values.hpp>
#include <hone/pipeline/transformer.hpp>
#include <hone/support/settings.hpp>

namespace hone {
namespace detail {

// `change(cells, column)` for each column. Arithmetic keeps missing cells missing by itself.
template <class Matrix, class Change>
Matrix map_columns(const Matrix& x, const Change& change) {
  auto changed = uninitialised<Matrix>(x.rows(), x.cols());
  for (Eigen::Index column = 0; column < x.cols(); ++column)
    changed.col(column) = change(x.col(column).array(), to_size(column));
  return changed;
}

// The output has the names and kinds of the input.
struct KeepsColumns {
  static Columns columns(const Columns& input) { return input; }
};

// The categorical columns of the training data, for a step that learns nothing else.
class CategoricalColumns {
 public:
  CategoricalColumns() = default;
  explicit CategoricalColumns(const Dataset& data) {
    for (Eigen::Index column = 0; column < data.x.cols(); ++column) flags_.push_back(is_categorical(data, column));
  }

  bool contains(Eigen::Index column) const { return column < std::ssize(flags_) && flags_[to_size(column)]; }

  // `changed`, with the codes of `x` put back.
  Eigen::MatrixXd restore(const Eigen::MatrixXd& x, Eigen::MatrixXd changed) const {
    for (Eigen::Index column = 0; column < x.cols(); ++column) {
      if (contains(column)) std::copy_n(x.data() + column * x.rows(), x.rows(), changed.data() + column * x.rows());
    }
    return changed;
  }

 private:
  std::vector<bool> flags_;
};

}  // namespace detail

// (x - centre) / scale, column by column.
struct Scaling : detail::KeepsColumns {
  std::vector<double> centres;
  std::vector<double> scales;

  // `measure` gives a column's centre and scale. A scale of 0 becomes 1.
  template <class Measure>
  Scaling(const Dataset& data, const Measure& measure) {
    for (Eigen::Index column = 0; column < data.x.cols(); ++column) {
      detail::ColumnValues values(data, column);
      const auto [centre, scale] = detail::is_categorical(data, column) ? std::pair(0.0, 1.0) : measure(values);
      detail::require(is_finite(centre) && is_finite(scale), "column {} is too large to scale", column);
      centres.push_back(centre);
      scales.push_back(scale > 0 ? scale : 1);
    }
  }

  template <class = OnUse>
  Eigen::MatrixXd transform(const Eigen::MatrixXd& x) const {
    detail::check_width("scaler", x, std::ssize(scales));
    return detail::map_columns(
        x, [&](const auto& cells, auto column) { return (cells - centres[column]) / scales[column]; });
  }

  template <class = OnUse>
  Eigen::MatrixXd inverse_transform(const Eigen::MatrixXd& x) const {
    detail::check_width("scaler", x, std::ssize(scales));
    return detail::map_columns(
        x, [&](const auto& cells, auto column) { return cells * scales[column] + centres[column]; });
  }
};

// To mean 0 and deviation 1.
struct StandardScaler {
  static constexpr bool keeps_categories = true;
  using Model = Scaling;

  template <class = OnUse>
  static Model fit(const Dataset& data) {
    return {data, [](const auto& values) { return std::pair(values.mean(), std::sqrt(values.variance())); }};
  }
  template <class = OnUse>
  static CppText cpp() {
    return cpp_struct("hone::StandardScaler");
  }
};

// To the range from 0 to 1.
struct MinMaxScaler {
  static constexpr bool keeps_categories = true;
  using Model = Scaling;

  template <class = OnUse>
  static Model fit(const Dataset& data) {
    return {data, [](const auto& values) { return std::pair(values.min(), values.max() - values.min()); }};
  }
  template <class = OnUse>
  static CppText cpp() {
    return cpp_struct("hone::MinMaxScaler");
  }
};

// To a largest magnitude of 1, so that 0 stays 0.
struct MaxAbsScaler {
  static constexpr bool keeps_categories = true;
  using Model = Scaling;

  template <class = OnUse>
  static Model fit(const Dataset& data) {
    return {data, [](const auto& values) { return std::pair(0.0, std::max(-values.min(), values.max())); }};
  }
  template <class = OnUse>
  static CppText cpp() {
    return cpp_struct("hone::MaxAbsScaler");
  }
};

// To median 0 and an interquartile range of 1.
struct RobustScaler {
  static constexpr bool keeps_categories = true;
  using Model = Scaling;

  template <class = OnUse>
  static Model fit(const Dataset& data) {
    return {data, [](auto& values) {
              return std::pair(values.quantile(0.5), values.quantile(0.75) - values.quantile(0.25));
            }};
  }
  template <class = OnUse>
  static CppText cpp() {
    return cpp_struct("hone::RobustScaler");
  }
};

enum class Norm { l1, l2, max };

constexpr std::string_view to_string(Norm norm) { return std::array{"l1", "l2", "max"}[detail::to_size(norm)]; }
inline CppText to_cpp(Norm norm) { return fmt::format("hone::Norm::{}", to_string(norm)); }

// Gives the numbers of each row a norm of 1, unless they are all 0.
struct Normalizer {
  static constexpr bool keeps_categories = true;

  Norm norm = Norm::l2;

  struct Model : detail::KeepsColumns {
    Norm norm;
    detail::CategoricalColumns categorical{};

    template <class Array = Eigen::ArrayXd>  // compiled on use
    Eigen::MatrixXd transform(const Eigen::MatrixXd& x) const {
      Array sizes = Array::Zero(x.rows());
      Array magnitudes = sizes;  // their sums show which rows have missing cells or extreme ones
      for (Eigen::Index column = 0; column < x.cols(); ++column) {
        if (categorical.contains(column)) continue;
        const auto cells = Array::Map(x.data() + column * x.rows(), x.rows());
        magnitudes += cells.abs();
        if (norm == Norm::l2) sizes += cells.square();
        if (norm == Norm::max) sizes = sizes.max(cells.abs());
      }
      if (norm == Norm::l2) sizes = sizes.sqrt();
      if (norm == Norm::l1) sizes = magnitudes;
      for (Eigen::Index row = 0; row < x.rows(); ++row) {
        const bool plain = is_finite(magnitudes[row]) && magnitudes[row] > 1e-100 && magnitudes[row] < 1e100;
        if (!plain) sizes[row] = careful_size(x, row);
      }
      return categorical.restore(x, detail::map_columns(x, [&](const auto& cells, auto) { return cells / sizes; }));
    }

   private:
    // 1 for a row of zeros.
    double careful_size(const Eigen::MatrixXd& x, Eigen::Index row) const {
      double size = 0;
      for (Eigen::Index column = 0; column < x.cols(); ++column) {
        if (!is_nan(x(row, column)) && !categorical.contains(column)) size = grown(size, std::abs(x(row, column)));
      }
      return size > 0 ? size : 1;
    }

    double grown(double size, double part) const {
      if (norm == Norm::l2) return std::hypot(size, part);
      return norm == Norm::l1 ? size + part : std::max(size, part);
    }
  };

  Model fit(const Dataset& data) const { return {{}, norm, detail::CategoricalColumns(data)}; }
  template <class = OnUse>
  CppText cpp() const {
    return cpp_struct("hone::Normalizer", {{"norm", norm}});
  }
};

// 1 above the threshold, and otherwise 0.
struct Binarizer {
  static constexpr bool keeps_categories = true;

  double threshold = 0;

  struct Model : detail::KeepsColumns {
    double threshold;
    detail::CategoricalColumns categorical{};

    Eigen::MatrixXd transform(const Eigen::MatrixXd& x) const {
      Eigen::MatrixXd flags = detail::uninitialised(x.rows(), x.cols());
      for (Eigen::Index i = 0; i < x.size(); ++i) flags(i) = is_nan(x(i)) ? x(i) : detail::as_number(x(i) > threshold);
      return categorical.restore(x, std::move(flags));
    }
  };

  Model fit(const Dataset& data) const {
    detail::check_setting(true, "Binarizer: threshold", threshold, "finite");
    return {{}, threshold, detail::CategoricalColumns(data)};
  }
  template <class = OnUse>
  CppText cpp() const {
    return cpp_struct("hone::Binarizer", {{"threshold", threshold}});
  }
};

}  // namespace hone
