#pragma once

#include <cstddef>
#include <map>

#include <hone/core/on_use.hpp>
#include <hone/core/pruner.hpp>
#include <hone/pruners/common.hpp>

namespace hone {

// Prunes a trial that has stopped improving short of the best trial's value. One that has levelled off ahead of it
// is left to finish, since a pruned trial cannot win.
struct Patience {
  int reports = 10;      // so many in a row without progress
  double min_delta = 0;  // a gain of this or less is no progress
  AnyPruner pruner{};    // if given, it judges the stalled trials instead

  struct Progress {
    std::size_t seen = 0;
    std::size_t last_gain = 0;
    double loss = huge;
  };
  std::map<std::size_t, Progress> memory{};  // of the running trials

  template <class = OnUse>
  bool should_prune(const History& history, const Record& trial) {
    detail::check_pruner(reports >= 1, "Patience: reports", reports, "at least 1");
    detail::check_pruner(min_delta >= 0, "Patience: min_delta", min_delta, "at least 0");
    std::erase_if(memory, [&](const auto& entry) { return history[entry.first].state != TrialState::running; });
    Progress& progress = memory[trial.number];
    if (progress.seen >= trial.curve.size()) progress = {};  // the trial has been started again
    while (progress.seen < trial.curve.size()) {
      const double loss = detail::reported_loss(history, trial.curve[progress.seen++]);
      if (loss < progress.loss - min_delta) progress = {progress.seen, progress.seen, loss};
    }
    if (progress.seen - progress.last_gain < detail::to_size(reports)) return false;
    if (pruner) return pruner.should_prune(history, trial);
    return history.best() != nullptr && progress.loss - min_delta > history.loss(*history.best());
  }
};

}  // namespace hone
