// Weighted means and variances. Empty weights count every row once, and variances divide by the total weight.
#pragma once

#include <vector>

#include <hone/linalg/matrix.hpp>
#include <hone/support/config.hpp>
#include <hone/support/eigen.hpp>
#include <hone/support/numeric.hpp>

namespace hone::detail {

// Any vector or array of doubles. One that is contiguous is not copied.
using VectorView = Eigen::Ref<const Eigen::VectorXd>;

// `values` is an array, or an expression of arrays.
template <class Values, class Weights>
double weighted_mean(const Values& values, const Weights& weights) {
  if (weights.size() == 0) return sum_of(values) / to_double(values.size());
  return sum_of(values * weights.array()) / sum_of(weights.array());
}

// Sums the deviations from the first value with weight, so that the mean of a constant is exact and its variance is 0.
double mean_of(const VectorView& values, const VectorView& weights);

double variance_about(double mean, const VectorView& values, const VectorView& weights);

double variance_of(const VectorView& values, const VectorView& weights);

Eigen::RowVectorXd column_means(const Eigen::MatrixXd& x, const Eigen::VectorXd& weights);

// The expression (x(i, j) - means[j]) * factors[i].
template <class Table, class Means, class Factors>
auto centred_and_weighted(const Table& x, const Means& means, const Factors& factors) {
  return ((x.rowwise() - means).array().colwise() * factors.array()).matrix();
}

// The mean and variance of each column within each class. A class without weight has zeros.
struct MomentsByClass {
  // `classes` lists the rows of each class.
  MomentsByClass(const Eigen::MatrixXd& x, const Eigen::VectorXd& row_weights,
                 const std::vector<std::vector<Eigen::Index>>& classes);

  // By the law of total variance, these two add up to the column's variance.
  double variance_within(Eigen::Index column) const;
  double variance_between(Eigen::Index column) const;

  Eigen::VectorXd weights;  // the total of each class
  Eigen::MatrixXd means;    // a row for each column of x, and a column for each class
  Eigen::MatrixXd variances;
};

}  // namespace hone::detail

#ifndef HONE_COMPILED
#include <hone/linalg/moments_impl.hpp>
#endif
