// Fitting a Gaussian process's hyperparameters to data (Rasmussen and Williams 2006, section 5.4.1).
#pragma once

#include <algorithm>
#include <cmath>
#include <cstddef>
#include <limits>
#include <vector>

#include <hone/linalg/eigen_cholesky.hpp>
#include <hone/support/numeric.hpp>
#include <hone/surrogates/gp_covariance.hpp>
#include <hone/surrogates/gp_parameters.hpp>
#include <hone/surrogates/gp_posterior.hpp>
#include <hone/surrogates/lanes.hpp>
#include <hone/surrogates/lower_triangular.hpp>

namespace hone::detail {

// All the hyperparameters as one vector.
inline std::vector<double> flattened(const GpHyperparameters& theta) {
  std::vector<double> all = theta.length_scales;
  for (const double effect : theta.effects) all.push_back(effect);
  for (const double each : {theta.effect_scale, theta.signal, theta.noise, theta.uneven_noise}) all.push_back(each);
  return all;
}

inline GpHyperparameters unflattened(const std::vector<double>& all, std::size_t columns) {
  const double* const effects = all.data() + columns;
  const double* const rest = effects + columns;
  return {{.length_scales = {all.data(), effects},
           .signal = rest[1],
           .noise = rest[2],
           .effects = {effects, rest},
           .effect_scale = rest[0]},
          rest[3]};
}

// The prior of each, in the same order. `active_columns` is the mean over the points.
inline std::vector<LogNormal> flattened(const GpHyperprior& prior, const std::vector<bool>& categorical,
                                        double active_columns) {
  constexpr double few_columns = 10;
  const double log_columns = std::log(std::max(active_columns, 1.0));
  const double widening = prior.sparsity * std::max(0.0, log_columns - std::log(few_columns));
  std::vector<LogNormal> all;
  for (const bool choice : categorical) {
    const LogNormal& scale = choice ? prior.choice_length_scale : prior.length_scale;
    all.push_back({scale.mean + log_columns, scale.deviation + (choice ? 0 : widening)});
  }
  for (const bool choice : categorical) {
    const LogNormal& effect = choice ? prior.choice_effect : prior.effect;
    all.push_back({effect.mean - log_columns, effect.deviation});
  }
  for (const LogNormal& each : {prior.effect_scale, prior.signal, prior.noise, prior.uneven_noise}) all.push_back(each);
  return all;
}

// The lower triangle of K⁻¹ = U Uᵀ, where U = L⁻ᵀ. Skipping U's zeros makes it a third of the work of solving K X = I.
inline Eigen::MatrixXd inverse_of(const Eigen::LLT<Eigen::MatrixXd>& cholesky) {
  const Eigen::Index n = cholesky.rows();
  const LowerTriangular<double> factor(cholesky.matrixLLT());
  Eigen::MatrixXd upper = Eigen::MatrixXd::Zero(n, n);
  Tile<double> rows(lane_count<double>, n);
  for (Eigen::Index first = 0; first < n; first += rows.rows()) {
    const Eigen::Index count = std::min(rows.rows(), n - first);
    rows.setZero();
    for (Eigen::Index i = 0; i < count; ++i) rows(i, first + i) = 1;
    factor.solve_in_place(rows, first);
    for (Eigen::Index j = first; j < n; ++j) std::copy_n(&rows(0, j), count, &upper(first, j));
  }
  Eigen::MatrixXd inverse = Eigen::MatrixXd::Zero(n, n);
  const Eigen::Index panel = std::max<Eigen::Index>(24, n / 10);
  for (Eigen::Index first = 0; first < n; first += panel) {
    const Eigen::Index end = std::min(first + panel, n);
    inverse.block(0, 0, end, end).selfadjointView<Eigen::Lower>().rankUpdate(upper.block(0, first, end, end - first));
  }
  return inverse;
}

// The derivatives of log p(y | X) by the logarithms of the hyperparameters: each is tr((α αᵀ - K⁻¹) dK) / 2.
// `terms` is scratch space, which is large enough to be worth reusing.
template <class Scalar>
GpHyperparameters log_likelihood_gradient(const GpCovariance<Scalar>& covariance, const GpData<Scalar>& data,
                                          TermsByTile<Scalar>& terms) {
  const GpSolution solution(covariance_matrix(covariance, data, &terms), data.targets,
                            std::numeric_limits<Scalar>::epsilon());
  const Eigen::MatrixXd inverse = inverse_of(solution.cholesky);
  const double* const alpha = solution.alpha.data();
  const auto weight = [&](Eigen::Index i, Eigen::Index j) { return alpha[i] * alpha[j] - inverse.coeff(i, j); };

  const GpHyperparameters& theta = covariance.hyperparameters();
  GpHyperparameters gradient = unflattened(std::vector<double>(flattened(theta).size()), theta.effects.size());
  for (Eigen::Index first = 0; first < inverse.rows(); first += lane_count<Scalar>) {
    // A pair below the diagonal stands for its mirror image too, which cancels the half.
    const Eigen::Index end = std::min(first + lane_count<Scalar>, inverse.rows());
    Tile<Scalar> weights = Tile<Scalar>::Zero(lane_count<Scalar>, end);
    for (Eigen::Index j = 0; j < end; ++j) {
      for (Eigen::Index i = std::max(first, j + 1); i < end; ++i)
        weights.coeffRef(i - first, j) = static_cast<Scalar>(weight(i, j));
    }
    for (Eigen::Index i = first; i < end; ++i) {
      weights(i - first, i) = static_cast<Scalar>(weight(i, i) / 2);
      gradient.noise += weight(i, i) / 2 * theta.noise;
      gradient.uneven_noise += weight(i, i) / 2 * theta.uneven_noise * data.noise_weights[to_size(i)];
    }
    covariance.add_gradient(data.inputs, to_size(first), terms[to_size(first / lane_count<Scalar>)], weights, gradient);
  }
  return gradient;
}

// Climbs from the prior's mean towards the maximum a posteriori, by Rprop (Riedmiller and Braun 1993), which uses only
// the signs of the gradient. Taking few steps also keeps it from overfitting few points.
template <class Scalar>
GpHyperparameters fit_hyperparameters(const AnyKernel<Scalar>& kernel, const std::vector<bool>& categorical,
                                      const GpData<Scalar>& data, const GpHyperprior& hyperprior, int steps) {
  constexpr double first_step = 0.4;  // in prior deviations
  constexpr double step_growth = 1.2;
  constexpr double step_shrinkage = 0.5;
  constexpr double lowest_log = -14;
  constexpr double highest_log = 9;

  double active_cells = 0;
  for (std::size_t d = 0; d < categorical.size(); ++d) {
    for (std::size_t i = 0; i < data.inputs.size(); ++i) active_cells += data.inputs.active(i, d);
  }
  const std::vector<LogNormal> priors =
      flattened(hyperprior, categorical, active_cells / to_double(data.inputs.size()));
  std::vector<double> logs;
  std::vector<double> step_sizes;
  for (const LogNormal& prior : priors) {
    logs.push_back(prior.mean);
    step_sizes.push_back(first_step * prior.deviation);
  }
  const auto current = [&] {
    std::vector<double> values = logs;
    for (double& value : values) value = std::exp(value);
    return unflattened(values, categorical.size());
  };

  std::vector<double> last_slopes(logs.size());
  TermsByTile<Scalar> terms;
  for (int step = 0; step < steps; ++step) {
    const std::vector<double> gradient =
        flattened(log_likelihood_gradient(GpCovariance<Scalar>(kernel, categorical, current()), data, terms));
    for (std::size_t i = 0; i < logs.size(); ++i) {
      const double slope = gradient[i] - (logs[i] - priors[i].mean) / square(priors[i].deviation);
      const double agreement = slope * last_slopes[i];
      step_sizes[i] *= agreement > 0 ? step_growth : agreement < 0 ? step_shrinkage : 1;
      logs[i] = std::clamp(logs[i] + (slope > 0 ? step_sizes[i] : -step_sizes[i]), lowest_log, highest_log);
      last_slopes[i] = agreement < 0 ? 0 : slope;
    }
  }
  return current();
}

}  // namespace hone::detail
