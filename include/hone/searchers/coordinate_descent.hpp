// The searcher `CoordinateDescent`: a pattern search along one parameter at a time.
#pragma once

#include <hone/core/searcher.hpp>
#include <hone/support/config.hpp>

namespace hone {

// Changes one parameter at a time and keeps what helps. Each sweep takes the most influential parameter first.
// When no such change is left, it restarts.
struct CoordinateDescent {
  // Random trials, of which the best begins a descent. A restart takes as many.
  int initial_trials = 8;

  // The first step of a number, as a share of its range. It doubles on a run of gains, and halves when no way helps.
  double step = 0.3;

  // A continuous number is settled once its step is below this share of its range.
  double tolerance = 1e-3;

  AnySearcher::State start(const Problem& problem) const;

  Description describe() const;
};

}  // namespace hone

#ifndef HONE_COMPILED
#include <hone/searchers/coordinate_descent_impl.hpp>
#endif
