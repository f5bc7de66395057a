// An acquisition says how much a point is worth trying. Higher is better.
#pragma once

#include <algorithm>
#include <cmath>
#include <concepts>
#include <cstddef>
#include <numbers>

#include <hone/core/description.hpp>
#include <hone/support/error.hpp>
#include <hone/support/numeric.hpp>
#include <hone/support/settings.hpp>

namespace hone {

// What the model expects of a point. These are losses, warped and scaled to unit deviation: lower is better.
struct Belief {
  double mean = 0;
  double deviation = 1;
  double best = 0;        // the mean at the best point so far
  std::size_t round = 0;  // how many trials have followed the initial ones
};

// One that gives the logarithm of a positive worth may say so with `static constexpr bool logarithmic = true`.
// Only then can the searcher weigh it against its own sense of where to go.
template <class A>
concept Acquisition = std::copy_constructible<A> && requires(const A& acquisition, const Belief& belief) {
  { acquisition(belief) } -> std::convertible_to<double>;
};

// Multiplies an acquisition's exploration by `factor` with each round after the first `delay`.
struct Decay {
  double factor = 1;
  std::size_t delay = 0;

  double operator()(std::size_t round) const {
    return factor == 1 || round <= delay ? 1 : std::pow(factor, detail::to_double(round - delay));
  }
};

namespace detail {

template <class A>
concept Logarithmic = A::logarithmic;

// Far down the normal's tail, where it underflows: Phi(-t) / phi(t) = 1 / (t + this), by Laplace's continued fraction.
inline double mills_remainder(double t) {
  double tail = 0;
  for (int term = 12; term > 0; --term) tail = term / (t + tail);
  return tail;
}

inline double log_normal_density(double z) { return -0.5 * z * z - 0.5 * std::log(2 * std::numbers::pi); }

inline double log_normal_cdf(double z) {
  return z > -8 ? std::log(normal_cdf(z)) : log_normal_density(z) - std::log(mills_remainder(-z) - z);
}

// E max(z - X, 0) for a standard normal X.
inline double unit_improvement(double z) { return z * normal_cdf(z) + normal_density(z); }

inline double log_unit_improvement(double z) {
  if (z > -8) return std::log(unit_improvement(z));
  const double remainder = mills_remainder(-z);
  return log_normal_density(z) + std::log(remainder / (remainder - z));
}

// Also checks the settings.
inline Description describe_acquisition(const char* name, const char* setting, double exploration, const Decay& decay) {
  check_at_least(name, setting, exploration, 0);
  require(is_finite(decay.factor) && decay.factor > 0 && decay.factor <= 1,
          "{}: the decay's factor is {}, but must be above 0 and at most 1", name, decay.factor);
  return {name, {{setting, exploration}, {"decay", decay.factor}, {"delay", decay.delay}}};
}

}  // namespace detail

// By how much the point is expected to beat the best by more than xi. As a logarithm, it ranks even hopeless points.
struct ExpectedImprovement {
  double xi = 0;
  Decay decay{};

  static constexpr bool logarithmic = true;

  double operator()(const Belief& belief) const {
    const double z = (belief.best - xi * decay(belief.round) - belief.mean) / belief.deviation;
    return std::log(belief.deviation) + detail::log_unit_improvement(z);
  }

  Description describe() const { return detail::describe_acquisition("ExpectedImprovement", "xi", xi, decay); }
};

// How likely the point is to beat the best by more than xi, as a logarithm.
struct ProbabilityOfImprovement {
  double xi = 0.01;
  Decay decay{};

  static constexpr bool logarithmic = true;

  double operator()(const Belief& belief) const {
    return detail::log_normal_cdf((belief.best - xi * decay(belief.round) - belief.mean) / belief.deviation);
  }

  Description describe() const { return detail::describe_acquisition("ProbabilityOfImprovement", "xi", xi, decay); }
};

// How good the point is if it turns out kappa deviations better than expected.
struct UpperConfidenceBound {
  double kappa = 2.576;
  Decay decay{};

  double operator()(const Belief& belief) const { return kappa * decay(belief.round) * belief.deviation - belief.mean; }

  Description describe() const { return detail::describe_acquisition("UpperConfidenceBound", "kappa", kappa, decay); }
};

}  // namespace hone
