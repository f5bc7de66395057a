// Naive Bayes classifiers, which take the columns to be independent within each class.
#pragma once

#include <hone/estimator/estimator.hpp>
#include <hone/models/linear_model.hpp>
#include <hone/support/config.hpp>
#include <hone/support/eigen.hpp>

namespace hone {
namespace detail {

// The joint log likelihood of each row and class, without its constant.
struct GaussianScores {
  Eigen::MatrixXd means{};  // a column for each class
  Eigen::MatrixXd variances{};
  Eigen::VectorXd log_priors{};

  Eigen::MatrixXd logits(const Eigen::MatrixXd& x) const;
};

// The same for BernoulliNb, where it is linear in the binarised x.
struct BernoulliScores {
  double threshold = 0;
  LinearScores linear{};

  Eigen::MatrixXd logits(const Eigen::MatrixXd& x) const;
};

}  // namespace detail

// Each column is normal within each class.
struct GaussianNb {
  static constexpr TaskKind task = TaskKind::classification;
  static constexpr bool takes_categories = false;
  using Model = detail::SoftmaxModel<detail::GaussianScores>;

  double var_smoothing = 1e-9;  // this share of the largest column's variance is added to all

  HONE_ON_USE Model fit(const Eigen::MatrixXd& x, const Eigen::VectorXd& y, const Eigen::VectorXd& weights = {}) const;
};

// Each column is a Bernoulli variable within each class: above the threshold, or not.
struct BernoulliNb {
  static constexpr TaskKind task = TaskKind::classification;
  static constexpr bool takes_categories = false;
  using Model = detail::SoftmaxModel<detail::BernoulliScores>;

  double alpha = 1;  // additive (Laplace) smoothing of the counts
  double threshold = 0;

  HONE_ON_USE Model fit(const Eigen::MatrixXd& x, const Eigen::VectorXd& y, const Eigen::VectorXd& weights = {}) const;
};

}  // namespace hone

#ifndef HONE_COMPILED
#include <hone/models/naive_bayes_impl.hpp>
#endif
