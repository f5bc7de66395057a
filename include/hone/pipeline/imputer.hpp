#pragma once

#include <array>
#include <string_view>
#include <vector>

#include <hone/core/on_use.hpp>
#include <hone/core/settings.hpp>
#include <hone/data/matrix.hpp>
#include <hone/pipeline/column_values.hpp>
#include <hone/pipeline/transformer.hpp>

namespace hone {

enum class Imputation { mean, median, most_frequent, constant };

constexpr std::string_view to_string(Imputation strategy) {
  return std::array{"mean", "median", "most_frequent", "constant"}[detail::to_size(strategy)];
}

inline CppText to_cpp(Imputation strategy) { return fmt::format("hone::Imputation::{}", to_string(strategy)); }

// Fills missing cells. Categories have no mean or median, so they get their most frequent value instead.
struct Imputer {
  Imputation strategy = Imputation::mean;
  double constant = 0;
  bool indicators = false;  // adds a column of 0 and 1 for each that had missing cells in training

  struct Model {
    std::vector<double> fills{};
    Rows flagged{};

    Eigen::MatrixXd transform(const Eigen::MatrixXd& x) const {
      detail::check_width("Imputer", x, std::ssize(fills));
      Eigen::MatrixXd filled = detail::uninitialised(x.rows(), x.cols() + std::ssize(flagged));
      double* cell = filled.data();
      for (Eigen::Index column = 0; column < x.cols(); ++column) {
        for (const double value : x.col(column)) *cell++ = is_nan(value) ? fills[detail::to_size(column)] : value;
      }
      for (const Eigen::Index column : flagged) {
        for (const double value : x.col(column)) *cell++ = is_nan(value) ? 1 : 0;
      }
      return filled;
    }

    template <class = OnUse>
    Columns columns(Columns input) const {
      for (const Eigen::Index column : flagged) input.push_back({input[detail::to_size(column)].name + " is missing"});
      return input;
    }
  };

  template <class = OnUse>
  Model fit(const Dataset& data) const {
    detail::check_setting(true, "Imputer: constant", constant, "finite");
    Model model;
    for (Eigen::Index column = 0; column < data.x.cols(); ++column) {
      detail::ColumnValues values(data, column);
      model.fills.push_back(fill_for(values, detail::is_categorical(data, column)));
      if (indicators && values.has_missing()) model.flagged.push_back(column);
    }
    return model;
  }

  template <class = OnUse>
  CppText cpp() const {
    return cpp_struct("hone::Imputer", {{"strategy", strategy}, {"constant", constant}, {"indicators", indicators}});
  }

 private:
  template <class = OnUse>
  double fill_for(detail::ColumnValues<>& values, bool categorical) const {
    if (strategy == Imputation::constant) return constant;
    if (strategy == Imputation::most_frequent || categorical) return values.most_frequent();
    return strategy == Imputation::mean ? values.mean() : values.quantile(0.5);
  }
};

}  // namespace hone
