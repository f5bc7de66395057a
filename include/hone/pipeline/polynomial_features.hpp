// Products of columns, as features.
#pragma once

#include <vector>

#include <hone/estimator/cpp_text.hpp>
#include <hone/pipeline/transformer.hpp>
#include <hone/support/config.hpp>

namespace hone {

// The columns, then their products up to `degree`, in scikit-learn's order. There is no constant column.
// A column of more than two categories is passed on, and is in no product.
struct PolynomialFeatures {
  static constexpr bool keeps_categories = true;

  int degree = 2;
  bool interactions_only = false;  // leaves out powers
  int max_columns = 100'000;       // more is an error

  // An earlier output column times an input column.
  struct Product {
    Eigen::Index earlier;
    Eigen::Index input;
  };

  struct Model {
    Eigen::Index inputs = 0;
    std::vector<Product> products{};

    Eigen::MatrixXd transform(const Eigen::MatrixXd& x) const;
    Columns columns(Columns named) const;
  };

  Model fit(const Dataset& data) const;
  CppText cpp() const;
};

}  // namespace hone

#ifndef HONE_COMPILED
#include <hone/pipeline/polynomial_features_impl.hpp>
#endif
