// Linear regression with an L2 penalty.
#pragma once

#include <hone/data/dataset.hpp>
#include <hone/estimator/estimator.hpp>
#include <hone/estimator/shared_work.hpp>
#include <hone/models/linear_model.hpp>
#include <hone/support/config.hpp>
#include <hone/support/eigen.hpp>

namespace hone {

// Minimises the sum of squared errors + alpha * |w|².
struct Ridge {
  static constexpr TaskKind task = TaskKind::regression;
  static constexpr bool takes_categories = false;
  using Model = LinearRegressionModel;

  double alpha = 1;

  HONE_ON_USE Model fit(const Eigen::MatrixXd& x, const Eigen::VectorXd& y, const Eigen::VectorXd& weights = {}) const;

  HONE_ON_USE Model fit(const Dataset& data, SharedWork& shared) const;

  HONE_ON_USE LeftOut leave_one_out(const Dataset& data, SharedWork& shared) const;
};

}  // namespace hone

#ifndef HONE_COMPILED
#include <hone/models/ridge_impl.hpp>
#endif
