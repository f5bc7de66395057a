// Gaussian-process regression: algorithm 2.1 of Rasmussen and Williams, Gaussian Processes for Machine Learning (2006).
#pragma once

#include <algorithm>
#include <cmath>
#include <concepts>
#include <cstddef>
#include <limits>
#include <numbers>
#include <utility>
#include <vector>

#include <hone/linalg/eigen_cholesky.hpp>
#include <hone/support/error.hpp>
#include <hone/support/numeric.hpp>
#include <hone/surrogates/gp_covariance.hpp>
#include <hone/surrogates/lanes.hpp>
#include <hone/surrogates/lower_triangular.hpp>

namespace hone::detail {

template <class Scalar>
struct GpData {
  GpInputs<Scalar> inputs;
  std::vector<double> targets{};        // with prior mean 0
  std::vector<double> noise_weights{};  // each target's multiple of `uneven_noise`
};

// The terms of the covariance matrix, for each tile of its rows.
template <class Scalar>
using TermsByTile = std::vector<typename GpCovariance<Scalar>::Terms>;

// The lower triangle of K, the covariance matrix of the noisy targets. If given a place to, keeps the terms.
template <class Scalar>
Eigen::MatrixXd covariance_matrix(const GpCovariance<Scalar>& covariance, const GpData<Scalar>& data,
                                  TermsByTile<Scalar>* terms = nullptr) {
  const Eigen::Index n = to_index(data.inputs.size());
  Eigen::MatrixXd matrix = Eigen::MatrixXd::Zero(n, n);
  if (terms != nullptr) terms->resize(data.inputs.x.padded_rows() / lane_count<Scalar>);
  for (Eigen::Index first = 0; first < n; first += lane_count<Scalar>) {
    const Eigen::Index end = std::min(first + lane_count<Scalar>, n);
    auto* const kept = terms != nullptr ? &(*terms)[to_size(first / lane_count<Scalar>)] : nullptr;
    const Tile<Scalar> tile = covariance.tile(data.inputs, to_size(first), data.inputs, end, kept);
    require(is_finite(tile.sum()), "the kernel gave a correlation that is not finite");
    for (Eigen::Index j = 0; j < end; ++j) std::copy_n(&tile(0, j), end - first, &matrix(first, j));
  }
  for (Eigen::Index i = 0; i < n; ++i)
    matrix(i, i) += covariance.hyperparameters().noise_variance(data.noise_weights[to_size(i)]);
  return matrix;
}

// K = L Lᵀ, and the targets y solved against it. This is always done in double.
struct GpSolution {
  Eigen::LLT<Eigen::MatrixXd> cholesky;
  Eigen::VectorXd whitened;  // L⁻¹ y
  Eigen::VectorXd alpha;     // K⁻¹ y

  // `rounding` is the relative error in the entries of K. That, or a kernel that is not positive definite, can defeat
  // the factorisation, so jitter is added to the diagonal until it succeeds, as it must once the diagonal dominates.
  GpSolution(Eigen::MatrixXd matrix, const std::vector<double>& targets, double rounding) {
    // With any less, repeated points that disagree get weights so large that their sum loses the mean.
    const double least_jitter = std::max(16 * rounding, 1e-12) * matrix.diagonal().maxCoeff();
    double jitter = std::max(least_jitter, std::numeric_limits<double>::min());
    do {
      for (Eigen::Index i = 0; i < matrix.rows(); ++i) matrix(i, i) += jitter;
      jitter *= 10;
    } while (cholesky.compute(matrix).info() != Eigen::Success);
    whitened = Eigen::VectorXd::Map(targets.data(), matrix.rows());
    cholesky.matrixL().solveInPlace(whitened);
    alpha = whitened;
    cholesky.matrixU().solveInPlace(alpha);
  }

