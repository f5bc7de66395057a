#pragma once

#include <cmath>

#include <hone/linalg/matrix.hpp>
#include <hone/linalg/products.hpp>
#include <hone/models/linear_model.hpp>
#include <hone/support/config.hpp>

namespace hone {

HONE_INLINE Eigen::VectorXd LinearRegressionModel::predict(const Eigen::MatrixXd& x) const {
  detail::check_query("linear model", x, coefficients.size(), detail::Cells::squared);
  Eigen::VectorXd predicted = Eigen::VectorXd::Constant(x.rows(), intercept);
  predicted.noalias() += x * coefficients;
  return predicted;
}

namespace detail {

HONE_INLINE Eigen::VectorXd weights_or_ones(const Eigen::VectorXd& weights, Eigen::Index rows) {
  if (weights.size() > 0) return weights;
  return Eigen::VectorXd::Ones(rows);
}

// Without AVX, Eigen's exponential is slower than the C library's.
inline void exponentiate(Eigen::Ref<Eigen::ArrayXd> values) {
#ifdef __AVX__
  values = values.exp();
#else
  for (double& value : values) value = std::exp(value);
#endif
}

HONE_INLINE Eigen::MatrixXd softmax(Eigen::MatrixXd scores) {
  constexpr double limit = 700;  // exp(±limit) is a normal double
  const auto column = [&](Eigen::Index k) { return scores.col(k).array(); };
  if (scores.cols() == 2) {  // the logistic function, with one exponential for each row
    column(0) = (column(0) - column(1)).max(-limit).min(limit);
    exponentiate(column(0));
    column(1) = (1 + column(0)).inverse();
    column(0) *= column(1);
    return scores;
  }
  Eigen::ArrayXd maxima = column(0);
  Eigen::ArrayXd sums = Eigen::ArrayXd::Zero(scores.rows());
  for (Eigen::Index k = 1; k < scores.cols(); ++k) maxima = maxima.max(column(k));
  for (Eigen::Index k = 0; k < scores.cols(); ++k) {
    column(k) = (column(k) - maxima).max(-limit);
    exponentiate(column(k));
    sums += column(k);
  }
  sums = sums.inverse();
  scores.array().colwise() *= sums;
  return scores;
}

HONE_INLINE Eigen::MatrixXd LinearScores::logits(const Eigen::MatrixXd& x) const {
  check_query("linear model", x, coefficients.rows(), Cells::squared);
  const bool one_sided = coefficients.cols() == 2 && coefficients.col(0).isZero(0);
  Eigen::MatrixXd scores = one_sided ? zeros(x.rows(), 2) : product(x, coefficients);
  if (one_sided) scores.col(1).noalias() += x * coefficients.col(1);
  scores.rowwise() += intercepts.transpose();
  return scores;
}

}  // namespace detail
}  // namespace hone
