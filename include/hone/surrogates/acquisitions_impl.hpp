#pragma once

#include <cmath>

#include <hone/support/config.hpp>
#include <hone/support/error.hpp>
#include <hone/support/numeric.hpp>
#include <hone/support/settings.hpp>
#include <hone/surrogates/acquisitions.hpp>
#include <hone/surrogates/normal_tail.hpp>

namespace hone {

HONE_INLINE double Decay::operator()(std::size_t round) const {
  return factor == 1 || round <= delay ? 1 : std::pow(factor, detail::to_double(round - delay));
}

namespace detail {

// How many standard deviations the mean lies below the best, less the margin xi.
inline double improvement_z(const Belief& belief, double xi, const Decay& decay) {
  return (belief.best - xi * decay(belief.round) - belief.mean) / belief.deviation;
}

// Also checks the settings.
inline Description describe_acquisition(const char* name, const char* setting, double exploration, const Decay& decay) {
  check_at_least(name, setting, exploration, 0);
  require(is_finite(decay.factor) && decay.factor > 0 && decay.factor <= 1,
          "{}: the decay's factor is {}, but must be above 0 and at most 1", name, decay.factor);
  return {name, {{setting, exploration}, {"decay", decay.factor}, {"delay", decay.delay}}};
}

}  // namespace detail

HONE_INLINE double ExpectedImprovement::operator()(const Belief& belief) const {
  return std::log(belief.deviation) + detail::log_unit_improvement(detail::improvement_z(belief, xi, decay));
}

HONE_INLINE Description ExpectedImprovement::describe() const {
  return detail::describe_acquisition("ExpectedImprovement", "xi", xi, decay);
}

HONE_INLINE double ProbabilityOfImprovement::operator()(const Belief& belief) const {
  return detail::log_normal_cdf(detail::improvement_z(belief, xi, decay));
}

HONE_INLINE Description ProbabilityOfImprovement::describe() const {
  return detail::describe_acquisition("ProbabilityOfImprovement", "xi", xi, decay);
}

HONE_INLINE Description UpperConfidenceBound::describe() const {
  return detail::describe_acquisition("UpperConfidenceBound", "kappa", kappa, decay);
}

}  // namespace hone
