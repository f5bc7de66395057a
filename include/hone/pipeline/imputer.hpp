// Imputation of missing cells.
#pragma once

#include <array>
#include <string_view>
#include <vector>

#include <hone/estimator/cpp_text.hpp>
#include <hone/pipeline/transformer.hpp>
#include <hone/support/config.hpp>

namespace hone {

enum class Imputation { mean, median, most_frequent, constant };

constexpr std::string_view to_string(Imputation strategy) {
  return std::array{"mean", "median", "most_frequent", "constant"}[detail::to_size(strategy)];
}

CppText to_cpp(Imputation strategy);

// Fills missing cells. Categories have no mean or median, so they get their most frequent value instead.
// Under the constant strategy, their missing cells become a new category.
struct Imputer {
  static constexpr bool keeps_categories = true;

  Imputation strategy = Imputation::mean;
  double constant = 0;
  bool indicators = false;  // adds a column of 0 and 1 for each that had missing cells in training

  struct Model {
    std::vector<double> fills{};  // one for each column
    Rows flagged{};               // the columns that get an indicator

    Eigen::MatrixXd transform(const Eigen::MatrixXd& x) const;
    Columns columns(Columns input) const;
  };

  Model fit(const Dataset& data) const;
  CppText cpp() const;
};

}  // namespace hone

#ifndef HONE_COMPILED
#include <hone/pipeline/imputer_impl.hpp>
#endif
