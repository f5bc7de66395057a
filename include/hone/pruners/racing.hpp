// Racing over cross-validation folds (Maron and Moore 1994).
#pragma once

#include <cstddef>
#include <deque>

#include <hone/pruners/common.hpp>
#include <hone/support/config.hpp>

namespace hone {

// For trials that report their mean so far over the same folds, as those of `tune` do. It compares a trial with the
// best one fold by fold, and prunes it once the folds that are left are unlikely to make up its deficit.
struct Racing {
  double confidence = 0.95;
  int min_folds = 1;

  static constexpr bool needs_one_objective = true;

  struct Memory {
    detail::FinishedTrials finished;
    std::deque<std::size_t> recent;  // complete trials
    double pooled_variance = 0;
    std::size_t best = 0;  // the trial against which that variance was measured
    detail::Incumbent incumbent;
  } memory{};

  bool should_prune(const History& history, const Record& trial);

 private:
  // The sum of squares about their mean of a trial's scores, less those of `rival` if there is one.
  static double sum_of_squares(const Record& trial, const Record* rival);

  // The median variance of recent trials' differences from the best. Until there is one, the best's own variance.
  void learn(const History& history, const Record& best);
};

}  // namespace hone

#ifndef HONE_COMPILED
#include <hone/pruners/racing_impl.hpp>
#endif
