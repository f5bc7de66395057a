// The searcher `Smac`: sequential model-based optimisation with a random forest.
#pragma once

#include <hone/core/searcher.hpp>
#include <hone/support/config.hpp>

namespace hone {

// Fits a random forest to the trials, and climbs its expected improvement one parameter at a time.
struct Smac {
  // Random trials before the model takes over.
  int initial_trials = 8;

  int trees = 10;

  // Climbs from the best trials. One more starts from the most promising of some random points.
  int local_searches = 4;

  // The share of later trials that are random, in case the model is wrong.
  double random_share = 0.05;

  AnySearcher::State start(const Problem& problem) const;

  Description describe() const;
};

}  // namespace hone

#ifndef HONE_COMPILED
#include <hone/searchers/smac_impl.hpp>
#endif
