#pragma once

#include <array>
#include <cstddef>
#include <string>
#include <string_view>
#include <vector>

#include <hone/core/on_use.hpp>
#include <hone/linalg/matrix.hpp>
#include <hone/pipeline/column_values.hpp>
#include <hone/pipeline/transformer.hpp>
#include <hone/support/settings.hpp>

namespace hone {

enum class Imputation { mean, median, most_frequent, constant };

constexpr std::string_view to_string(Imputation strategy) {
  return std::array{"mean", "median", "most_frequent", "constant"}[detail::to_size(strategy)];
}

inline CppText to_cpp(Imputation strategy) { return fmt::format("hone::Imputation::{}", to_string(strategy)); }

// Fills missing cells. Categories have no mean or median, so they get their most frequent value instead.
// Nor is a constant one of their codes: under that strategy, being missing is a category of its own.
struct Imputer {
  static constexpr bool keeps_categories = true;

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
      for (std::size_t column = 0; column < input.size(); ++column) {
        std::vector<std::string>& levels = input[column].levels;
        if (!levels.empty() && fills[column] == detail::to_double(levels.size())) levels.emplace_back("missing");
      }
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
      model.fills.push_back(detail::is_categorical(data, column)
                                ? code_for(values, data.columns[detail::to_size(column)])
                                : number_for(values));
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
  double code_for(detail::ColumnValues<>& values, const ColumnInfo& column) const {
    const bool apart = strategy == Imputation::constant && values.has_missing();
    return apart ? detail::to_double(column.levels.size()) : values.most_frequent();
  }

  template <class = OnUse>
  double number_for(detail::ColumnValues<>& values) const {
    if (strategy == Imputation::constant) return constant;
    if (strategy == Imputation::most_frequent) return values.most_frequent();
    return strategy == Imputation::mean ? values.mean() : values.quantile(0.5);
  }
};

}  // namespace hone
