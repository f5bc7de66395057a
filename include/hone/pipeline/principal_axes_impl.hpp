#pragma once

#include <algorithm>

#include <hone/linalg/products.hpp>
#include <hone/pipeline/principal_axes.hpp>
#include <hone/support/config.hpp>
#include <hone/support/error.hpp>
#include <hone/support/random.hpp>

// After the core, whose warnings hone silences.
#include <Eigen/Eigenvalues>

namespace hone::detail {

HONE_ON_USE Axes all_axes(const Eigen::MatrixXd& symmetric) {
  const Eigen::SelfAdjointEigenSolver<Eigen::MatrixXd> solver(symmetric);
  require(solver.info() == Eigen::Success, "Pca: the covariances overflow: scale the columns");
  return {solver.eigenvalues().reverse(), solver.eigenvectors().rowwise().reverse()};
}

// Modified Gram-Schmidt, repeated once to undo rounding. A column that depends on the earlier ones becomes 0.
inline void orthonormalise(Eigen::MatrixXd& basis) {
  for (Eigen::Index k = 0; k < basis.cols(); ++k) {
    const double before = basis.col(k).norm();
    for (int pass = 0; pass < 2; ++pass) {
      for (Eigen::Index j = 0; j < k; ++j) basis.col(k) -= basis.col(j).dot(basis.col(k)) * basis.col(j);
    }
    const double after = basis.col(k).norm();
    basis.col(k) *= after > negligible_share * before ? 1 / after : 0;
  }
}

HONE_ON_USE std::optional<Axes> leading_axes(const Eigen::MatrixXd& x, Eigen::Index count) {
  constexpr Eigen::Index least_oversampling = 7;  // further vectors speed up convergence
  constexpr double tolerance = 1e-9;              // of the residual, relative to the eigenvalue
  const Eigen::Index tracked = count + std::max(least_oversampling, count / 2);
  const Eigen::Index rounds = std::min(x.rows(), x.cols()) / tracked;
  Rng rng(0);
  Eigen::MatrixXd basis(x.cols(), tracked);
  for (Eigen::Index i = 0; i < basis.size(); ++i) basis(i) = rng.uniform() - 0.5;
  for (Eigen::Index round = 0; round < rounds; ++round) {
    orthonormalise(basis);
    const Eigen::MatrixXd scores = product(x, basis);
    const Eigen::MatrixXd image = product(scores.transpose(), x).transpose();
    const Axes within = all_axes(gram_of(scores));
    Axes axes{within.values.head(count), product(basis, Eigen::MatrixXd(within.vectors.leftCols(count)))};
    basis = product(image, within.vectors);
    bool converged = true;
    for (Eigen::Index k = 0; k < count; ++k)
      converged &= (basis.col(k) - axes.values[k] * axes.vectors.col(k)).norm() < tolerance * axes.values[k];
    if (converged) return axes;
  }
  return std::nullopt;
}

}  // namespace hone::detail
