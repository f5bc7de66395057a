// The median stopping rule (Golovin and others 2017).
#pragma once

#include <cstddef>
#include <cstdint>
#include <vector>

#include <hone/pruners/common.hpp>
#include <hone/support/config.hpp>

namespace hone {

// Prunes a trial whose best report so far is worse than the median of the successful trials at the same step.
struct MedianPruner {
  int min_trials = 5;          // so many successful trials must have passed the step
  std::int64_t min_steps = 0;  // no earlier step is judged

  static constexpr bool needs_one_objective = true;

  struct Memory {
    detail::FinishedTrials finished;
    std::vector<std::size_t> rivals;
    detail::BestReports best;
    detail::Incumbent incumbent;
  } memory{};

  bool should_prune(const History& history, const Record& trial);
};

}  // namespace hone

#ifndef HONE_COMPILED
#include <hone/pruners/median_impl.hpp>
#endif
