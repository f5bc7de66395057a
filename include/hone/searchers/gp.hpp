#pragma once

#include <optional>

#include <hone/core/history.hpp>
#include <hone/core/on_use.hpp>
#include <hone/core/searcher.hpp>
#include <hone/searchers/domain_reduction.hpp>
#include <hone/searchers/gp_search.hpp>
#include <hone/support/settings.hpp>
#include <hone/surrogates/acquisitions.hpp>
#include <hone/surrogates/kernels.hpp>

namespace hone {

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

  template <class Use = OnUse>
  detail::GpSearch<Later<float, Use>> start(const Problem& problem) const {
    detail::check_at_least("Gp", "initial_trials", initial_trials, 0);
    if (domain_reduction) detail::check(*domain_reduction);
    return {{.kernel = detail::profile_of<Later<float, Use>>(kernel),
             .acquisition = acquisition,
             .steered = steering && detail::Logarithmic<A>,
             .initial_trials = detail::to_size(initial_trials),
             .domain_reduction = domain_reduction,
             .earlier = earlier},
            problem};
  }

  Description describe() const {
    Description whole{"Gp",
                      {{"initial_trials", initial_trials},
                       {"steering", steering},
                       {"earlier", earlier.size()},
                       {"domain_reduction", domain_reduction.has_value()}}};
    whole.include("kernel", detail::description_of(kernel));
    whole.include("acquisition", detail::description_of(acquisition));
    if (const auto& reduction = domain_reduction) {
      whole.add("oscillation", reduction->oscillation);
      whole.add("pan", reduction->pan);
      whole.add("zoom", reduction->zoom);
      whole.add("smallest_window", reduction->smallest_window);
    }
    return whole;
  }
};

}  // namespace hone
