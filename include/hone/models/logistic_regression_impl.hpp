#pragma once

#include <cmath>
#include <iterator>
#include <utility>
#include <vector>

#include <hone/linalg/matrix.hpp>
#include <hone/linalg/moments.hpp>
#include <hone/models/checks.hpp>
#include <hone/models/lbfgs.hpp>
#include <hone/models/logistic_regression.hpp>
#include <hone/support/config.hpp>
#include <hone/support/settings.hpp>

namespace hone {
namespace detail {

// The penalised mean log loss. The columns are centred and scaled so that the Hessian has a nearly constant diagonal.
template <class... OnUse>
class LogisticLoss {
 public:
  // `labels` are the rows' class indices, from 0 to `classes` - 1.
  LogisticLoss(const Eigen::MatrixXd& x, Eigen::VectorXd labels, Eigen::Index classes, const Eigen::VectorXd& weights,
               double c)
      : labels_(std::move(labels)),
        classes_(classes),
        shares_(weights_or_ones(weights, x.rows())),
        means_(column_means(x, weights)),
        x_(evaluated(x.rowwise() - means_)) {
    const double penalty = 1 / (c * shares_.sum());
    shares_ /= shares_.sum();
    scales_.resize(x.cols());
    for (Eigen::Index column = 0; column < x.cols(); ++column) {
      scales_[column] = 1 / std::sqrt(x_.col(column).cwiseAbs2().dot(shares_) + 4 * penalty);
      x_.col(column) *= scales_[column];
    }
    penalties_ = penalty * scales_.cwiseAbs2();
  }

  Eigen::Index size() const { return (scales_.size() + 1) * free_classes(); }

  double operator()(const Eigen::VectorXd& at, Eigen::VectorXd& gradient) const {
    const LinearScores now = unpack(at);
    Eigen::MatrixXd scores = Eigen::MatrixXd::Zero(labels_.size(), classes_);
    scores.rightCols(free_classes()).noalias() = x_ * now.coefficients.rightCols(free_classes());
    scores.rowwise() += now.intercepts.transpose();
    Eigen::MatrixXd errors = softmax(std::move(scores));
    Eigen::ArrayXd true_class_probabilities(labels_.size());
    for (Eigen::Index row = 0; row < labels_.size(); ++row)
      true_class_probabilities[row] = errors(row, to_index(labels_[row]))--;
    errors.array().colwise() *= shares_.array();
    const Eigen::MatrixXd penalty_gradient = penalties_.asDiagonal() * now.coefficients;
    Eigen::MatrixXd slopes(scales_.size() + 1, free_classes());
    slopes.topRows(scales_.size()) = penalty_gradient.rightCols(free_classes());
    slopes.topRows(scales_.size()).noalias() += x_.transpose() * errors.rightCols(free_classes());
    slopes.row(scales_.size()) = errors.rightCols(free_classes()).colwise().sum();
    gradient = Eigen::VectorXd::Map(slopes.data(), slopes.size());
    return penalty_gradient.cwiseProduct(now.coefficients).sum() / 2 -
           (shares_.array() * true_class_probabilities.log()).sum();
  }

  LinearScores unscaled(const Eigen::VectorXd& at) const {
    LinearScores scores = unpack(at);
    scores.coefficients.array().colwise() *= scales_.array();
    scores.intercepts -= scores.coefficients.transpose() * means_.transpose();
    return scores;
  }

 private:
  // With two classes, the coefficients of the lower are fixed at 0.
  Eigen::Index free_classes() const { return classes_ == 2 ? 1 : classes_; }

  LinearScores unpack(const Eigen::VectorXd& at) const {
    Eigen::MatrixXd all = Eigen::MatrixXd::Zero(scales_.size() + 1, classes_);
    all.rightCols(free_classes()) = Eigen::MatrixXd::Map(at.data(), all.rows(), free_classes());
    return {all.topRows(scales_.size()), all.row(scales_.size()).transpose()};
  }

  Eigen::VectorXd labels_;
  Eigen::Index classes_;
  Eigen::VectorXd shares_;  // each row's share of the total weight
  Eigen::RowVectorXd means_;
  Eigen::MatrixXd x_;  // centred and scaled
  Eigen::VectorXd scales_;
  Eigen::VectorXd penalties_;
};

}  // namespace detail

HONE_ON_USE LogisticRegression::Model LogisticRegression::fit(const Eigen::MatrixXd& x, const Eigen::VectorXd& y,
                                                              const Eigen::VectorXd& weights) const {
  detail::check_positive("LogisticRegression", "c", c);
  detail::check_positive("LogisticRegression", "tolerance", tolerance);
  detail::check_at_least("LogisticRegression", "max_iterations", max_iterations, 1);
  detail::check_targets(x.rows(), y, weights);
  detail::check_cells("LogisticRegression", x, detail::Cells::squared);

  std::vector<double> classes = detail::classes_of(detail::as_span(y));
  const detail::LogisticLoss loss(x, detail::class_indices(classes, y), std::ssize(classes), weights, c);
  Eigen::VectorXd at = Eigen::VectorXd::Zero(loss.size());
  const bool converged = detail::minimise_by_lbfgs(loss, at, tolerance, max_iterations);
  detail::LinearScores scores = loss.unscaled(at);
  scores.converged = converged;
  return {std::move(scores), std::move(classes)};
}

}  // namespace hone
