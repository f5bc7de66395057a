// The searcher `Mcts`: Monte Carlo tree search.
#pragma once

#include <hone/core/searcher.hpp>
#include <hone/support/config.hpp>

namespace hone {

// Monte Carlo tree search, as in HyperGBM. Each level of the tree decides one parameter, in the order of the space,
// and random rollouts decide those below the tree's edge.
struct Mcts {
  // The parts into which a number's range is cut. A choice has a child for every option.
  int branching = 4;

  // The weight of the bonus for children with few visits. Rewards run from 0 to 1.
  double exploration = 0.3;

  // Rollouts for each trial, of which a model of the history picks one. At 1 there is no model.
  int rollouts = 24;

  AnySearcher::State start(const Problem& problem) const;

  Description describe() const;
};

}  // namespace hone

#ifndef HONE_COMPILED
#include <hone/searchers/mcts_impl.hpp>
#endif
