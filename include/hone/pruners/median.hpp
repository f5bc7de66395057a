#pragma once

#include <algorithm>
#include <cstdint>
#include <numeric>

#include <hone/core/on_use.hpp>
#include <hone/pruners/common.hpp>

namespace hone {

// Prunes a trial whose best report so far is worse than the median of the complete trials at the same step.
struct MedianPruner {
  int min_trials = 5;          // so many complete trials must have reported the step
  std::int64_t min_steps = 0;  // no earlier step is judged

  struct Memory {
    detail::FinishedTrials finished;
    detail::LossesByStage by_step;
  } memory{};

  template <class = OnUse>
  bool should_prune(const History& history, const Record& trial) {
    detail::check_pruner(min_trials >= 1, "MedianPruner: min_trials", min_trials, "at least 1");
    memory.finished.for_each_new(history, [&](const Record& other) {
      if (other.state != TrialState::complete) return;
      for (const Report& report : other.curve) memory.by_step.add(report.step, detail::reported_loss(history, report));
    });
    const std::int64_t step = trial.curve.back().step;
    const auto losses = memory.by_step.at(step);
    if (step < min_steps || std::ssize(losses) < min_trials) return false;
    const double median = std::midpoint(losses[(losses.size() - 1) / 2], losses[losses.size() / 2]);
    return std::all_of(trial.curve.rbegin(), trial.curve.rend(),
                       [&](const Report& report) { return detail::reported_loss(history, report) > median; });
  }
};

}  // namespace hone
