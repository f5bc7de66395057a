// Acquisition functions for Bayesian optimisation. Each says how much a point is worth trying. Higher is better.
#pragma once

#include <concepts>
#include <cstddef>

#include <hone/core/description.hpp>
#include <hone/support/config.hpp>

namespace hone {

// The posterior at a point. These are losses, warped and scaled to unit deviation: lower is better.
struct Belief {
  double mean = 0;
  double deviation = 1;
  double best = 0;        // the mean at the best point so far
  std::size_t round = 0;  // how many trials have followed the initial ones
};

// One that gives the logarithm of a positive worth may say so with `static constexpr bool logarithmic = true`.
// Only then does `Gp` steer it, which adds penalties on the same logarithmic scale.
template <class A>
concept Acquisition = std::copy_constructible<A> && requires(const A& acquisition, const Belief& belief) {
  { acquisition(belief) } -> std::convertible_to<double>;
};

// Multiplies an acquisition's exploration by `factor` with each round after the first `delay`.
struct Decay {
  double factor = 1;
  std::size_t delay = 0;

  double operator()(std::size_t round) const;
};

namespace detail {

template <class A>
concept Logarithmic = A::logarithmic;

}  // namespace detail

// By how much the point is expected to beat the best by more than xi. As a logarithm, it ranks even hopeless points.
struct ExpectedImprovement {
  double xi = 0;
  Decay decay{};

  static constexpr bool logarithmic = true;

  double operator()(const Belief& belief) const;

  Description describe() const;
};

// How likely the point is to beat the best by more than xi, as a logarithm.
struct ProbabilityOfImprovement {
  double xi = 0.01;
  Decay decay{};

  static constexpr bool logarithmic = true;

  double operator()(const Belief& belief) const;

  Description describe() const;
};

// How good the point is if it turns out kappa deviations better than expected.
struct UpperConfidenceBound {
  double kappa = 2.576;
  Decay decay{};

  double operator()(const Belief& belief) const { return kappa * decay(belief.round) * belief.deviation - belief.mean; }

  Description describe() const;
};

}  // namespace hone

#ifndef HONE_COMPILED
#include <hone/surrogates/acquisitions_impl.hpp>
#endif
