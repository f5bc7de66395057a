// The fitted models of the linear estimators and of naive Bayes.
#pragma once

#include <cmath>
#include <utility>
#include <vector>

#include <hone/data/classes.hpp>
#include <hone/data/dataset.hpp>
#include <hone/linalg/eigen.hpp>
#include <hone/linalg/matrix.hpp>
#include <hone/linalg/products.hpp>
#include <hone/models/checks.hpp>

namespace hone {

// What Ridge and ElasticNet fit.
struct LinearRegressionModel {
  Eigen::VectorXd coefficients{};
  double intercept = 0;
  bool converged = true;
  Dataset layout{};  // the column names and category codes of the training data

  Eigen::VectorXd predict(const Eigen::MatrixXd& x) const {
    detail::check_query("linear model", x, coefficients.size(), detail::Cells::squared);
    Eigen::VectorXd predicted = Eigen::VectorXd::Constant(x.rows(), intercept);
    predicted.noalias() += x * coefficients;
    return predicted;
  }
};

namespace detail {

inline Eigen::VectorXd weights_or_ones(const Eigen::VectorXd& weights, Eigen::Index rows) {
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

// exp(s) / sum(exp(s)), for each row s.
inline Eigen::MatrixXd softmax(Eigen::MatrixXd scores) {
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

// A fitted classifier. `Scores::logits(x)` gives the log probability of each class, up to a constant in each row.
template <class Scores>
class SoftmaxModel : public Scores {
 public:
  SoftmaxModel(Scores scores, std::vector<double> classes) : Scores(std::move(scores)), classes_(std::move(classes)) {}

  Eigen::VectorXd predict(const Eigen::MatrixXd& x) const { return likeliest_classes(this->logits(x), classes_); }
  Eigen::MatrixXd probabilities(const Eigen::MatrixXd& x) const { return softmax(this->logits(x)); }
  const std::vector<double>& classes() const { return classes_; }

  Dataset layout{};  // the column names and category codes of the training data

 private:
  std::vector<double> classes_;
};

// Logits that are linear in x.
struct LinearScores {
  Eigen::MatrixXd coefficients{};  // a column for each class
  Eigen::VectorXd intercepts{};
  bool converged = true;

  Eigen::MatrixXd logits(const Eigen::MatrixXd& x) const {
    check_query("linear model", x, coefficients.rows(), Cells::squared);
    const bool one_sided = coefficients.cols() == 2 && coefficients.col(0).isZero(0);
    Eigen::MatrixXd scores = one_sided ? zeros(x.rows(), 2) : product(x, coefficients);
    if (one_sided) scores.col(1).noalias() += x * coefficients.col(1);
    scores.rowwise() += intercepts.transpose();
    return scores;
  }
};

}  // namespace detail
}  // namespace hone
