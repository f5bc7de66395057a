// The searcher `Tpe`: the tree-structured Parzen estimator.
#pragma once

#include <hone/core/searcher.hpp>
#include <hone/support/config.hpp>

namespace hone {

// The tree-structured Parzen estimator: looks where good trials are dense and the others are not.
struct Tpe {
  // Random trials before the model takes over.
  int initial_trials = 8;

  // The share of trials that count as good, up to 25 of them.
  double quantile = 0.15;

  // Draws from the good trials' density, of which the most promising is tried.
  int candidates = 24;

  AnySearcher::State start(const Problem& problem) const;

  Description describe() const;
};

}  // namespace hone

#ifndef HONE_COMPILED
#include <hone/searchers/tpe_impl.hpp>
#endif
