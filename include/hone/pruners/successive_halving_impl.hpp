#pragma once

#include <algorithm>

#include <hone/pruners/successive_halving.hpp>
#include <hone/support/config.hpp>

namespace hone {
namespace detail {

HONE_INLINE std::int64_t RungSchedule::height(std::int64_t step) const {
  std::int64_t rungs = 0;
  for (std::int64_t left = step / first; left >= 1; left /= reduction) ++rungs;
  return rungs;
}

HONE_INLINE void Rungs::enter(const RungSchedule& schedule, const Record& trial) {
  if (!sets_a_bar(trial) || trial.curve.empty()) return;
  const auto height = to_size(schedule.height(trial.curve.back().step));
  if (height > rivals_.size()) rivals_.resize(height);
  for (std::size_t rung = 0; rung < height; ++rung) rivals_[rung].push_back(trial.number);
}

HONE_INLINE bool Rungs::eliminates(const RungSchedule& schedule, const History& history, const Record& trial) const {
  const std::size_t reports = trial.curve.size();
  const auto height = to_size(schedule.height(trial.curve.back().step));
  if (height == 0 || height > rivals_.size()) return false;
  if (reports > 1 && to_size(schedule.height(trial.curve[reports - 2].step)) == height) return false;
  std::size_t rivals = 0;
  std::size_t ahead = 0;
  for_each_rival(history, rivals_[height - 1], [&](const Record& rival) {
    if (rival.curve.front().step > trial.curve.back().step) return;
    ++rivals;
    if (is_ahead(rival, trial, sign_of(history))) ++ahead;
  });
  return ahead >= std::max<std::size_t>(1, (rivals + 1) / to_size(schedule.reduction));
}

HONE_INLINE bool Rungs::is_ahead(const Record& rival, const Record& trial, double sign) {
  const std::int64_t step = std::min(trial.curve.back().step, rival.curve.back().step);
  const double own =
      std::min(loss_at(trial.curve, step, sign).value_or(-huge), reported_loss(trial.curve.back(), sign));
  return loss_at(rival.curve, step, sign).value_or(huge) < own;
}

}  // namespace detail

HONE_INLINE bool SuccessiveHalving::should_prune(const History& history, const Record& trial) {
  detail::check_pruner(min_steps >= 1, "SuccessiveHalving: min_steps", detail::to_double(min_steps), "at least 1");
  detail::check_pruner(reduction >= 2, "SuccessiveHalving: reduction", reduction, "at least 2");
  const detail::RungSchedule schedule{min_steps, reduction};
  memory.finished.for_each_new(history, [&](const Record& other) { memory.rungs.enter(schedule, other); });
  return memory.rungs.eliminates(schedule, history, trial) && !memory.incumbent.protects(history, trial);
}

}  // namespace hone
