// Linear regression with an L2 penalty.
#pragma once

#include <algorithm>
#include <cstddef>
#include <memory>

#include <hone/data/dataset.hpp>
#include <hone/estimator/estimator.hpp>
#include <hone/estimator/shared_work.hpp>
#include <hone/linalg/eigen.hpp>
#include <hone/models/linear_model.hpp>
#include <hone/models/ridge_path.hpp>
#include <hone/support/settings.hpp>

namespace hone {
namespace detail {

inline std::shared_ptr<const RidgePath> checked_ridge_path(double alpha, const Dataset& data, SharedWork& shared) {
  check_at_least("Ridge", "alpha", alpha, 0);
  check_encoded("Ridge", data);
  return shared.get(0, RidgePath::bytes_for(data), [&] { return RidgePath(data); });
}

}  // namespace detail

// Minimises the sum of squared errors + alpha * |w|².
struct Ridge {
  static constexpr TaskKind task = TaskKind::regression;
  static constexpr bool takes_categories = false;
  using Model = LinearRegressionModel;

  double alpha = 1;

  Model fit(const Eigen::MatrixXd& x, const Eigen::VectorXd& y, const Eigen::VectorXd& weights = {}) const {
    SharedWork unshared;
    return fit(Dataset{.x = x, .y = y, .weights = weights}, unshared);
  }

  Model fit(const Dataset& data, SharedWork& shared) const {
    return detail::checked_ridge_path(alpha, data, shared)->solve(alpha);
  }

  LeftOut leave_one_out(const Dataset& data, SharedWork& shared) const {
    const auto path = detail::checked_ridge_path(alpha, data, shared);
    const std::size_t bytes = sizeof(double) * detail::to_size(data.rows() * std::min(data.rows(), data.x.cols()));
    return {path->leave_one_out(data, *shared.get(0, bytes, [&] { return path->row_vectors(data); }), alpha)};
  }
};

}  // namespace hone
