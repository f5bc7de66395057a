#pragma once

#include <algorithm>
#include <cmath>

#include <hone/estimator/estimator.hpp>
#include <hone/linalg/matrix.hpp>
#include <hone/linalg/moments.hpp>
#include <hone/linalg/products.hpp>
#include <hone/pipeline/pca.hpp>
#include <hone/pipeline/principal_axes.hpp>
#include <hone/support/config.hpp>
#include <hone/support/settings.hpp>

namespace hone {
namespace detail {

// The leading axes that the settings ask for. `total` is the sum of all eigenvalues, found or not.
inline Axes kept_axes(const Pca& pca, const Axes& axes, double total) {
  const Eigen::VectorXd& variances = axes.values;
  const Eigen::Index most =
      std::min<Eigen::Index>(variances.size(), pca.components.value_or(static_cast<int>(variances.size())));
  Eigen::Index count = 1;
  for (double found = variances[0];
       count < most && found < pca.variance * total && variances[count] > negligible_share * variances[0]; ++count) {
    found += variances[count];
  }
  return {variances.head(count), axes.vectors.leftCols(count)};
}

// `table` is an expression for the centred data. A wide one is decomposed through xx', the smaller of its Gram
// matrices.
template <class Table>
Axes principal_axes(const Pca& pca, const Table& table) {
  // Iteration pays if both sides of the table are this many times longer than the components and a margin.
  constexpr Eigen::Index ratio = 20;
  constexpr Eigen::Index margin = 5;
  const bool iterates = pca.components && std::min(table.rows(), table.cols()) >= ratio * (*pca.components + margin);
  const bool wide = table.cols() > table.rows();
  if (!iterates && !wide) {
    const Eigen::MatrixXd gram = gram_of(table);
    return kept_axes(pca, all_axes(gram), gram.trace());
  }
  const Eigen::MatrixXd x = evaluated(table);
  const double total = x.squaredNorm();
  if (const auto axes = iterates ? leading_axes(x, *pca.components) : std::nullopt) return kept_axes(pca, *axes, total);
  if (!wide) return kept_axes(pca, all_axes(gram_of(x)), total);
  Axes axes = kept_axes(pca, all_axes(gram_of(x.transpose())), total);
  axes.vectors = product(axes.vectors.transpose(), x).transpose();
  return axes;
}

}  // namespace detail

HONE_INLINE Eigen::MatrixXd Pca::Model::transform(const Eigen::MatrixXd& x) const {
  detail::check_width("Pca", x, means.size());
  detail::check_complete("Pca", x);
  return detail::product(x.rowwise() - means, Eigen::MatrixXd(directions * scales.cwiseInverse().asDiagonal()));
}

HONE_INLINE Eigen::MatrixXd Pca::Model::inverse_transform(const Eigen::MatrixXd& scores) const {
  detail::check_width("Pca", scores, scales.size());
  Eigen::MatrixXd x = detail::product(scores, Eigen::MatrixXd(scales.asDiagonal() * directions.transpose()));
  x.rowwise() += means;
  return x;
}

HONE_INLINE Columns Pca::Model::columns(const Columns& /*input*/) const {
  return detail::numbered_columns("component", scales.size());
}

HONE_ON_USE Pca::Model Pca::fit(const Dataset& data) const {
  detail::check_setting(components.value_or(1) >= 1, "Pca: components", components.value_or(1), "at least 1");
  detail::check_setting(variance > 0 && variance <= 1, "Pca: variance", variance, "above 0 and at most 1");
  detail::require(data.x.size() > 0, "Pca: x is empty");
  detail::check_encoded("Pca", data);
  detail::check_complete("Pca", data.x);

  if (data.weights.size() > 0) detail::check_length("weights", data.weights.size(), data.rows());
  Model model{.means = detail::column_means(data.x, data.weights)};
  Eigen::VectorXd root_weights = Eigen::VectorXd::Ones(data.rows());
  if (data.weights.size() > 0) root_weights = (data.weights.array() / data.weights.mean()).sqrt();

  const detail::Axes axes =
      detail::principal_axes(*this, detail::centred_and_weighted(data.x, model.means, root_weights));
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

HONE_INLINE CppText Pca::cpp() const { return cpp_struct("hone::Pca", *this); }

}  // namespace hone
