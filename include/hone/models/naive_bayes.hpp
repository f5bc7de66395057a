#pragma once

#include <algorithm>
#include <cmath>
#include <utility>
#include <vector>

#include <hone/core/on_use.hpp>
#include <hone/data/partition.hpp>
#include <hone/estimator/estimator.hpp>
#include <hone/linalg/eigen.hpp>
#include <hone/linalg/matrix.hpp>
#include <hone/linalg/moments.hpp>
#include <hone/models/linear_model.hpp>
#include <hone/support/settings.hpp>

namespace hone {
namespace detail {

// A class without weight is never predicted.
inline double log_prior(double weight) { return weight > 0 ? std::log(weight) : -1e300; }

template <class Matrix>
Matrix above(const Matrix& x, double threshold) {
  return evaluated((x.array() > threshold).template cast<double>().matrix());
}

// A column for each class, with each row's weight in the column of its own.
template <class = OnUse>
Eigen::MatrixXd class_weights(const std::vector<double>& classes, const Eigen::VectorXd& y,
                              const Eigen::VectorXd& weights) {
  Eigen::MatrixXd marks = zeros(y.size(), std::ssize(classes));
  for (Eigen::Index row = 0; row < y.size(); ++row) {
    marks(row, to_index(class_index(classes, y[row]))) = weight_of(weights, row);
  }
  return marks;
}

}  // namespace detail

template <class Matrix = Eigen::MatrixXd>
struct GaussianScores {
  Matrix means{};  // a column for each class
  Matrix variances{};
  Eigen::VectorXd log_priors{};

  Matrix log_odds(const Matrix& x) const {
    detail::check_query("GaussianNb", x, means.rows(), detail::Cells::squared);
    auto scores = detail::uninitialised(x.rows(), means.cols());
    for (Eigen::Index k = 0; k < means.cols(); ++k) {
      scores.col(k).setConstant(log_priors[k]);
      for (Eigen::Index column = 0; column < x.cols(); ++column) {
        const double variance = variances(column, k);
        scores.col(k).array() -=
            (x.col(column).array() - means(column, k)).square() / (2 * variance) + std::log(variance) / 2;
      }
    }
    return scores;
  }
};

// Each column is normal within each class.
struct GaussianNb {
  static constexpr TaskKind task = TaskKind::classification;
  static constexpr bool takes_categories = false;
  using Model = LogOddsModel<GaussianScores<>>;

  double var_smoothing = 1e-9;  // this share of the largest column's variance is added to all

  template <class Matrix = Eigen::MatrixXd>
  LogOddsModel<GaussianScores<Matrix>> fit(const Eigen::MatrixXd& x, const Eigen::VectorXd& y,
                                           const Eigen::VectorXd& weights = {}) const {
    detail::check_positive("GaussianNb", "var_smoothing", var_smoothing);
    detail::check_targets(x.rows(), y, weights);
    detail::check_cells("GaussianNb", x, detail::Cells::squared);
    double widest = 0;
    for (const auto& column : static_cast<const Matrix&>(x).colwise())
      widest = std::max(widest, detail::variance_of(column, Eigen::VectorXd()));
    std::vector<Rows> members = detail::rows_by_class({x.rows(), detail::as_span(y)});
    std::sort(members.begin(), members.end(),
              [&](const Rows& a, const Rows& b) { return y[a.front()] < y[b.front()]; });
    detail::MomentsByClass moments(x, weights, members);
    GaussianScores<Matrix> scores{std::move(moments.means), std::move(moments.variances), std::move(moments.weights)};
    scores.variances.array() += widest > 0 ? var_smoothing * widest : 1;
    for (double& prior : scores.log_priors) prior = detail::log_prior(prior);
    std::vector<double> classes;
    classes.reserve(members.size());
    for (const Rows& rows : members) classes.push_back(y[rows.front()]);
    return {std::move(scores), std::move(classes)};
  }
};

template <class Matrix = Eigen::MatrixXd>
struct BernoulliScores {
  double threshold = 0;
  LinearScores<Matrix> of_flags{};

  Matrix log_odds(const Matrix& x) const {
    detail::check_cells("BernoulliNb", x, detail::Cells::squared);
    return of_flags.log_odds(detail::above(x, threshold));
  }
};

// Each column is a coin within each class: above the threshold, or not.
struct BernoulliNb {
  static constexpr TaskKind task = TaskKind::classification;
  static constexpr bool takes_categories = false;
  using Model = LogOddsModel<BernoulliScores<>>;

  double alpha = 1;  // is added to every count
  double threshold = 0;

  template <class Matrix = Eigen::MatrixXd>
  LogOddsModel<BernoulliScores<Matrix>> fit(const Eigen::MatrixXd& x, const Eigen::VectorXd& y,
                                            const Eigen::VectorXd& weights = {}) const {
    detail::check_positive("BernoulliNb", "alpha", alpha);
    detail::require(is_finite(threshold), "BernoulliNb: threshold is {}, but must be finite", threshold);
    detail::check_targets(x.rows(), y, weights);
    detail::check_cells("BernoulliNb", x, detail::Cells::squared);
    std::vector<double> classes = classes_of(detail::as_span(y));
    const Matrix marks = detail::class_weights(classes, y, weights);
    LinearScores<Matrix> scores{detail::above<Matrix>(x, threshold).transpose() * marks, Eigen::VectorXd(marks.cols())};
    for (Eigen::Index k = 0; k < marks.cols(); ++k) {
      const double total = marks.col(k).sum();
      scores.intercepts[k] = detail::log_prior(total);
      for (Eigen::Index column = 0; column < x.cols(); ++column) {
        const double on = scores.coefficients(column, k) + alpha;
        const double off = std::max(total - scores.coefficients(column, k), 0.0) + alpha;
        scores.coefficients(column, k) = std::log(on / off);
        scores.intercepts[k] += std::log(off / (on + off));
      }
    }
    return {{threshold, std::move(scores)}, std::move(classes)};
  }
};

}  // namespace hone
