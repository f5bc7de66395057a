#pragma once

#include <algorithm>
#include <cmath>

#include <hone/pruners/hyperband.hpp>
#include <hone/support/config.hpp>
#include <hone/support/random.hpp>

namespace hone {

HONE_INLINE bool Hyperband::should_prune(const History& history, const Record& trial) {
  detail::check_pruner(min_steps >= 1, "Hyperband: min_steps", detail::to_double(min_steps), "at least 1");
  detail::check_pruner(max_steps.value_or(min_steps) >= min_steps, "Hyperband: max_steps",
                       detail::to_double(max_steps.value_or(0)), "at least min_steps");
  detail::check_pruner(reduction >= 2, "Hyperband: reduction", reduction, "at least 2");
  if (memory.brackets.empty() && !open_brackets(history)) return false;
  const detail::RungSchedule schedule{min_steps, reduction};
  memory.finished.for_each_new(
      history, [&](const Record& other) { memory.brackets[bracket_of(history, other)].enter(schedule, other); });
  const std::size_t bracket = bracket_of(history, trial);
  const std::int64_t step = trial.curve.back().step;
  return step < *memory.last_step && detail::to_size(schedule.height(step)) > bracket &&
         memory.brackets[bracket].eliminates(schedule, history, trial) && !memory.incumbent.protects(history, trial);
}

HONE_INLINE bool Hyperband::open_brackets(const History& history) {
  memory.last_step = max_steps;
  memory.seen_for_last_step.for_each_new(history, [&](const Record& other) {
    if (!memory.last_step && other.state == TrialState::complete && !other.curve.empty()) {
      memory.last_step = std::max(min_steps, other.curve.back().step);
    }
  });
  if (!memory.last_step) return false;
  for (auto rungs = detail::RungSchedule{min_steps, reduction}.height(*memory.last_step); rungs > 0; --rungs) {
    memory.shares.push_back(std::pow(reduction, rungs) / detail::to_double(rungs));
  }
  memory.brackets.resize(memory.shares.size());
  return true;
}

HONE_INLINE std::size_t Hyperband::bracket_of(const History& history, const Record& trial) const {
  constexpr std::uint64_t bracket_stream = 0x6879706572;
  Rng rng(detail::mix(history.problem().seed, bracket_stream), history.counted_before(trial.number));
  return rng.weighted(memory.shares);
}

}  // namespace hone
