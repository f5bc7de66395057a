// What the linear models and naive Bayes share: least squares, the softmax, and the fitted models.
#pragma once

#include <cmath>
#include <utility>
#include <vector>

#include <hone/core/on_use.hpp>
#include <hone/data/classes.hpp>
#include <hone/data/dataset.hpp>
#include <hone/linalg/eigen.hpp>
#include <hone/linalg/matrix.hpp>
#include <hone/linalg/moments.hpp>
#include <hone/linalg/pack.hpp>
#include <hone/linalg/products.hpp>
#include <hone/models/checks.hpp>

namespace hone {
namespace detail {

inline Eigen::VectorXd weights_or_ones(const Eigen::VectorXd& weights, Eigen::Index rows) {
  if (weights.size() > 0) return weights;
  return Eigen::VectorXd::Ones(rows);
}

// Weighted least squares with an intercept, restated as plain least squares without one.
template <class Matrix = Eigen::MatrixXd>
struct LeastSquares {
  using Vector = Later<Eigen::VectorXd, Matrix>;

  LeastSquares(const char* model, const Matrix& x, const Vector& targets, const Vector& weights) {
    check_targets(x.rows(), targets, weights);
    check_cells(model, x, Cells::squared);
    roots = weights_or_ones(weights, x.rows());
    total_weight = roots.sum();
    if (weights.size() > 0) roots = roots.cwiseSqrt();
    means = column_means(x, weights);
    y_mean = mean_of(targets, weights);
    y = (targets.array() - y_mean) * roots.array();
  }

  // The restated x, as an expression.
  auto design(const Matrix& x) const { return centred_and_weighted(x, means, roots); }

  Vector roots;  // of the weights
  Vector y;
  Later<Eigen::RowVectorXd, Matrix> means;
  double y_mean = 0;
  double total_weight = 0;
};

// With only two lanes, Eigen's exponential is slower than the C library's.
template <class Values>
auto exponentials(const Values& values) {
  if constexpr (Pack<typename Values::Scalar>::size > 2) {
    return values.exp();
  } else {
    return values.unaryExpr([](double value) { return std::exp(value); });
  }
}

// Turns each row of logarithms into shares that sum to 1.
template <class Matrix>
Matrix softmax(Matrix scores) {
  using Array = Later<Eigen::ArrayXd, Matrix>;
  constexpr double limit = 700;  // within what the exponential takes
  const auto column = [&](Eigen::Index k) { return scores.col(k).array(); };
  if (scores.cols() == 2) {  // one exponential will do
    column(0) = (column(0) - column(1)).max(-limit).min(limit);
    column(0) = exponentials(column(0));
    column(1) = (1 + column(0)).inverse();
    column(0) *= column(1);
    return scores;
  }
  Array tops = column(0);
  Array sums = Array::Zero(scores.rows());
  for (Eigen::Index k = 1; k < scores.cols(); ++k) tops = tops.max(column(k));
  for (Eigen::Index k = 0; k < scores.cols(); ++k) {
    column(k) = (column(k) - tops).max(-limit);
    column(k) = exponentials(column(k));
    sums += column(k);
  }
  sums = sums.inverse();
  scores.array().colwise() *= sums;
  return scores;
}

}  // namespace detail

template <class Matrix = Eigen::MatrixXd>  // compiled on use
struct LinearRegressionModel {
  Eigen::VectorXd coefficients{};
  double intercept = 0;
  bool converged = true;
  Dataset layout{};  // the names and codes that it was fitted on

  Eigen::VectorXd predict(const Matrix& x) const {
    detail::check_query("linear model", x, coefficients.size(), detail::Cells::squared);
    Later<Eigen::VectorXd, Matrix> predicted = Eigen::VectorXd::Constant(x.rows(), intercept);
    predicted.noalias() += x * coefficients;
    return predicted;
  }
};

// The face of a classifier whose `log_odds(x)` are log probabilities, up to a constant in each row.
template <class Scores>
class LogOddsModel : public Scores {
 public:
  LogOddsModel(Scores scores, std::vector<double> classes) : Scores(std::move(scores)), classes_(std::move(classes)) {}

  Eigen::VectorXd predict(const Eigen::MatrixXd& x) const {
    return detail::likeliest_classes(this->log_odds(x), classes_);
  }
  Eigen::MatrixXd probabilities(const Eigen::MatrixXd& x) const { return detail::softmax(this->log_odds(x)); }
  const std::vector<double>& classes() const { return classes_; }

  Dataset layout{};  // the names and codes that it was fitted on

 private:
  std::vector<double> classes_;
};

template <class Matrix = Eigen::MatrixXd>
struct LinearScores {
  Matrix coefficients{};  // a column for each class
  Eigen::VectorXd intercepts{};
  bool converged = true;

  Matrix log_odds(const Matrix& x) const {
    detail::check_query("linear model", x, coefficients.rows(), detail::Cells::squared);
    const bool one_sided = coefficients.cols() == 2 && coefficients.col(0).isZero(0);
    Matrix scores = one_sided ? detail::zeros(x.rows(), 2) : detail::product(x, coefficients);
    if (one_sided) scores.col(1).noalias() += x * coefficients.col(1);
    scores.rowwise() += intercepts.transpose();
    return scores;
  }
};

}  // namespace hone
