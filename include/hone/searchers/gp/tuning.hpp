// The constants of the search by Gaussian process that were chosen by experiment, and not by theory.
// `benchmarks/run gp_tuning` fits them again, and docs/auto.md says what each part is for.
#pragma once

#include <hone/surrogates/gp_parameters.hpp>

namespace hone::detail {

// Losses are warped and standardised, so a mean or a deviation here is in standard deviations of the warped losses.
struct GpTuning {
  // The initial design of n points spans design_width + design_growth * n of each range, around its centre.
  double design_width = 0.15;
  double design_growth = 0.1;

  // A loss that lies g times as far above the best as the median does becomes (1 + warp_stretch * g)^warp_power.
  double warp_stretch = 1.5;
  double warp_power = 0.27;

  // The worst trial's uneven noise is e to this power times the best one's.
  double noise_growth = 4.6;

  // The prior mean is pessimistic: unexplored places are expected to be poor. The data can shift it.
  double prior_mean = 1.6;
  double prior_mean_deviation = 0.6;

  GpHyperprior hyperprior{};

  // An improvement counts only beyond so many standard deviations of the noise.
  double noise_margin = 0.7;

  // Steering goes by three measures of a search with n finished trials, of which s have followed the best:
  //   age = min(n, 40) / 20      maturity = clamp(n / 40, 1, 2.5)^maturity_power      stall = 1 + min(s, 100) / 10
  double maturity_power = 0.3;

  // The acquisition is shown the posterior deviation times deviation_scale * age^-deviation_decay * maturity.
  double deviation_scale = 0.62;
  double deviation_decay = 0.73;

  // The logarithm of the acquisition gains this times that of the deviation.
  double exploration_bonus = 2.7;

  // It loses these for each choice that differs from the best trial's, and for each whole range that a number moves.
  // Both are multiplied by the locality, age^locality_growth * maturity * stall^-locality_release.
  double option_penalty = 1.2;
  double distance_penalty = 3;
  double locality_growth = 1.2;
  double locality_release = 0.7;

  // It loses this for each number that runs to a bound, unless the best trial is there too.
  double boundary_penalty = 2.4;

  // Candidates are mutations whose step, as a share of the range, has a uniform logarithm. First they are mutations of
  // good trials. Then they refine the best candidates, with a logarithm that falls by refinement_decay a round.
  double least_log_step = -3.5;
  double most_log_step = -0.8;
  double least_log_refinement = -3;
  double most_log_refinement = -1;
  double refinement_decay = 0.5;

  // The prior mean with several objectives.
  double multi_objective_prior_mean = 0.5;

  // The acquisition is multiplied by the chance that measured constraints hold, to this power. It is above 1 because
  // the acquisition is highest just beyond their limit.
  double feasibility_power = 2;

  // The model of an earlier study has this prior mean. Its own mean joins the new model's with a weight that is
  // learnt, from a normal prior.
  double earlier_prior_mean = 1;
  double transfer_weight = 0.7;
  double transfer_weight_deviation = 0.5;
};

}  // namespace hone::detail
