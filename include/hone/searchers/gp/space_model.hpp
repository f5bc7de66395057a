// A Gaussian process over a whole search space, with its numbers, choices and conditional parameters.
#pragma once

#include <cmath>
#include <cstddef>
#include <memory>
#include <span>
#include <utility>
#include <vector>

#include <hone/schema/schema.hpp>
#include <hone/searchers/gp/observations.hpp>
#include <hone/searchers/gp/plan.hpp>
#include <hone/searchers/gp/region.hpp>
#include <hone/surrogates/gp_fit.hpp>
#include <hone/surrogates/gp_posterior.hpp>
#include <hone/surrogates/unit_table.hpp>

namespace hone::detail {

// The process before any trial. The schema and the plan must outlive it.
class SpacePrior {
 public:
  // `frame` is stretched to the unit cube, where the hyperprior holds. The prior mean is `constant_mean`, plus a share
  // of the function `related` if there is one.
  SpacePrior(const Schema& schema, const GpPlan& plan, Region frame, double constant_mean, RowFunction related = {})
      : plan_(&plan), frame_(std::move(frame)), constant_mean_(constant_mean), related_(std::move(related)) {
    for (const Dimension& dimension : schema) categorical_.push_back(dimension.categorical());
  }

  struct Encoded {
    GpInputs<float> inputs;
    std::vector<double> prior_means;
  };

  // Each part of the prior mean is also a basis function, so that the data can correct its weight.
  Encoded encode(std::span<const UnitRow> rows) const {
    const GpTuning& tuning = plan_->tuning;
    const std::vector<double> related = related_ ? related_(rows) : std::vector<double>();
    Encoded encoded{{rows.size(), categorical_.size(), related_ ? 2U : 1U}, std::vector(rows.size(), constant_mean_)};
    GpInputs<float>& inputs = encoded.inputs;
    for (std::size_t d = 0; d < categorical_.size(); ++d) {
      const bool choice = categorical_[d];
      for (std::size_t i = 0; i < rows.size(); ++i) {
        const float unit = rows[i][d];
        const bool active = unit != inactive_unit;
        inputs.x(i, d) = choice ? unit : active ? static_cast<float>((unit - frame_.low[d]) / frame_.width(d)) : 0.5F;
        inputs.active(i, d) = active ? 1 : 0;
      }
    }
    for (std::size_t i = 0; i < rows.size(); ++i) inputs.basis(i, 0) = static_cast<float>(tuning.prior_mean_deviation);
    for (std::size_t i = 0; i < related.size(); ++i) {
      encoded.prior_means[i] += tuning.transfer_weight * related[i];
      inputs.basis(i, 1) = static_cast<float>(tuning.transfer_weight_deviation * related[i]);
    }
    return encoded;
  }

  GpHyperparameters fit(const Observations& observations) const {
    return fit_hyperparameters(plan_->kernel, categorical_, residuals(observations), plan_->tuning.hyperprior,
                               fitting_steps);
  }

  GpPosterior<float> condition(const Observations& observations, const GpHyperparameters& hyperparameters) const {
    return {{plan_->kernel, categorical_, hyperparameters}, residuals(observations)};
  }

 private:
  static constexpr int fitting_steps = 8;

  // The observations, less the prior mean.
  GpData<float> residuals(const Observations& observations) const {
    Encoded encoded = encode(observations.rows);
    std::vector<double> targets = observations.targets;
    for (std::size_t i = 0; i < targets.size(); ++i) targets[i] -= encoded.prior_means[i];
    return {std::move(encoded.inputs), std::move(targets), observations.noise_weights};
  }

  const GpPlan* plan_;
  Region frame_;
  double constant_mean_;
  RowFunction related_;
  std::vector<bool> categorical_;
};

// The posterior mean and standard deviation at each of some points.
struct Forecast {
  std::vector<double> means;
  std::vector<double> deviations;
};

// The process conditioned on some observations.
class SpacePosterior {
 public:
  SpacePosterior(SpacePrior prior, Observations observations, const GpHyperparameters& hyperparameters)
      : prior_(std::move(prior)),
        observations_(std::move(observations)),
        posterior_(prior_.condition(observations_, hyperparameters)) {}

  // Their rows view memory that is not the posterior's own, and `predict` does not read them.
  const Observations& observations() const { return observations_; }

  // The values of the fantasy observations, which come last among the observations.
  std::span<const double> fantasies() const { return std::span(observations_.targets).last(fantasies_); }

  double noise_deviation(std::size_t observation) const {
    return std::sqrt(posterior_.hyperparameters().noise_variance(observations_.noise_weights[observation]));
  }

  Forecast predict(std::span<const UnitRow> rows) const {
    constexpr double least_variance = 1e-7;  // about float's rounding error, and acquisitions divide by its root
    const auto [inputs, prior_means] = prior_.encode(rows);
    GpMarginals marginals = posterior_.predict(inputs);
    Forecast forecast{std::move(marginals.means), std::move(marginals.variances)};
    for (std::size_t i = 0; i < rows.size(); ++i) {
      forecast.means[i] += prior_means[i];
      forecast.deviations[i] = std::sqrt(forecast.deviations[i] + least_variance);
    }
    return forecast;
  }

  // The posterior if trials at these points gave just what this one expects: the kriging believer (Ginsbourger,
  // Le Riche and Carraro 2010). Its variance there is gone, so no second trial is drawn to the same place.
  SpacePosterior with_fantasies(std::span<const UnitRow> rows) const {
    Observations extended = observations_;
    const std::vector<double> means = predict(rows).means;
    for (std::size_t i = 0; i < rows.size(); ++i) {
      extended.rows.push_back(rows[i]);
      extended.targets.push_back(means[i]);
      extended.noise_weights.push_back(0);
    }
    SpacePosterior believer(prior_, std::move(extended), posterior_.hyperparameters());
    believer.fantasies_ = fantasies_ + rows.size();
    return believer;
  }

 private:
  SpacePrior prior_;
  Observations observations_;
  GpPosterior<float> posterior_;
  std::size_t fantasies_ = 0;
};

using SharedPosterior = std::shared_ptr<const SpacePosterior>;

}  // namespace hone::detail
