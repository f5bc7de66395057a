// Early stopping of trials that no longer improve.
#pragma once

#include <hone/core/pruner.hpp>
#include <hone/pruners/common.hpp>
#include <hone/support/config.hpp>

namespace hone {

// Prunes a trial that has stopped improving, and is behind where the best trial was at that step. One that has
// levelled off ahead of it is left to finish, since a pruned trial cannot win.
struct Patience {
  int reports = 10;      // so many in a row without progress
  double min_delta = 0;  // a gain of this or less is no progress
  AnyPruner pruner{};    // if given, it judges the stalled trials instead

  static constexpr bool needs_one_objective = true;

  struct Memory {
    detail::BestReports best;
    detail::Incumbent incumbent;
  } memory{};

  bool should_prune(const History& history, const Record& trial);
};

}  // namespace hone

#ifndef HONE_COMPILED
#include <hone/pruners/patience_impl.hpp>
#endif
