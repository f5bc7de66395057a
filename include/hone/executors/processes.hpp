// Running trials in worker processes.
#pragma once

#include <optional>

#include <hone/core/executor.hpp>
#include <hone/support/config.hpp>

namespace hone {

// Runs trials in forked processes, so that a crash or a hang fails only its own trial.
// A worker has a copy of the program's memory as it was when the search began: what it changes there, nobody sees.
struct Processes {
  // How many trials run at once. 0 means one for each thread of the budget, or else for each usable core.
  int workers = 0;

  // A trial that takes longer is killed.
  std::optional<Seconds> trial_timeout{};

  // As for Threads.
  int threads = 0;

  // A trial that is still running this long after max_time or a stop request is killed, and counts as interrupted.
  // If it is empty, the search waits.
  std::optional<Seconds> stop_grace = Seconds(5);

  void run(Job& job) const;
};

}  // namespace hone

#ifndef HONE_COMPILED
#include <hone/executors/processes_impl.hpp>
#endif
