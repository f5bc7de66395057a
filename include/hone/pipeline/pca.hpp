#pragma once

#include <algorithm>
#include <cmath>
#include <optional>

#include <hone/core/on_use.hpp>
#include <hone/linalg/matrix.hpp>
#include <hone/linalg/moments.hpp>
#include <hone/linalg/products.hpp>
#include <hone/pipeline/principal_axes.hpp>
#include <hone/pipeline/transformer.hpp>
#include <hone/support/settings.hpp>

namespace hone {

template <class Matrix = Eigen::MatrixXd>  // compiled on use
struct PcaModel {
  Eigen::RowVectorXd means{};
  Matrix directions{};          // a column for each component, whose largest entry is positive
  Eigen::VectorXd variances{};  // descending
  Eigen::VectorXd scales{};     // the deviations if whitened, and otherwise 1

  Matrix transform(const Matrix& x) const {
    detail::check_width("Pca", x, means.size());
    detail::check_complete("Pca", x);
    return detail::product(x.rowwise() - means, Matrix(directions * scales.cwiseInverse().asDiagonal()));
  }

  Matrix inverse_transform(const Matrix& components) const {
    detail::check_width("Pca", components, scales.size());
    Matrix x = detail::product(components, Matrix(scales.asDiagonal() * directions.transpose()));
    x.rowwise() += means;
    return x;
  }

  Columns columns(const Columns& /*input*/) const { return detail::numbered_columns("component", scales.size()); }
};

// Principal components. Those without variance are never kept, unless there are no others.
struct Pca {
  static constexpr bool takes_categories = false;
  using Model = PcaModel<>;

  std::optional<int> components{};  // at most this many
  double variance = 1;              // and no more than explain this share of it
  bool whiten = false;

  template <class Matrix = Eigen::MatrixXd>
  PcaModel<Matrix> fit(const Dataset& data) const {
    detail::check_setting(components.value_or(1) >= 1, "Pca: components", components.value_or(1), "at least 1");
    detail::check_setting(variance > 0 && variance <= 1, "Pca: variance", variance, "above 0 and at most 1");
    detail::require(data.x.size() > 0, "Pca: x is empty");
    detail::check_encoded("Pca", data);
    detail::check_complete("Pca", data.x);
    const Matrix& given = data.x;
    if (data.weights.size() > 0) detail::check_length("weights", data.weights.size(), data.rows());
    PcaModel<Matrix> model{.means = detail::column_means(given, data.weights)};
    Later<Eigen::VectorXd, Matrix> roots = Eigen::VectorXd::Ones(data.rows());
    if (data.weights.size() > 0) roots = (data.weights.array() / data.weights.mean()).sqrt();

    const detail::Axes<Matrix> axes = axes_of<Matrix>(detail::centred_and_weighted(given, model.means, roots));
    const Eigen::Index count = axes.values.size();
    model.variances = axes.values / std::max(1.0, detail::to_double(data.rows() - 1));
    model.directions = axes.vectors;
    model.scales.setOnes(count);
    for (Eigen::Index k = 0; k < count; ++k) {
      auto direction = model.directions.col(k);
      direction.normalize();
      if (direction.maxCoeff() < -direction.minCoeff()) direction *= -1;
      if (whiten && model.variances[k] > 0) model.scales[k] = std::sqrt(model.variances[k]);
    }
    return model;
  }

  template <class = OnUse>
  CppText cpp() const {
    return cpp_struct("hone::Pca", {{"components", components}, {"variance", variance}, {"whiten", whiten}});
  }

 private:
  // Those that are kept. `table` is an expression.
  template <class Matrix, class Table>
  detail::Axes<Matrix> axes_of(const Table& table) const {
    const bool few_of_many = components && std::min(table.rows(), table.cols()) >= 20 * (Eigen::Index{*components} + 5);
    const bool wide = table.cols() > table.rows();
    if (!few_of_many && !wide) {
      const Matrix gram = detail::gram_of<Matrix>(table);
      return kept(detail::all_axes(gram), gram.trace());
    }
    const auto x = detail::evaluated<Matrix>(table);
    const double total = x.squaredNorm();
    if (const auto axes = few_of_many ? detail::leading_axes(x, *components) : std::nullopt) return kept(*axes, total);
    if (!wide) return kept(detail::all_axes(detail::gram_of<Matrix>(x)), total);
    detail::Axes<Matrix> axes = kept(detail::all_axes(detail::gram_of<Matrix>(x.transpose())), total);
    axes.vectors = detail::product(axes.vectors.transpose(), x).transpose();
    return axes;
  }

  template <class Matrix>
  detail::Axes<Matrix> kept(const detail::Axes<Matrix>& axes, double total) const {
    const Eigen::Index count = count_for(axes.values, total);
    return {axes.values.head(count), axes.vectors.leftCols(count)};
  }

  Eigen::Index count_for(const Eigen::VectorXd& variances, double total) const {
    const Eigen::Index most =
        std::min<Eigen::Index>(variances.size(), components.value_or(static_cast<int>(variances.size())));
    const double wanted = variance * total;
    Eigen::Index count = 1;
    for (double found = variances[0]; count < most && found < wanted && variances[count] > 1e-14 * variances[0];
         ++count) {
      found += variances[count];
    }
    return count;
  }
};

}  // namespace hone