  // log p(y | X) = -yᵀ K⁻¹ y / 2 - Σ log Lᵢᵢ - n log(2π) / 2
  double log_likelihood() const {
    double sum = 0;
    for (Eigen::Index i = 0; i < whitened.size(); ++i)
      sum -= square(whitened[i]) / 2 + std::log(cholesky.matrixLLT()(i, i)) + std::log(2 * std::numbers::pi) / 2;
    return sum;
  }
};

// The posterior at each of some points.
struct GpMarginals {
  std::vector<double> means;
  std::vector<double> variances;  // of the function, without the noise
};

// A Gaussian process conditioned on data. It never changes: other data or hyperparameters make another.
template <class Scalar>
class GpPosterior {
 public:
  GpPosterior(const GpCovariance<Scalar>& covariance, const GpData<Scalar>& data)
      : GpPosterior(covariance, data.inputs,
                    {covariance_matrix(covariance, data), data.targets, std::numeric_limits<Scalar>::epsilon()}) {}

  const GpHyperparameters& hyperparameters() const { return covariance_.hyperparameters(); }
  double log_likelihood() const { return log_likelihood_; }

  // With v = L⁻¹ k(X, x), the mean at x is vᵀ L⁻¹ y and the variance k(x, x) - vᵀ v.
  GpMarginals predict(const GpInputs<Scalar>& points) const {
    GpMarginals marginals{std::vector<double>(points.size()), std::vector<double>(points.size())};
    for (std::size_t first = 0; first < points.size(); first += width) {
      Tile<Scalar> v = covariance_.tile(points, first, inputs_, whitened_.size());
      factor_.solve_in_place(v);
      const Lanes<Scalar> tile_means = times(v, whitened_);
      const Lanes<Scalar> explained = squared_norms(v);
      for (std::size_t i = first; i < std::min(first + width, points.size()); ++i) {
        marginals.means[i] = tile_means[to_index(i - first)];
        marginals.variances[i] = std::max(0.0, covariance_.variance(points, i) - explained[to_index(i - first)]);
      }
    }
    return marginals;
  }

  // The mean alone, k(X, x)ᵀ α, costs n operations and not n². That sum cancels too much for float.
  std::vector<double> means(const GpInputs<Scalar>& points) const
    requires std::same_as<Scalar, double>
  {
    std::vector<double> found(points.size());
    for (std::size_t first = 0; first < points.size(); first += width) {
      const Lanes<Scalar> tile_means = times(covariance_.tile(points, first, inputs_, alpha_.size()), alpha_);
      std::copy_n(tile_means.data(), std::min(width, points.size() - first), &found[first]);
    }
    return found;
  }

 private:
  static constexpr std::size_t width = lane_count<Scalar>;

  GpPosterior(const GpCovariance<Scalar>& covariance, const GpInputs<Scalar>& inputs, const GpSolution& solution)
      : covariance_(covariance),
        inputs_(inputs),
        factor_(solution.cholesky.matrixLLT()),
        whitened_(solution.whitened),
        alpha_(solution.alpha),
        log_likelihood_(solution.log_likelihood()) {}

  [[gnu::flatten]] static Lanes<Scalar> times(const Tile<Scalar>& tile, const Eigen::VectorXd& vector) {
    Lanes<Scalar> sum = Lanes<Scalar>::Zero();
    for (Eigen::Index j = 0; j < tile.cols(); ++j) sum += tile.col(j) * static_cast<Scalar>(vector[j]);
    return sum;
  }

  [[gnu::flatten]] static Lanes<Scalar> squared_norms(const Tile<Scalar>& tile) {
    Lanes<Scalar> sum = Lanes<Scalar>::Zero();
    for (Eigen::Index j = 0; j < tile.cols(); ++j) sum += tile.col(j) * tile.col(j);
    return sum;
  }

  GpCovariance<Scalar> covariance_;
  GpInputs<Scalar> inputs_;
  LowerTriangular<Scalar> factor_;
  Eigen::VectorXd whitened_;
  Eigen::VectorXd alpha_;
  double log_likelihood_;
};

}  // namespace hone::detail
