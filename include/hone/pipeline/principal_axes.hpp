// The principal axes of a centred table x: the eigenvectors of x'x with the largest eigenvalues.
#pragma once

#include <optional>

#include <hone/support/config.hpp>
#include <hone/support/eigen.hpp>

namespace hone::detail {

// A length or variance below this share of another is taken for rounding error.
inline constexpr double negligible_share = 1e-14;

struct Axes {
  Eigen::VectorXd values;  // descending
  Eigen::MatrixXd vectors;
};

HONE_ON_USE Axes all_axes(const Eigen::MatrixXd& symmetric);

// The first `count` axes, by subspace iteration with Rayleigh-Ritz projection. Empty if they have not converged by the
// time that a full decomposition would have paid, which happens when the next eigenvalues are nearly as large.
HONE_ON_USE std::optional<Axes> leading_axes(const Eigen::MatrixXd& x, Eigen::Index count);

}  // namespace hone::detail

#ifndef HONE_COMPILED
#include <hone/pipeline/principal_axes_impl.hpp>
#endif
