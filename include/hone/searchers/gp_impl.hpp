#pragma once

#include <hone/searchers/common.hpp>
#include <hone/searchers/gp.hpp>
#include <hone/searchers/gp/search.hpp>
#include <hone/searchers/gp/windows.hpp>
#include <hone/support/settings.hpp>

namespace hone::detail {

HONE_INLINE AnySearcher::State start_gp_search(const GpPlan& plan, const Problem& problem) {
  check_at_least("Gp", "initial_trials", plan.initial_trials, 0);
  if (plan.domain_reduction) check_domain_reduction(*plan.domain_reduction);
  return start_search<GpSearch>(plan, problem);
}

HONE_INLINE Description describe_gp_search(const GpPlan& plan, bool steering, const Description& kernel,
                                           const Description& acquisition) {
  Description whole{"Gp",
                    {{"initial_trials", plan.initial_trials},
                     {"steering", steering},
                     {"earlier", plan.earlier.size()},
                     {"domain_reduction", plan.domain_reduction.has_value()}}};
  whole.include("kernel", kernel);
  whole.include("acquisition", acquisition);
  if (const auto& reduction = plan.domain_reduction) {
    whole.add("oscillation", reduction->oscillation);
    whole.add("pan", reduction->pan);
    whole.add("zoom", reduction->zoom);
    whole.add("smallest_window", reduction->smallest_window);
  }
  return whole;
}

}  // namespace hone::detail
