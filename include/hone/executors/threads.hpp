// Running trials on threads.
#pragma once

#include <hone/core/executor.hpp>
#include <hone/executors/cores.hpp>
#include <hone/support/config.hpp>

namespace hone {

// Runs trials on several threads. The objective must be safe to call from all of them at once.
struct Threads {
  // How many trials run at once. 0 means one for each thread of the budget, or else for each usable core.
  int workers = 0;

  // If not 0, trials are proposed this many at a time and count in order, so the search depends on neither timing
  // nor the number of workers. Otherwise each worker takes a new trial as soon as it is free.
  int batch = 0;

  // The budget that workers share. A trial's part is TrialContext::threads, over which `tune` spreads its folds.
  // 0 means one for each worker.
  int threads = 0;

  void run(Job& job) const;
};

}  // namespace hone

#ifndef HONE_COMPILED
#include <hone/executors/threads_impl.hpp>
#endif
