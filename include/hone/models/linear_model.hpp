// What the linear models and naive Bayes share: moments of columns, and the fitted models.
#pragma once

#include <utility>
#include <vector>

#include <hone/core/eigen.hpp>
#include <hone/core/on_use.hpp>
#include <hone/data/classes.hpp>
#include <hone/data/dataset.hpp>
#include <hone/models/checks.hpp>

namespace hone {
namespace detail {

inline Eigen::VectorXd weights_or_ones(const Eigen::VectorXd& weights, Eigen::Index rows) {
  if (weights.size() > 0) return weights;
  return Eigen::VectorXd::Ones(rows);
}

// The columns less their weighted means. A constant column becomes exactly 0.
template <class Matrix = Eigen::MatrixXd>
struct Centred {
  Centred(const Matrix& given, const Eigen::VectorXd& weights) : x(given.rowwise() - given.row(0)) {
    means = x.transpose() * weights / weights.sum();
    x.rowwise() -= means.transpose();
    means += given.row(0).transpose();
  }

  Matrix x;
  Eigen::VectorXd means;
};

// Weighted least squares with an intercept, restated as plain least squares without one.
template <class Matrix = Eigen::MatrixXd>
struct LeastSquares {
  using Vector = Later<Eigen::VectorXd, Matrix>;

  LeastSquares(const char* model, const Matrix& given, const Vector& targets, const Vector& weights) {
    check_targets(given.rows(), targets, weights);
    check_cells(model, given, Cells::squared);
    const Vector w = weights_or_ones(weights, given.rows());
    Centred<Matrix> centred(given, w);
    total_weight = w.sum();
    y_mean = targets.dot(w) / total_weight;
    means = std::move(centred.means);
    x = std::move(centred.x);
    x.array().colwise() *= w.array().sqrt();
    y = (targets.array() - y_mean) * w.array().sqrt();
  }

  Matrix x;
  Vector y;
  Vector means;
  double y_mean = 0;
  double total_weight = 0;
};

// Turns each row of logarithms into shares that sum to 1.
template <class Matrix>
Matrix softmax(Matrix scores) {
  Later<Eigen::VectorXd, Matrix> by_row = scores.rowwise().maxCoeff();
  scores.colwise() -= by_row;
  scores = scores.array().max(-700.0).exp();
  by_row = scores.rowwise().sum();
  scores.array().colwise() /= by_row.array();
  return scores;
}

// A column for each class, with each row's weight in the column of its own.
inline Eigen::MatrixXd class_weights(const std::vector<double>& classes, const Eigen::VectorXd& y,
                                     const Eigen::VectorXd& weights) {
  Eigen::MatrixXd marks = Eigen::MatrixXd::Zero(y.size(), std::ssize(classes));
  for (Eigen::Index row = 0; row < y.size(); ++row) {
    marks(row, to_index(class_index(classes, y[row]))) = weight_of(weights, row);
  }
  return marks;
}

}  // namespace detail

template <class Matrix = Eigen::MatrixXd>  // compiled on use
struct LinearRegressionModel {
  Eigen::VectorXd coefficients{};
  double intercept = 0;
  bool converged = true;

  Eigen::VectorXd predict(const Matrix& x) const {
    detail::check_query("linear model", x, coefficients.size(), detail::Cells::squared);
    return (x * coefficients).array() + intercept;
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
    Matrix scores = x * coefficients;
    scores.rowwise() += intercepts.transpose();
    return scores;
  }
};

}  // namespace hone
