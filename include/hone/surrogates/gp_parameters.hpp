// The hyperparameters of a Gaussian process, and the prior under which they are fitted.
#pragma once

#include <vector>

namespace hone {

// The covariance of two points is
//     signal * k(their distance)  +  the sum over columns of  effects[d] * k(their distance in column d alone),
// where a distance is in length scales, and in the sum in `effect_scale` times those. An observation adds `noise`.
// The main effects learn what each column does on its own from few points; the joint term learns how they interact.
struct GpParameters {
  std::vector<double> length_scales{};
  double signal = 1;
  double noise = 1e-6;
  std::vector<double> effects{};  // may be empty
  double effect_scale = 1;
};

namespace detail {

// Here `effects` has an entry for each column.
struct GpHyperparameters : GpParameters {
  double uneven_noise = 0;  // heteroscedastic: each observation adds its own multiple of this variance

  double noise_variance(double noise_weight) const { return noise + uneven_noise * noise_weight; }
};

// The mean and the standard deviation of a hyperparameter's logarithm.
struct LogNormal {
  double mean;
  double deviation;
};

// Independent priors, for inputs in the unit cube and targets of unit variance. The more columns there are, the less
// each is expected to matter: with D active in an average point, length scales are multiplied by D and effects
// divided by it.
struct GpHyperprior {
  LogNormal length_scale{-2.34, 0.85};
  LogNormal choice_length_scale{-1.04, 0.7};
  LogNormal effect{-0.95, 0.22};
  LogNormal choice_effect{0.15, 0.22};
  LogNormal effect_scale{-1.15, 1};
  LogNormal signal{0.55, 1.2};
  LogNormal noise{-7, 3};
  LogNormal uneven_noise{-7, 1.75};

  // Among many columns few matter, so beyond ten the deviation of `length_scale` grows by this times log(D / 10).
  double sparsity = 0.9;
};

}  // namespace detail
}  // namespace hone
