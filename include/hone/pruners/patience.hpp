// Early stopping of trials that no longer improve.
#pragma once

#include <cstddef>

#include <hone/core/pruner.hpp>
#include <hone/pruners/common.hpp>

namespace hone {

// Prunes a trial that has stopped improving, and is behind where the best trial was at that step. One that has
// levelled off ahead of it is left to finish, since a pruned trial cannot win.
struct Patience {
  int reports = 10;      // so many in a row without progress
  double min_delta = 0;  // a gain of this or less is no progress
  AnyPruner pruner{};    // if given, it judges the stalled trials instead

  static constexpr bool needs_one_objective = true;

  struct Memory {
    detail::BestReports best;
    detail::Incumbent incumbent;
  } memory{};

  bool should_prune(const History& history, const Record& trial) {
    detail::check_pruner(reports >= 1, "Patience: reports", reports, "at least 1");
    detail::check_pruner(min_delta >= 0, "Patience: min_delta", min_delta, "at least 0");
    const auto& best = memory.best.of(history, trial, min_delta);
    if (best.seen - best.reports < detail::to_size(reports)) return false;
    if (pruner) return pruner.should_prune(history, trial);
    if (!detail::Incumbent::is_reliable(history)) return false;
    const Record& leader = *history.best();
    const double bar = leader.curve.empty() ? history.mean_loss(leader)  // a known starting point has only its value
                                            : memory.incumbent.loss_at(history, trial.curve.back().step).value_or(huge);
    return best.loss - min_delta > bar;
  }
};

}  // namespace hone
