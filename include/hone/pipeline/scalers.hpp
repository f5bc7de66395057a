// Steps that change each cell and keep the shape. Missing cells stay missing.
#pragma once

#include <algorithm>
#include <array>
#include <cmath>
#include <string_view>
#include <utility>
#include <vector>

#include <hone/core/on_use.hpp>
#include <hone/core/settings.hpp>
#include <hone/pipeline/column_values.hpp>
#include <hone/pipeline/transformer.hpp>

namespace hone {
namespace detail {

// `change(value, row, column)` for each cell that is not missing.
template <class Change>
Eigen::MatrixXd map_cells(Eigen::MatrixXd x, const Change& change) {
  for (Eigen::Index column = 0; column < x.cols(); ++column) {
    for (Eigen::Index row = 0; row < x.rows(); ++row) {
      if (!is_nan(x(row, column))) x(row, column) = change(x(row, column), to_size(row), to_size(column));
    }
  }
  return x;
}

// The output has the input's names, but no longer its category codes.
struct KeepsNames {
  template <class = OnUse>
  static Columns columns(const Columns& input) {
    Columns output;
    for (const ColumnInfo& column : input) output.push_back({column.name});
    return output;
  }
};

}  // namespace detail

// (x - centre) / scale, column by column.
struct Scaling : detail::KeepsNames {
  std::vector<double> centres;
  std::vector<double> scales;

  // `measure` gives a column's centre and scale. A scale of 0 becomes 1.
  template <class Measure>
  Scaling(const Dataset& data, const Measure& measure) {
    for (Eigen::Index column = 0; column < data.x.cols(); ++column) {
      detail::ColumnValues values(data, column);
      const auto [centre, scale] = measure(values);
      detail::require(is_finite(centre) && is_finite(scale), "column {} is too large to scale", column);
      centres.push_back(centre);
      scales.push_back(scale > 0 ? scale : 1);
    }
  }

  Eigen::MatrixXd transform(const Eigen::MatrixXd& x) const {
    detail::check_width("scaler", x, std::ssize(scales));
    return detail::map_cells(
        x, [&](double value, auto, auto column) { return (value - centres[column]) / scales[column]; });
  }

  Eigen::MatrixXd inverse_transform(const Eigen::MatrixXd& x) const {
    detail::check_width("scaler", x, std::ssize(scales));
    return detail::map_cells(x,
                             [&](double value, auto, auto column) { return value * scales[column] + centres[column]; });
  }
};

// To mean 0 and deviation 1.
struct StandardScaler {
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

// Gives each row a norm of 1, unless it is all 0.
struct Normalizer {
  Norm norm = Norm::l2;

  struct Model : detail::KeepsNames {
    Norm norm;

    Eigen::MatrixXd transform(const Eigen::MatrixXd& x) const {
      std::vector<double> sizes(detail::to_size(x.rows()));
      for (Eigen::Index column = 0; column < x.cols(); ++column) {
        for (auto size = sizes.begin(); const double value : x.col(column)) {
          if (!is_nan(value)) *size = grown(*size, std::abs(value));
          ++size;
        }
      }
      return detail::map_cells(x,
                               [&](double value, auto row, auto) { return sizes[row] > 0 ? value / sizes[row] : 0; });
    }

   private:
    double grown(double size, double part) const {
      if (norm == Norm::l2) return std::hypot(size, part);
      return norm == Norm::l1 ? size + part : std::max(size, part);
    }
  };

  Model fit(const Dataset& /*data*/) const { return {{}, norm}; }
  template <class = OnUse>
  CppText cpp() const {
    return cpp_struct("hone::Normalizer", {{"norm", norm}});
  }
};

// 1 above the threshold, and otherwise 0.
struct Binarizer {
  double threshold = 0;

  struct Model : detail::KeepsNames {
    double threshold;

    Eigen::MatrixXd transform(const Eigen::MatrixXd& x) const {
      return detail::map_cells(x, [&](double value, auto, auto) { return value > threshold ? 1.0 : 0.0; });
    }
  };

  Model fit(const Dataset& /*data*/) const {
    detail::check_setting(true, "Binarizer: threshold", threshold, "finite");
    return {{}, threshold};
  }
  template <class = OnUse>
  CppText cpp() const {
    return cpp_struct("hone::Binarizer", {{"threshold", threshold}});
  }
};

}  // namespace hone
