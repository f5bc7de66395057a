// Asynchronous successive halving (Li and others 2020).
#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <vector>

#include <hone/pruners/common.hpp>

namespace hone {
namespace detail {

// Rungs stand at steps first, first * reduction, first * reduction^2 and so on.
struct RungSchedule {
  std::int64_t first;
  int reduction;

  // How many rungs are at or below the step.
  std::int64_t height(std::int64_t step) const {
    std::int64_t rungs = 0;
    for (std::int64_t left = step / first; left >= 1; left /= reduction) ++rungs;
    return rungs;
  }
};

// The finished trials that have reached each rung.
class Rungs {
 public:
  void enter(const RungSchedule& schedule, const Record& trial) {
    if (!sets_a_bar(trial) || trial.curve.empty()) return;
    const auto height = to_size(schedule.height(trial.curve.back().step));
    if (height > rivals_.size()) rivals_.resize(height);
    for (std::size_t rung = 0; rung < height; ++rung) rivals_[rung].push_back(trial.number);
  }

  // True if the trial's last report is its first at some rung, and too many of those that got there were ahead of it.
  bool eliminates(const RungSchedule& schedule, const History& history, const Record& trial) const {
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

 private:
  // Compares them at the furthest step that both have reached. Interpolating the trial's own curve must never count
  // against it.
  static bool is_ahead(const Record& rival, const Record& trial, double sign) {
    const std::int64_t step = std::min(trial.curve.back().step, rival.curve.back().step);
    const double own =
        std::min(loss_at(trial.curve, step, sign).value_or(-huge), reported_loss(trial.curve.back(), sign));
    return loss_at(rival.curve, step, sign).value_or(huge) < own;
  }

  std::vector<std::vector<std::size_t>> rivals_;
};

}  // namespace detail

// At each rung, a trial goes on only if it is among the best 1 / reduction of those that have reached that rung.
struct SuccessiveHalving {
  std::int64_t min_steps = 1;  // the first rung; each of the others is `reduction` times as far
  int reduction = 3;

  static constexpr bool needs_one_objective = true;

  struct Memory {
    detail::FinishedTrials finished;
    detail::Rungs rungs;
    detail::Incumbent incumbent;
  } memory{};

  bool should_prune(const History& history, const Record& trial) {
    detail::check_pruner(min_steps >= 1, "SuccessiveHalving: min_steps", detail::to_double(min_steps), "at least 1");
    detail::check_pruner(reduction >= 2, "SuccessiveHalving: reduction", reduction, "at least 2");
    const detail::RungSchedule schedule{min_steps, reduction};
    memory.finished.for_each_new(history, [&](const Record& other) { memory.rungs.enter(schedule, other); });
    return memory.rungs.eliminates(schedule, history, trial) && !memory.incumbent.protects(history, trial);
  }
};

}  // namespace hone
