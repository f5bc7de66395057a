#pragma once

#include <algorithm>
#include <cmath>
#include <cstddef>
#include <utility>

#include <hone/linalg/eigen_cholesky.hpp>
#include <hone/support/numeric.hpp>
#include <hone/support/random.hpp>

namespace hone {

// The normal distribution that CMA-ES adapts, with the constants of Hansen's tutorial (2016). A Cholesky factor
// stands in for the covariance's square root (Krause, Arbonès and Igel 2016), so there is no eigendecomposition.
// A template, so that only its users compile the solver.
template <class Scalar = double>
class AdaptiveNormal {
 public:
  using Vector = Eigen::Matrix<Scalar, Eigen::Dynamic, 1>;
  using Matrix = Eigen::Matrix<Scalar, Eigen::Dynamic, Eigen::Dynamic>;

  AdaptiveNormal(Vector mean, double sigma, std::size_t population)
      : mean_(std::move(mean)),
        sigma_(sigma),
        weights_(detail::to_index(population / 2)),
        covariance_(Matrix::Identity(mean_.size(), mean_.size())),
        factor_(covariance_),
        path_(Vector::Zero(mean_.size())),
        white_path_(path_) {
    for (Eigen::Index i = 0; i < weights_.size(); ++i) {
      weights_[i] = std::log(detail::to_double(population + 1) / detail::to_double(2 * i + 2));
    }
    weights_ /= weights_.sum();
  }

  const Vector& mean() const { return mean_; }
  double deviation(Eigen::Index i) const { return sigma_ * std::sqrt(covariance_(i, i)); }

  // Of the better half of a generation, best first.
  const Vector& weights() const { return weights_; }

  // A draw, less the mean.
  Vector sample_offset(Rng& rng) const {
    Vector offset = Vector::Zero(mean_.size());
    for (Eigen::Index i = 0; i < offset.size(); ++i) offset += sigma_ * rng.normal() * factor_.col(i);
    return offset;
  }

  // Learns from the offsets of the better half, a column each. False once the distribution has degenerated.
  bool adapt(const Matrix& offsets) {
    if (mean_.size() == 0) return true;
    const double n = detail::to_double(mean_.size());
    const double mass = 1 / weights_.squaredNorm();
    const double rank_one = 2 / (detail::square(n + 1.3) + mass);
    const double rank_mu = std::min(1 - rank_one, 2 * (mass - 1.75 + 1 / mass) / (detail::square(n + 2) + mass));
    const double path_rate = (4 + mass / n) / (n + 4 + 2 * mass / n);

    Vector shift = Vector::Zero(mean_.size());
    Vector white_shift = shift;
    covariance_ *= 1 - rank_one - rank_mu;
    for (Eigen::Index i = 0; i < weights_.size(); ++i) {
      Vector step = offsets.col(i) / sigma_;
      const Vector white = factor_.template triangularView<Eigen::Lower>().solve(step);
      // A point from elsewhere, or from an earlier generation, may lie far out (Hansen 2011).
      const double shortening = 1 / std::max(1.0, white.norm() / (std::sqrt(n) + 2 * n / (n + 2)));
      step *= shortening;
      shift += weights_[i] * step;
      white_shift += weights_[i] * shortening * white;
      covariance_.noalias() += rank_mu * weights_[i] * step * step.transpose();
    }
    mean_ += sigma_ * shift;

    path_ *= 1 - path_rate;
    if (adapt_sigma(white_shift, n, mass)) {
      path_ += std::sqrt(path_rate * (2 - path_rate) * mass) * shift;
    } else {
      covariance_ *= 1 + rank_one * path_rate * (2 - path_rate);
    }
    covariance_.noalias() += rank_one * path_ * path_.transpose();
    return factorize();
  }

 private:
  // False while sigma is growing fast, when the covariance should not grow as well.
  bool adapt_sigma(const Vector& white_shift, double n, double mass) {
    const double rate = (mass + 2) / (n + mass + 5);
    const double damping = 1 + rate + 2 * std::max(0.0, std::sqrt((mass - 1) / (n + 1)) - 1);
    white_path_ = (1 - rate) * white_path_ + std::sqrt(rate * (2 - rate) * mass) * white_shift;
    unfilled_ *= detail::square(1 - rate);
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
    const Eigen::LLT<Matrix> cholesky(covariance_);
    if (cholesky.info() != Eigen::Success) return false;
    factor_ = cholesky.matrixL();
    return sigma_ > 1e-11 && factor_.diagonal().minCoeff() > 1e-7;
  }

  Vector mean_;
  double sigma_;
  Vector weights_;
  Matrix covariance_;
  Matrix factor_;
  Vector path_;
  Vector white_path_;
  double unfilled_ = 1;  // the share of the white path's variance that its start at zero still holds back
};

}  // namespace hone
