#pragma once

#include <algorithm>
#include <cmath>
#include <iterator>
#include <utility>
#include <vector>

#include <hone/data/partition.hpp>
#include <hone/linalg/matrix.hpp>
#include <hone/linalg/moments.hpp>
#include <hone/models/checks.hpp>
#include <hone/models/naive_bayes.hpp>
#include <hone/support/config.hpp>
#include <hone/support/settings.hpp>

namespace hone {
namespace detail {

// Not normalised. A class without weight is never predicted.
inline double log_prior(double weight) {
  constexpr double impossible = -1e300;
  return weight > 0 ? std::log(weight) : impossible;
}

inline Eigen::MatrixXd binarised(const Eigen::MatrixXd& x, double threshold) {
  return evaluated((x.array() > threshold).cast<double>().matrix());
}

// The one-hot encoding of y, with each row's weight in place of 1.
inline Eigen::MatrixXd weighted_one_hot(const std::vector<double>& classes, const Eigen::VectorXd& y,
                                        const Eigen::VectorXd& weights) {
  Eigen::MatrixXd one_hot = zeros(y.size(), std::ssize(classes));
  for (Eigen::Index row = 0; row < y.size(); ++row) {
    one_hot(row, to_index(class_index(classes, y[row]))) = weight_of(weights, row);
  }
  return one_hot;
}

HONE_INLINE Eigen::MatrixXd GaussianScores::logits(const Eigen::MatrixXd& x) const {
  check_query("GaussianNb", x, means.rows(), Cells::squared);
  auto scores = uninitialised(x.rows(), means.cols());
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

HONE_INLINE Eigen::MatrixXd BernoulliScores::logits(const Eigen::MatrixXd& x) const {
  check_cells("BernoulliNb", x, Cells::squared);
  return linear.logits(binarised(x, threshold));
}

}  // namespace detail

HONE_ON_USE GaussianNb::Model GaussianNb::fit(const Eigen::MatrixXd& x, const Eigen::VectorXd& y,
                                              const Eigen::VectorXd& weights) const {
  detail::check_positive("GaussianNb", "var_smoothing", var_smoothing);
  detail::check_targets(x.rows(), y, weights);
  detail::check_cells("GaussianNb", x, detail::Cells::squared);
  double largest_variance = 0;
  for (const auto& column : x.colwise())
    largest_variance = std::max(largest_variance, detail::variance_of(column, Eigen::VectorXd()));
  std::vector<Rows> members = detail::rows_by_class({x.rows(), detail::as_span(y)});
  std::sort(members.begin(), members.end(), [&](const Rows& a, const Rows& b) { return y[a.front()] < y[b.front()]; });
  detail::MomentsByClass moments(x, weights, members);
  detail::GaussianScores scores{std::move(moments.means), std::move(moments.variances), std::move(moments.weights)};
  scores.variances.array() += largest_variance > 0 ? var_smoothing * largest_variance : 1;
  for (double& prior : scores.log_priors) prior = detail::log_prior(prior);
  std::vector<double> classes;
  classes.reserve(members.size());
  for (const Rows& rows : members) classes.push_back(y[rows.front()]);
  return {std::move(scores), std::move(classes)};
}

HONE_ON_USE BernoulliNb::Model BernoulliNb::fit(const Eigen::MatrixXd& x, const Eigen::VectorXd& y,
                                                const Eigen::VectorXd& weights) const {
  detail::check_positive("BernoulliNb", "alpha", alpha);
  detail::require(is_finite(threshold), "BernoulliNb: threshold is {}, but must be finite", threshold);
  detail::check_targets(x.rows(), y, weights);
  detail::check_cells("BernoulliNb", x, detail::Cells::squared);
  std::vector<double> classes = detail::classes_of(detail::as_span(y));
  const Eigen::MatrixXd one_hot = detail::weighted_one_hot(classes, y, weights);
  detail::LinearScores scores{detail::binarised(x, threshold).transpose() * one_hot, Eigen::VectorXd(one_hot.cols())};
  for (Eigen::Index k = 0; k < one_hot.cols(); ++k) {
    const double total = one_hot.col(k).sum();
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

}  // namespace hone
