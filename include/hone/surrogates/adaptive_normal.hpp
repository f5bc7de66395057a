// The search distribution of CMA-ES.
#pragma once

#include <algorithm>
#include <cmath>
#include <cstddef>
#include <utility>

#include <hone/linalg/eigen_cholesky.hpp>
#include <hone/support/numeric.hpp>
#include <hone/support/random.hpp>

namespace hone::detail {

// The normal distribution that CMA-ES adapts, with the constants of Hansen's tutorial (2016). A Cholesky factor
// stands in for the covariance's square root (Krause, Arbonès and Igel 2016), so there is no eigendecomposition.
class AdaptiveNormal {
 public:
  AdaptiveNormal(Eigen::VectorXd mean, double sigma, std::size_t population)
      : mean_(std::move(mean)),
        sigma_(sigma),
        weights_(to_index(population / 2)),
        covariance_(Eigen::MatrixXd::Identity(mean_.size(), mean_.size())),
        factor_(covariance_),
        path_(Eigen::VectorXd::Zero(mean_.size())),
        white_path_(path_) {
    for (Eigen::Index i = 0; i < weights_.size(); ++i) {
      weights_[i] = std::log(to_double(population + 1) / to_double(2 * i + 2));
    }
    weights_ /= weights_.sum();
  }

  const Eigen::VectorXd& mean() const { return mean_; }
  double deviation(Eigen::Index i) const { return sigma_ * std::sqrt(covariance_(i, i)); }

  // The recombination weights of the better half of a generation, best first.
  const Eigen::VectorXd& weights() const { return weights_; }

  // A draw, less the mean.
  Eigen::VectorXd sample_offset(Rng& rng) const {
    Eigen::VectorXd offset = Eigen::VectorXd::Zero(mean_.size());
    for (Eigen::Index i = 0; i < offset.size(); ++i) offset += sigma_ * rng.normal() * factor_.col(i);
    return offset;
  }

  // Learns from the offsets of the better half, a column each. False once the distribution has degenerated.
  bool adapt(const Eigen::MatrixXd& offsets) {
    if (mean_.size() == 0) return true;
    const double n = to_double(mean_.size());
    const double mu_eff = 1 / weights_.squaredNorm();  // the variance effective selection mass
    const double rank_one = 2 / (square(n + 1.3) + mu_eff);
    const double rank_mu = std::min(1 - rank_one, 2 * (mu_eff - 1.75 + 1 / mu_eff) / (square(n + 2) + mu_eff));
    const double path_rate = (4 + mu_eff / n) / (n + 4 + 2 * mu_eff / n);

    Eigen::VectorXd shift = Eigen::VectorXd::Zero(mean_.size());
    Eigen::VectorXd white_shift = shift;
    covariance_ *= 1 - rank_one - rank_mu;
    for (Eigen::Index i = 0; i < weights_.size(); ++i) {
      Eigen::VectorXd step = offsets.col(i) / sigma_;
      const Eigen::VectorXd white = factor_.triangularView<Eigen::Lower>().solve(step);
      // A point from elsewhere, or from an earlier generation, may lie far out (Hansen 2011).
      const double shortening = 1 / std::max(1.0, white.norm() / (std::sqrt(n) + 2 * n / (n + 2)));
      step *= shortening;
      shift += weights_[i] * step;
      white_shift += weights_[i] * shortening * white;
      covariance_.noalias() += rank_mu * weights_[i] * step * step.transpose();
    }
    mean_ += sigma_ * shift;

    path_ *= 1 - path_rate;
    if (adapt_sigma(white_shift, n, mu_eff)) {
      path_ += std::sqrt(path_rate * (2 - path_rate) * mu_eff) * shift;
    } else {
      covariance_ *= 1 + rank_one * path_rate * (2 - path_rate);
    }
    covariance_.noalias() += rank_one * path_ * path_.transpose();
    return factorize();
  }

 private:
  // Below these, a run has converged or is too ill-conditioned to go on.
  static constexpr double least_sigma = 1e-11;
  static constexpr double least_axis_ratio = 1e-7;

  // False while sigma is growing fast, when the covariance should not grow as well.
  bool adapt_sigma(const Eigen::VectorXd& white_shift, double n, double mu_eff) {
    const double rate = (mu_eff + 2) / (n + mu_eff + 5);
    const double damping = 1 + rate + 2 * std::max(0.0, std::sqrt((mu_eff - 1) / (n + 1)) - 1);
    white_path_ = (1 - rate) * white_path_ + std::sqrt(rate * (2 - rate) * mu_eff) * white_shift;
    unfilled_ *= square(1 - rate);
    const double length = white_path_.norm() / (std::sqrt(n) * (1 - 1 / (4 * n) + 1 / (21 * n * n)));
    sigma_ *= std::exp(std::min(1.0, rate / damping * (length - 1)));
    return length < (1.4 + 2 / (n + 1)) * std::sqrt(1 - unfilled_);
  }

  // The covariance's scale moves into sigma, so that the two cannot drift apart until one overflows.
  bool factorize() {
    const double largest = covariance_.diagonal().maxCoeff();
    if (largest < 1e-100) return false;
    covariance_ /= largest;
    path_ /= std::sqrt(largest);
    sigma_ = std::min(1.0, sigma_ * std::sqrt(largest));
    const Eigen::LLT<Eigen::MatrixXd> cholesky(covariance_);
    if (cholesky.info() != Eigen::Success) return false;
    factor_ = cholesky.matrixL();
    return sigma_ > least_sigma && factor_.diagonal().minCoeff() > least_axis_ratio;
  }

  Eigen::VectorXd mean_;
  double sigma_;
  Eigen::VectorXd weights_;
  Eigen::MatrixXd covariance_;
  Eigen::MatrixXd factor_;      // Cholesky's, of the covariance
  Eigen::VectorXd path_;        // the evolution path
  Eigen::VectorXd white_path_;  // the conjugate evolution path, which controls sigma
  double unfilled_ = 1;         // the share of the conjugate path's variance that is still missing, as it starts at 0
};

}  // namespace hone::detail
