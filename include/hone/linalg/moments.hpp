// Weighted means and variances. Empty weights count every row once.
#pragma once

#include <cstddef>
#include <vector>

#include <hone/core/on_use.hpp>
#include <hone/data/dataset.hpp>
#include <hone/linalg/eigen.hpp>
#include <hone/linalg/matrix.hpp>

namespace hone::detail {

template <class Values, class Weights>
double weighted_mean(const Values& values, const Weights& weights) {
  if (weights.size() == 0) return sum_of(values) / to_double(values.size());
  return sum_of(values * weights.array()) / sum_of(weights.array());
}

// Measured from one of the values that count, so that a constant column has no variance at all.
template <class Values, class Weights>
double mean_of(const Values& values, const Weights& weights) {
  Eigen::Index first = 0;
  while (first + 1 < weights.size() && weights[first] == 0) ++first;
  return values(first) + weighted_mean(values.array() - values(first), weights);
}

template <class Values, class Weights>
double variance_about(double mean, const Values& values, const Weights& weights) {
  return weighted_mean((values.array() - mean).square(), weights);
}

template <class Values, class Weights>
double variance_of(const Values& values, const Weights& weights) {
  return variance_about(mean_of(values, weights), values, weights);
}

template <class Matrix>
Later<Eigen::RowVectorXd, Matrix> column_means(const Matrix& x, const Eigen::VectorXd& weights) {
  Later<Eigen::RowVectorXd, Matrix> means(x.cols());
  for (Eigen::Index column = 0; column < x.cols(); ++column) means[column] = mean_of(x.col(column), weights);
  return means;
}

// An expression: x less the means of its columns, times a factor for each row.
template <class Matrix, class Means, class Factors>
auto centred_and_weighted(const Matrix& x, const Means& means, const Factors& factors) {
  return ((x.rowwise() - means).array().colwise() * factors.array()).matrix();
}

// Of each column within each class. A class without weight has zeros.
template <class Matrix = Eigen::MatrixXd>
struct ClassMoments {
  using Vector = Later<Eigen::VectorXd, Matrix>;

  ClassMoments(const Matrix& x, const Vector& row_weights, const std::vector<Rows>& classes)
      : weights(std::ssize(classes)), means(Matrix::Zero(x.cols(), weights.size())), variances(means) {
    std::vector<Vector> weights_by_class;
    for (Eigen::Index k = 0; const Rows& rows : classes) {
      weights_by_class.push_back(take_rows(row_weights, rows));
      weights[k++] = row_weights.size() == 0 ? to_double(rows.size()) : weights_by_class.back().sum();
    }
    Vector gathered(x.rows());
    for (Eigen::Index column = 0; column < x.cols(); ++column) {
      const double* const values = &x(0, column);
      for (Eigen::Index k = 0; k < weights.size(); ++k) {
        if (weights[k] == 0) continue;
        const Rows& rows = classes[to_size(k)];
        for (double* next = gathered.data(); const Eigen::Index row : rows) *next++ = values[row];
        const auto of_class = gathered.head(std::ssize(rows));
        means(column, k) = mean_of(of_class, weights_by_class[to_size(k)]);
        variances(column, k) = variance_about(means(column, k), of_class, weights_by_class[to_size(k)]);
      }
    }
  }

  // The two parts of a column's variance.
  double variance_within(Eigen::Index column) const {
    return weighted_mean(variances.row(column).transpose().array(), weights);
  }
  double variance_between(Eigen::Index column) const { return variance_of(means.row(column).transpose(), weights); }

  Vector weights;
  Matrix means;  // a column for each class
  Matrix variances;
};

}  // namespace hone::detail
