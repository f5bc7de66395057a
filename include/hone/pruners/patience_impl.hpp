#pragma once

#include <hone/pruners/patience.hpp>
#include <hone/support/config.hpp>

namespace hone {

HONE_INLINE bool Patience::should_prune(const History& history, const Record& trial) {
  detail::check_pruner(reports >= 1, "Patience: reports", reports, "at least 1");
  detail::check_pruner(min_delta >= 0, "Patience: min_delta", min_delta, "at least 0");
  const auto& best = memory.best.of(history, trial, min_delta);
  if (best.seen - best.reports < detail::to_size(reports)) return false;
  if (pruner) return pruner.should_prune(history, trial);
  if (!detail::Incumbent::is_reliable(history)) return false;
  const Record& leader = *history.best();
  const double bar = leader.curve.empty()
                         ? history.mean_loss(leader)  // a known starting point has only its value
                         : memory.incumbent.loss_at(history, trial.curve.back().step).value_or(detail::huge);
  return best.loss - min_delta > bar;
}

}  // namespace hone
