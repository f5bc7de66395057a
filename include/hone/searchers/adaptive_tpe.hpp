// The searcher `AdaptiveTpe`: TPE without settings.
#pragma once

#include <hone/core/searcher.hpp>
#include <hone/support/config.hpp>

namespace hone {

// TPE that sets itself from the history. While the best trial is fresh it is greedy, with few good trials and many
// candidates, and it broadens as the search stalls. Most trials also hold some parameters at their best values,
// the unimportant ones most often, which leaves the model fewer to get right at once.
struct AdaptiveTpe {
  // Trials from a Sobol sequence before the model takes over.
  int initial_trials = 8;

  AnySearcher::State start(const Problem& problem) const;

  Description describe() const;
};

}  // namespace hone

#ifndef HONE_COMPILED
#include <hone/searchers/adaptive_tpe_impl.hpp>
#endif
