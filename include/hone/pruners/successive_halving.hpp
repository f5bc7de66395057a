// Asynchronous successive halving (Li and others 2020).
#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>

#include <hone/core/on_use.hpp>
#include <hone/pruners/common.hpp>

namespace hone {
namespace detail {

// Rungs stand at steps first, first * reduction, first * reduction^2 and so on.
struct Ladder {
  std::int64_t first;
  int reduction;

  // How many rungs are at or below the step.
  std::int64_t height(std::int64_t step) const {
    std::int64_t rungs = 0;
    for (std::int64_t left = step / first; left >= 1; left /= reduction) ++rungs;
    return rungs;
  }

  // The highest rung that this report is the first to reach, counted from 1, or else 0.
  std::int64_t reached(const Record& trial, std::size_t report) const {
    const std::int64_t rung = height(trial.curve[report].step);
    return report > 0 && height(trial.curve[report - 1].step) == rung ? 0 : rung;
  }

  template <class = OnUse>
  void enter(const History& history, const Record& trial, LossesByStage& rungs) const {
    for (std::size_t report = 0; report < trial.curve.size(); ++report) {
      if (const std::int64_t rung = reached(trial, report); rung > 0) {
        rungs.add(rung, reported_loss(history, trial.curve[report]));
      }
    }
  }

  bool drops(const History& history, const Record& trial, const LossesByStage& rungs) const {
    const auto rivals = rungs.at(reached(trial, trial.curve.size() - 1));
    const std::size_t places = std::max<std::size_t>(1, (rivals.size() + 1) / to_size(reduction));
    return !rivals.empty() && reported_loss(history, trial.curve.back()) > rivals[places - 1];
  }
};

}  // namespace detail

// At each rung, a trial goes on only if it is among the best 1 / reduction of those that have reached that rung.
struct SuccessiveHalving {
  std::int64_t min_steps = 1;  // the first rung; each of the others is `reduction` times as far
  int reduction = 3;

  struct Memory {
    detail::FinishedTrials finished;
    detail::LossesByStage rungs;
  } memory{};

  template <class = OnUse>
  bool should_prune(const History& history, const Record& trial) {
    detail::check_pruner(min_steps >= 1, "SuccessiveHalving: min_steps", detail::to_double(min_steps), "at least 1");
    detail::check_pruner(reduction >= 2, "SuccessiveHalving: reduction", reduction, "at least 2");
    const detail::Ladder ladder{min_steps, reduction};
    memory.finished.for_each_new(history, [&](const Record& other) { ladder.enter(history, other, memory.rungs); });
    return ladder.drops(history, trial, memory.rungs);
  }
};

}  // namespace hone
