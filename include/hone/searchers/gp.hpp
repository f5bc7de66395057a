// The searcher `Gp`. Its parts are in gp/.
#pragma once

#include <optional>

#include <hone/core/searcher.hpp>
#include <hone/searchers/domain_reduction.hpp>
#include <hone/searchers/earlier_trials.hpp>
#include <hone/searchers/gp/plan.hpp>
#include <hone/support/config.hpp>
#include <hone/surrogates/acquisitions.hpp>
#include <hone/surrogates/kernels.hpp>

namespace hone {
namespace detail {

// Checks the plan too.
AnySearcher::State start_gp_search(const GpPlan& plan, const Problem& problem);

// With `steering` as the user gave it, whether or not it applies.
Description describe_gp_search(const GpPlan& plan, bool steering, const Description& kernel,
                               const Description& acquisition);

template <class Settings>
GpPlan plan_of(const Settings& gp) {
  return {.kernel = any_kernel<float>(gp.kernel),
          .acquisition = any_acquisition(gp.acquisition),
          .steering = gp.steering && Logarithmic<decltype(gp.acquisition)>,
          .initial_trials = gp.initial_trials,
          .domain_reduction = gp.domain_reduction,
          .earlier = gp.earlier};
}

}  // namespace detail

// Bayesian optimisation: fits a Gaussian process to the trials, and tries the point that the acquisition values most.
template <Kernel K = Matern52, Acquisition A = ExpectedImprovement>
struct Gp {
  K kernel{};
  A acquisition{};

  // Trials before the model takes over. Starting points count among them.
  int initial_trials = 3;

  // Keeps a logarithmic acquisition near the best trial and off the bounds. Without it, the acquisition is the
  // textbook's.
  bool steering = true;

  std::optional<DomainReduction> domain_reduction{};

  // The trials of a related study, whose parameters are matched by path. The search learns how far to trust them.
  EarlierTrials earlier{};

  AnySearcher::State start(const Problem& problem) const {
    return detail::start_gp_search(detail::plan_of(*this), problem);
  }

  Description describe() const {
    return detail::describe_gp_search(detail::plan_of(*this), steering, detail::description_of(kernel),
                                      detail::description_of(acquisition));
  }
};

}  // namespace hone

#ifndef HONE_COMPILED
#include <hone/searchers/gp_impl.hpp>
#endif
