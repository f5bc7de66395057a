#pragma once

#include <cstddef>
#include <vector>

#include <hone/core/on_use.hpp>
#include <hone/linalg/matrix.hpp>
#include <hone/pipeline/transformer.hpp>
#include <hone/support/settings.hpp>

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

    template <class = OnUse>
    Eigen::MatrixXd transform(const Eigen::MatrixXd& x) const {
      detail::check_width("PolynomialFeatures", x, inputs);
      Eigen::MatrixXd all = detail::uninitialised(x.rows(), inputs + std::ssize(products));
      all.leftCols(inputs) = x;
      for (Eigen::Index column = inputs; const auto& [earlier, input] : products) {
        all.col(column++) = all.col(earlier).cwiseProduct(x.col(input));
      }
      return all;
    }

    template <class = OnUse>
    Columns columns(Columns named) const {
      for (const auto& [earlier, input] : products)
        named.push_back({named[detail::to_size(earlier)].name + '*' + named[detail::to_size(input)].name});
      return named;
    }
  };

  template <class = OnUse>
  Model fit(const Dataset& data) const {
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
                          "PolynomialFeatures: degree {} of {} columns gives more than max_columns, which is {}",
                          degree, model.inputs, max_columns);
          model.products.push_back({begin, input});
        }
      }
    }
    return model;
  }

  template <class = OnUse>
  CppText cpp() const {
    return cpp_struct("hone::PolynomialFeatures",
                      {{"degree", degree}, {"interactions_only", interactions_only}, {"max_columns", max_columns}});
  }
};

}  // namespace hone
