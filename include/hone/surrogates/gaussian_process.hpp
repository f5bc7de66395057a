#pragma once

#include <algorithm>
#include <cmath>
#include <cstddef>
#include <limits>
#include <numbers>
#include <type_traits>
#include <utility>
#include <vector>

#include <hone/core/eigen_cholesky.hpp>
#include <hone/core/error.hpp>
#include <hone/core/numeric.hpp>
#include <hone/surrogates/gp_parameters.hpp>
#include <hone/surrogates/kernels.hpp>

namespace hone::detail {

// Points as a Gaussian process sees them, one in each row.
template <class Scalar>
struct GpInputs {
  using Table = Eigen::Array<Scalar, Eigen::Dynamic, Eigen::Dynamic>;

  Table x;       // an inactive number is at mid-range, and an inactive choice is an option of its own
  Table active;  // 1 or 0
  Table basis;   // further features, on which the function depends linearly, with standard normal weights

  Eigen::Index rows() const { return x.rows(); }
};

template <class Scalar>
struct GpData {
  GpInputs<Scalar> inputs{};
  std::vector<bool> categorical{};  // by column: any two options are at distance 1
  std::vector<double> targets{};    // with prior mean 0
  std::vector<double> noisiness{};  // each target's multiple of the uneven noise, which adds to the plain noise
};

// Kernels are evaluated in Scalar, where float is twice as fast. The factorisation is always in double.
template <class Scalar>
class GaussianProcess {
 public:
  struct Posterior {
    Lane<Scalar> mean;
    Lane<Scalar> variance;  // of the function, without the noise
  };

  GaussianProcess(GpData<Scalar> data, Profile<Scalar> kernel)
      : data_(std::move(data)), kernel_(std::move(kernel)), layout_{data_.inputs.x.cols()}, n_(data_.inputs.rows()) {}

  const std::vector<double>& logs() const { return logs_; }
  double log_likelihood() const { return log_likelihood_; }

  // The variance of the noise in one target.
  double noise_of(std::size_t row) const {
    return std::exp(logs_[to_size(layout_.noise())]) +
           std::exp(logs_[to_size(layout_.uneven_noise())]) * data_.noisiness[row];
  }

  // Conditions on the data under these parameters. If asked, gives the log likelihood's gradient in their logarithms.
  void condition(std::vector<double> logs, std::vector<double>* gradient = nullptr) {
    logs_ = std::move(logs);
    if (gaps_.size() == 0) pair_up();
    const Eigen::Index columns = layout_.columns;
    Table effects(gradient != nullptr ? gaps_.rows() : 0, columns);
    Table effect_slopes(effects.rows(), columns);
    Lane<Scalar> total = basis_products_;
    Lane<Scalar> distances = Lane<Scalar>::Zero(gaps_.rows());
    Lane<Scalar> k;
    Lane<Scalar> slope;
    for (Eigen::Index d = 0; d < columns; ++d) {
      const Lane<Scalar> gaps = gaps_.col(d);
      distances += precision(d) * gaps;
      effect(d, gaps, k, gradient != nullptr ? &slope : nullptr);
      k *= both_active_.col(d);
      total += k;
      if (gradient == nullptr) continue;
      effects.col(d) = k;
      effect_slopes.col(d) = slope * both_active_.col(d);
    }
    kernel_(distances, k, gradient != nullptr ? &slope : nullptr);
    total += value(layout_.signal()) * k;
    factorise(total);
    if (gradient == nullptr) return;

    // Each derivative is half the trace of (alpha alpha' - K^-1) dK.
    gradient->assign(logs_.size(), 0);
    const auto at = gradient->begin();
    const Lane<Scalar> weights = trace_weights(at[layout_.noise()], at[layout_.uneven_noise()]);
    at[layout_.signal()] = value(layout_.signal()) * (weights * k).sum();
    slope *= value(layout_.signal()) * weights;
    for (Eigen::Index d = 0; d < columns; ++d) {
      const double through_effect = (weights * effect_slopes.col(d)).sum();
      at[d] = precision(d) * (slope * gaps_.col(d)).sum() + through_effect;
      at[layout_.effect(d)] = (weights * effects.col(d)).sum();
      at[layout_.effect_scale()] += through_effect;
    }
  }

