#pragma once

#include <iterator>

#include <hone/linalg/matrix.hpp>
#include <hone/pipeline/polynomial_features.hpp>
#include <hone/support/config.hpp>
#include <hone/support/settings.hpp>

namespace hone {

HONE_INLINE Eigen::MatrixXd PolynomialFeatures::Model::transform(const Eigen::MatrixXd& x) const {
  detail::check_width("PolynomialFeatures", x, inputs);
  Eigen::MatrixXd all = detail::uninitialised(x.rows(), inputs + std::ssize(products));
  all.leftCols(inputs) = x;
  for (Eigen::Index column = inputs; const auto& [earlier, input] : products) {
    all.col(column++) = all.col(earlier).cwiseProduct(x.col(input));
  }
  return all;
}

HONE_INLINE Columns PolynomialFeatures::Model::columns(Columns named) const {
  for (const auto& [earlier, input] : products)
    named.push_back({named[detail::to_size(earlier)].name + '*' + named[detail::to_size(input)].name});
  return named;
}

HONE_INLINE PolynomialFeatures::Model PolynomialFeatures::fit(const Dataset& data) const {
  detail::check_setting(degree >= 1, "PolynomialFeatures: degree", degree, "at least 1");
  Model model{data.x.cols()};
  const auto width = [&] { return model.inputs + std::ssize(model.products); };
  Eigen::Index begin = 0;
  for (int power = 1; power < degree && begin < width(); ++power) {
    for (const Eigen::Index end = width(); begin < end; ++begin) {
      if (detail::needs_encoding(data, begin)) continue;
      const Eigen::Index last =
          begin < model.inputs ? begin : model.products[detail::to_size(begin - model.inputs)].input;
      for (Eigen::Index input = last + (interactions_only ? 1 : 0); input < model.inputs; ++input) {
        if (detail::needs_encoding(data, input)) continue;
        detail::require(width() < max_columns,
                        "PolynomialFeatures: degree {} of {} columns gives more than max_columns, which is {}", degree,
                        model.inputs, max_columns);
        model.products.push_back({begin, input});
      }
    }
  }
  return model;
}

HONE_INLINE CppText PolynomialFeatures::cpp() const { return cpp_struct("hone::PolynomialFeatures", *this); }

}  // namespace hone
