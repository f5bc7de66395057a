// The searcher `Auto`, which is the default.
#pragma once

#include <hone/core/searcher.hpp>
#include <hone/searchers/earlier_trials.hpp>
#include <hone/support/config.hpp>

namespace hone {

// The default searcher: Gp while trials are few, handing ever more of them to Tpe as a search grows long.
struct Auto {
  // The trials of a related study, as for Gp.
  EarlierTrials earlier{};

  AnySearcher::State start(const Problem& problem) const;

  Description describe() const;
};

}  // namespace hone

#ifndef HONE_COMPILED
#include <hone/searchers/auto_impl.hpp>
#endif