  // Climbs towards the most probable parameters from the prior's mean, by the signs of the gradient (Rprop).
  // Few steps also keep it from reading too much into few points.
  std::vector<double> most_probable(int steps) {
    const GpPrior prior(data_.categorical, data_.inputs.active.sum() / to_double(n_));
    std::vector<double> logs = prior.means;
    std::vector<double> strides = prior.deviations;
    for (double& stride : strides) stride *= 0.4;
    std::vector<double> last(logs.size());
    std::vector<double> gradient;
    for (int step = 0; step < steps; ++step) {
      condition(logs, &gradient);
      for (std::size_t i = 0; i < logs.size(); ++i) {
        const double slope = gradient[i] - (logs[i] - prior.means[i]) / square(prior.deviations[i]);
        const double agreement = slope * last[i];
        strides[i] *= agreement > 0 ? 1.2 : agreement < 0 ? 0.5 : 1;
        logs[i] = std::clamp(logs[i] + (slope > 0 ? strides[i] : -strides[i]), -14.0, 9.0);
        last[i] = agreement < 0 ? 0 : slope;
      }
    }
    return logs;
  }

  Posterior predict(const GpInputs<Scalar>& at) const {
    const Eigen::Index rows = at.rows();
    Lane<Scalar> prior_variance = Lane<Scalar>::Constant(rows, value(layout_.signal()));
    Lane<Scalar> total = Lane<Scalar>::Zero(rows * n_);
    Lane<Scalar> distances = total;
    Lane<Scalar> gaps(rows * n_);
    Lane<Scalar> k;
    for (Eigen::Index d = 0; d < layout_.columns; ++d) {
      for (Eigen::Index j = 0; j < n_; ++j)
        gaps.segment(j * rows, rows) = (at.x.col(d) - data_.inputs.x(j, d)).square();
      if (data_.categorical[to_size(d)]) gaps = gaps.min(Scalar{1});
      distances += precision(d) * gaps;
      effect(d, gaps, k, nullptr);
      for (Eigen::Index j = 0; j < n_; ++j) {
        if (data_.inputs.active(j, d) != 0)
          total.segment(j * rows, rows) += k.segment(j * rows, rows) * at.active.col(d);
      }
      prior_variance += value(layout_.effect(d)) * at.active.col(d);
    }
    kernel_(distances, k, nullptr);
    total += value(layout_.signal()) * k;
    for (Eigen::Index b = 0; b < at.basis.cols(); ++b) {
      for (Eigen::Index j = 0; j < n_; ++j) total.segment(j * rows, rows) += at.basis.col(b) * data_.inputs.basis(j, b);
      prior_variance += at.basis.col(b).square();
    }

    Matrix whitened(rows, n_);
    whitened.noalias() = Eigen::Map<const Matrix>(total.data(), rows, n_) * whitener_;
    Posterior posterior{Lane<Scalar>::Zero(rows), std::move(prior_variance)};
    for (Eigen::Index j = 0; j < n_; ++j) {
      posterior.mean += whitened.col(j).array() * static_cast<Scalar>(white_targets_[j]);
      posterior.variance -= whitened.col(j).array().square();
    }
    posterior.variance = posterior.variance.max(Scalar{0});
    return posterior;
  }

 private:
  using Table = typename GpInputs<Scalar>::Table;
  using Matrix = Eigen::Matrix<Scalar, Eigen::Dynamic, Eigen::Dynamic>;
  using Exact = Eigen::Matrix<std::common_type_t<Scalar, double>, Eigen::Dynamic, Eigen::Dynamic>;
  using ExactVector = Eigen::Matrix<typename Exact::Scalar, Eigen::Dynamic, 1>;

  Scalar value(Eigen::Index i) const { return static_cast<Scalar>(std::exp(logs_[to_size(i)])); }
  Scalar precision(Eigen::Index d) const { return 1 / (value(d) * value(d)); }

  // Column d's own term and, unless null, its derivative in the log length scale. Options are unrelated in it.
  void effect(Eigen::Index d, const Lane<Scalar>& gaps, Lane<Scalar>& k, Lane<Scalar>* slope) const {
    const Scalar size = value(layout_.effect(d));
    if (data_.categorical[to_size(d)]) {
      k = size * (Scalar{1} - gaps);
      if (slope != nullptr) slope->setZero(gaps.size());
      return;
    }
    const Scalar scale = value(layout_.effect_scale());
    const Lane<Scalar> distances = gaps * (precision(d) / (scale * scale));
    kernel_(distances, k, slope);
    k *= size;
    if (slope != nullptr) *slope *= size * distances;
  }

