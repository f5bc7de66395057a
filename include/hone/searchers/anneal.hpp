// The searcher `Anneal`: random search in a shrinking neighbourhood.
#pragma once

#include <hone/core/searcher.hpp>
#include <hone/support/config.hpp>

namespace hone {

// Hyperopt's annealing: draws around one of the best trials, in a neighbourhood that shrinks as trials finish.
struct Anneal {
  // Random trials before it starts.
  int initial_trials = 8;

  // The mean rank of the trial that it draws around. At 1 that is always the best.
  double mean_rank = 2;

  // After n trials with a parameter, its neighbourhood is 1 / (1 + shrink * n) of its range.
  double shrink = 0.1;

  AnySearcher::State start(const Problem& problem) const;

  Description describe() const;
};

}  // namespace hone

#ifndef HONE_COMPILED
#include <hone/searchers/anneal_impl.hpp>
#endif
