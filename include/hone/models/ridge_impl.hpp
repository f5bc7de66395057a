#pragma once

#include <algorithm>
#include <cstddef>
#include <memory>

#include <hone/models/ridge.hpp>
#include <hone/models/ridge_path.hpp>
#include <hone/support/config.hpp>
#include <hone/support/settings.hpp>

namespace hone {
namespace detail {

HONE_ON_USE std::shared_ptr<const RidgePath<>> checked_ridge_path(double alpha, const Dataset& data,
                                                                  SharedWork& shared) {
  check_at_least("Ridge", "alpha", alpha, 0);
  check_encoded("Ridge", data);
  return shared.get(0, RidgePath<>::bytes_for(data), [&] { return RidgePath(data); });
}

}  // namespace detail

HONE_ON_USE Ridge::Model Ridge::fit(const Eigen::MatrixXd& x, const Eigen::VectorXd& y,
                                    const Eigen::VectorXd& weights) const {
  SharedWork unshared;
  return fit(Dataset{.x = x, .y = y, .weights = weights}, unshared);
}

HONE_ON_USE Ridge::Model Ridge::fit(const Dataset& data, SharedWork& shared) const {
  return detail::checked_ridge_path(alpha, data, shared)->solve(alpha);
}

HONE_ON_USE LeftOut Ridge::leave_one_out(const Dataset& data, SharedWork& shared) const {
  const auto path = detail::checked_ridge_path(alpha, data, shared);
  const std::size_t bytes = sizeof(double) * detail::to_size(data.rows() * std::min(data.rows(), data.x.cols()));
  return {path->leave_one_out(data, *shared.get(0, bytes, [&] { return path->row_vectors(data); }), alpha)};
}

}  // namespace hone