  // Pairs are the columns of a lower triangle, end to end, so that each pass over them is one long vector loop.
  void for_each_pair_run(const auto& visit) const {
    for (Eigen::Index j = 0, start = 0; j < n_; start += n_ - j, ++j) visit(j, start, n_ - j);
  }

  void pair_up() {
    const Table& x = data_.inputs.x;
    const Table& active = data_.inputs.active;
    const Table& basis = data_.inputs.basis;
    const Eigen::Index pairs = n_ * (n_ + 1) / 2;
    gaps_.resize(pairs, layout_.columns);
    both_active_.resize(pairs, layout_.columns);
    basis_products_.setZero(pairs);
    for_each_pair_run([&](Eigen::Index j, Eigen::Index start, Eigen::Index count) {
      for (Eigen::Index d = 0; d < layout_.columns; ++d) {
        const Scalar widest = data_.categorical[to_size(d)] ? 1 : std::numeric_limits<Scalar>::max();
        gaps_.col(d).segment(start, count) = (x.col(d).tail(count) - x(j, d)).square().min(widest);
        both_active_.col(d).segment(start, count) = active.col(d).tail(count) * active(j, d);
      }
      for (Eigen::Index b = 0; b < basis.cols(); ++b)
        basis_products_.segment(start, count) += basis.col(b).tail(count) * basis(j, b);
    });
  }

  // Rounding, or a kernel that is not positive definite, can defeat Cholesky. Jitter grows until it does not, which
  // is at the latest when the diagonal dominates.
  void factorise(const Lane<Scalar>& covariances) {
    const double largest = covariances.abs().maxCoeff();
    require(is_finite(covariances.sum()), "the kernel gave a correlation that is not finite");
    Exact factor(n_, n_);
    for (double jitter = 16 * std::numeric_limits<Scalar>::epsilon() * largest;; jitter *= 10) {
      for_each_pair_run([&](Eigen::Index j, Eigen::Index start, Eigen::Index count) {
        factor.col(j).tail(count) = covariances.segment(start, count).template cast<double>().matrix();
        factor(j, j) += noise_of(to_size(j)) + jitter;
      });
      if (Eigen::LLT<Eigen::Ref<Exact>>(factor).info() == Eigen::Success) break;
    }
    inverse_factor_.setIdentity(n_, n_);
    factor.template triangularView<Eigen::Lower>().solveInPlace(inverse_factor_);
    whitener_ = inverse_factor_.transpose().template cast<Scalar>();
    white_targets_.setZero(n_);
    log_likelihood_ = -0.5 * to_double(n_) * std::log(2 * std::numbers::pi);
    for (Eigen::Index j = 0; j < n_; ++j) {
      white_targets_ += inverse_factor_.col(j) * data_.targets[to_size(j)];
      log_likelihood_ -= std::log(factor(j, j)) + 0.5 * square(white_targets_[j]);
    }
  }

  // Each pair's weight in the trace, and the derivatives in the two log noises.
  Lane<Scalar> trace_weights(double& noise_slope, double& uneven_slope) const {
    ExactVector alpha(n_);
    for (Eigen::Index j = 0; j < n_; ++j) alpha[j] = inverse_factor_.col(j).dot(white_targets_);
    Lane<Scalar> weights(gaps_.rows());
    for_each_pair_run([&](Eigen::Index j, Eigen::Index start, Eigen::Index /*count*/) {
      for (Eigen::Index i = j; i < n_; ++i) {
        const double inverse = inverse_factor_.col(i).tail(n_ - i).dot(inverse_factor_.col(j).tail(n_ - i));
        weights[start + i - j] = static_cast<Scalar>(alpha[i] * alpha[j] - inverse);
      }
      weights[start] /= 2;
      noise_slope += weights[start] * value(layout_.noise());
      uneven_slope += weights[start] * value(layout_.uneven_noise()) * data_.noisiness[to_size(j)];
    });
    return weights;
  }

  GpData<Scalar> data_;
  Profile<Scalar> kernel_;
  GpLayout layout_;
  Eigen::Index n_;

  Table gaps_;  // squared, by pair and column
  Table both_active_;
  Lane<Scalar> basis_products_;

  std::vector<double> logs_;
  Exact inverse_factor_;
  Matrix whitener_;  // its transpose
  ExactVector white_targets_;
  double log_likelihood_ = 0;
};

}  // namespace hone::detail
