#pragma once

#include <hone/pipeline/transformer.hpp>
#include <hone/support/config.hpp>
#include <hone/support/error.hpp>

namespace hone {

HONE_INLINE Eigen::MatrixXd AnyTransform::transform(const Eigen::MatrixXd& x) const { return forward_(self_, x); }

HONE_INLINE Eigen::MatrixXd AnyTransform::inverse_transform(const Eigen::MatrixXd& x) const {
  detail::require(backward_ != nullptr, "a step has no inverse_transform");
  return backward_(self_, x);
}

}  // namespace hone
