#pragma once

#include <cmath>
#include <deque>
#include <utility>
#include <vector>

#include <hone/core/on_use.hpp>
#include <hone/estimator/estimator.hpp>
#include <hone/linalg/eigen.hpp>
#include <hone/linalg/matrix.hpp>
#include <hone/linalg/moments.hpp>
#include <hone/models/linear_model.hpp>
#include <hone/support/settings.hpp>

namespace hone {
namespace detail {

// L-BFGS for a smooth, convex `loss(at, gradient)`. True once no slope is above the tolerance, or rounding ends
// progress.
template <class Vector, class Loss>
bool descend(const Loss& loss, Vector& at, double tolerance, int max_iterations) {
  struct Move {
    Vector step;
    Vector change;  // of the gradient
    double curvature;
    double share = 0;
  };
  std::deque<Move> moves;  // the latest first
  Vector gradient;
  Vector next_gradient;
  double value = loss(at, gradient);
  for (int iteration = 0; gradient.cwiseAbs().maxCoeff() > tolerance; ++iteration) {
    if (iteration == max_iterations) return false;
    Vector step = -gradient;
    for (Move& move : moves) {
      move.share = move.step.dot(step) / move.curvature;
      step -= move.share * move.change;
    }
    if (!moves.empty()) step *= moves.front().curvature / moves.front().change.squaredNorm();
    for (auto left = moves.size(); left > 0; --left) {
      const Move& move = moves[left - 1];
      step += (move.share - move.change.dot(step) / move.curvature) * move.step;
    }
    double next = loss(at + step, next_gradient);
    for (int halvings = 0; next >= value + 1e-4 * gradient.dot(step); ++halvings) {
      if (halvings == 40) return true;
      step /= 2;
      next = loss(at + step, next_gradient);
    }
    at += step;
    value = next;
    Vector change = next_gradient - gradient;
    gradient = next_gradient;
    if (const double curvature = step.dot(change); curvature > 0) {
      moves.push_front({std::move(step), std::move(change), curvature});
    }
    if (moves.size() > 10) moves.pop_back();
  }
  return true;
}

// The penalised mean log loss, in units that give every coefficient about the same curvature.
template <class Matrix>
class LogisticLoss {
  using Vector = Later<Eigen::VectorXd, Matrix>;
  using Array = Later<Eigen::ArrayXd, Matrix>;

 public:
  // `places` are those of the rows' labels among so many classes.
  LogisticLoss(const Matrix& x, Vector places, Eigen::Index classes, const Vector& weights, double c)
      : places_(std::move(places)),
        classes_(classes),
        shares_(weights_or_ones(weights, x.rows())),
        means_(column_means(x, weights)),
        x_(evaluated(x.rowwise() - means_)) {
    const double penalty = 1 / (c * shares_.sum());
    shares_ /= shares_.sum();
    units_.resize(x.cols());
    for (Eigen::Index column = 0; column < x.cols(); ++column) {
      units_[column] = 1 / std::sqrt(x_.col(column).cwiseAbs2().dot(shares_) + 4 * penalty);
      x_.col(column) *= units_[column];
    }
    penalties_ = penalty * units_.cwiseAbs2();
  }

  Eigen::Index size() const { return (units_.size() + 1) * free_classes(); }

  double operator()(const Vector& at, Vector& gradient) const {
    const LinearScores<Matrix> now = unpack(at);
    Matrix scores = Matrix::Zero(places_.size(), classes_);
    scores.rightCols(free_classes()).noalias() = x_ * now.coefficients.rightCols(free_classes());
    scores.rowwise() += now.intercepts.transpose();
    Matrix errors = softmax(std::move(scores));
    Array of_truth(places_.size());
    for (Eigen::Index row = 0; row < places_.size(); ++row) of_truth[row] = errors(row, to_index(places_[row]))--;
    errors.array().colwise() *= shares_.array();
    const Matrix pulls = penalties_.asDiagonal() * now.coefficients;
    Matrix slopes(units_.size() + 1, free_classes());
    slopes.topRows(units_.size()) = pulls.rightCols(free_classes());
    slopes.topRows(units_.size()).noalias() += x_.transpose() * errors.rightCols(free_classes());
    slopes.row(units_.size()) = errors.rightCols(free_classes()).colwise().sum();
    gradient = Vector::Map(slopes.data(), slopes.size());
    return pulls.cwiseProduct(now.coefficients).sum() / 2 - (shares_.array() * of_truth.log()).sum();
  }

  LinearScores<Matrix> in_given_units(const Vector& at) const {
    LinearScores<Matrix> scores = unpack(at);
    scores.coefficients.array().colwise() *= units_.array();
    scores.intercepts -= scores.coefficients.transpose() * means_.transpose();
    return scores;
  }

 private:
  // Of two classes, the lower has no coefficients of its own.
  Eigen::Index free_classes() const { return classes_ == 2 ? 1 : classes_; }

  LinearScores<Matrix> unpack(const Vector& at) const {
    Matrix all = Matrix::Zero(units_.size() + 1, classes_);
    all.rightCols(free_classes()) = Matrix::Map(at.data(), all.rows(), free_classes());
    return {all.topRows(units_.size()), all.row(units_.size()).transpose()};
  }

  Vector places_;
  Eigen::Index classes_;
  Vector shares_;  // of the weight, by row
  Later<Eigen::RowVectorXd, Matrix> means_;
  Matrix x_;  // centred, and in those units
  Vector units_;
  Vector penalties_;
};

}  // namespace detail

// Minimises c times the sum of log losses plus half that of the squared coefficients. Multinomial beyond two classes.
struct LogisticRegression {
  static constexpr TaskKind task = TaskKind::classification;
  static constexpr bool takes_categories = false;
  using Model = LogOddsModel<LinearScores<>>;

  double c = 1;
  double tolerance = 1e-6;
  int max_iterations = 1000;

  template <class Matrix = Eigen::MatrixXd>
  LogOddsModel<LinearScores<Matrix>> fit(const Eigen::MatrixXd& x, const Eigen::VectorXd& y,
                                         const Eigen::VectorXd& weights = {}) const {
    detail::check_positive("LogisticRegression", "c", c);
    detail::check_positive("LogisticRegression", "tolerance", tolerance);
    detail::check_at_least("LogisticRegression", "max_iterations", max_iterations, 1);
    detail::check_targets(x.rows(), y, weights);
    detail::check_cells("LogisticRegression", x, detail::Cells::squared);
    std::vector<double> classes = classes_of(detail::as_span(y));
    const detail::LogisticLoss<Matrix> loss(x, detail::class_indices(classes, y), std::ssize(classes), weights, c);
    Eigen::VectorXd at = Eigen::VectorXd::Zero(loss.size());
    const bool converged = detail::descend(loss, at, tolerance, max_iterations);
    LinearScores<Matrix> scores = loss.in_given_units(at);
    scores.converged = converged;
    return {std::move(scores), std::move(classes)};
  }
};

}  // namespace hone
