// The eigenvectors of x' x with the largest eigenvalues.
#pragma once

#include <algorithm>
#include <optional>

#include <hone/core/on_use.hpp>
#include <hone/linalg/eigen.hpp>
#include <hone/linalg/products.hpp>
#include <hone/support/error.hpp>
#include <hone/support/random.hpp>

// After the core, whose warnings hone silences.
#include <Eigen/Eigenvalues>

namespace hone::detail {

template <class Matrix>
struct Axes {
  Later<Eigen::VectorXd, Matrix> values;  // descending
  Matrix vectors;
};

template <class Matrix>
Axes<Matrix> all_axes(const Matrix& symmetric) {
  const Eigen::SelfAdjointEigenSolver<Matrix> solver(symmetric);
  require(solver.info() == Eigen::Success, "Pca: the covariances overflow: scale the columns");
  return {solver.eigenvalues().reverse(), solver.eigenvectors().rowwise().reverse()};
}

// Gram and Schmidt's method, twice over against rounding. A column that adds nothing becomes 0.
template <class Matrix>
void orthonormalise(Matrix& basis) {
  for (Eigen::Index k = 0; k < basis.cols(); ++k) {
    const double before = basis.col(k).norm();
    for (int pass = 0; pass < 2; ++pass) {
      for (Eigen::Index j = 0; j < k; ++j) basis.col(k) -= basis.col(j).dot(basis.col(k)) * basis.col(j);
    }
    const double after = basis.col(k).norm();
    basis.col(k) *= after > 1e-14 * before ? 1 / after : 0;
  }
}

// A few axes of a large table, by subspace iteration. Empty if they do not settle in a share of the time that finding
// all of them takes, which happens where the next ones are nearly as long.
template <class Matrix>
std::optional<Axes<Matrix>> leading_axes(const Matrix& x, Eigen::Index count) {
  const Eigen::Index tracked = count + std::max<Eigen::Index>(7, count / 2);
  const Eigen::Index rounds = std::min(x.rows(), x.cols()) / tracked;
  Rng rng(0);
  Matrix basis(x.cols(), tracked);
  for (Eigen::Index i = 0; i < basis.size(); ++i) basis(i) = rng.uniform() - 0.5;
  for (Eigen::Index round = 0; round < rounds; ++round) {
    orthonormalise(basis);
    const Matrix scores = product(x, basis);
    const Matrix image = product(scores.transpose(), x).transpose();
    const Axes<Matrix> within = all_axes(gram_of<Matrix>(scores));
    Axes<Matrix> axes{within.values.head(count), product(basis, Matrix(within.vectors.leftCols(count)))};
    basis = product(image, within.vectors);
    bool settled = true;
    for (Eigen::Index k = 0; k < count; ++k)
      settled &= (basis.col(k) - axes.values[k] * axes.vectors.col(k)).norm() < 1e-9 * axes.values[k];
    if (settled) return axes;
  }
  return std::nullopt;
}

}  // namespace hone::detail
