#pragma once

#include <cstddef>
#include <iterator>

#include <hone/linalg/moments.hpp>
#include <hone/support/config.hpp>

namespace hone::detail {

HONE_INLINE double mean_of(const VectorView& values, const VectorView& weights) {
  Eigen::Index first = 0;
  while (first + 1 < weights.size() && weights[first] == 0) ++first;
  return values[first] + weighted_mean(values.array() - values[first], weights);
}

HONE_INLINE double variance_about(double mean, const VectorView& values, const VectorView& weights) {
  return weighted_mean((values.array() - mean).square(), weights);
}

HONE_INLINE double variance_of(const VectorView& values, const VectorView& weights) {
  return variance_about(mean_of(values, weights), values, weights);
}

HONE_INLINE Eigen::RowVectorXd column_means(const Eigen::MatrixXd& x, const Eigen::VectorXd& weights) {
  Eigen::RowVectorXd means(x.cols());
  for (Eigen::Index column = 0; column < x.cols(); ++column) means[column] = mean_of(x.col(column), weights);
  return means;
}

HONE_INLINE MomentsByClass::MomentsByClass(const Eigen::MatrixXd& x, const Eigen::VectorXd& row_weights,
                                           const std::vector<std::vector<Eigen::Index>>& classes)
    : weights(std::ssize(classes)), means(zeros(x.cols(), weights.size())), variances(means) {
  Eigen::VectorXd gathered(x.rows());
  const auto gather = [&](const double* values, std::size_t k) {
    for (double* next = gathered.data(); const Eigen::Index row : classes[k]) *next++ = values[row];
    return VectorView(gathered.head(std::ssize(classes[k])));
  };
  std::vector<Eigen::VectorXd> weights_by_class(classes.size());
  for (std::size_t k = 0; k < classes.size(); ++k) {
    if (row_weights.size() > 0) weights_by_class[k] = gather(row_weights.data(), k);
    weights[to_index(k)] = row_weights.size() > 0 ? weights_by_class[k].sum() : to_double(classes[k].size());
  }
  for (Eigen::Index column = 0; column < x.cols(); ++column) {
    for (Eigen::Index k = 0; k < weights.size(); ++k) {
      if (weights[k] == 0) continue;
      const VectorView values = gather(&x(0, column), to_size(k));
      means(column, k) = mean_of(values, weights_by_class[to_size(k)]);
      variances(column, k) = variance_about(means(column, k), values, weights_by_class[to_size(k)]);
    }
  }
}

HONE_INLINE double MomentsByClass::variance_within(Eigen::Index column) const {
  return mean_of(Eigen::VectorXd(variances.row(column)), weights);
}

HONE_INLINE double MomentsByClass::variance_between(Eigen::Index column) const {
  return variance_of(Eigen::VectorXd(means.row(column)), weights);
}

}  // namespace hone::detail
