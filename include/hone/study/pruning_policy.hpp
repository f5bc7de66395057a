// When a running trial is told to stop.
#pragma once

#include <algorithm>
#include <cmath>
#include <cstddef>
#include <cstdint>
#include <map>
#include <set>
#include <utility>

#include <hone/core/history.hpp>
#include <hone/core/pruner.hpp>
#include <hone/support/error.hpp>

namespace hone::detail {

// Asks the pruner, and overrules it where stopping a trial would save nothing or falsify a result.
class PruningPolicy {
 public:
  explicit PruningPolicy(AnyPruner pruner) : pruner_(std::move(pruner)) {}

  bool has_pruner() const { return static_cast<bool>(pruner_); }

  void check_objectives(std::size_t count) const {
    require(count <= 1 || !pruner_.needs_one_objective(),
            "the pruner needs one objective, but there are {}: a trial that is behind in one may still be on the "
            "Pareto front. Leave the pruner out, or turn the other objectives into constraints",
            count);
  }

  // Whether the trial should stop after the report with which its curve ends.
  bool should_stop(const History& history, const Record& trial) {
    if (!pruner_) return false;
    // StoppingRules just the poor runs of a point would leave it the mean of its good ones.
    if (history.problem().repeats && history.runs_at(trial).successes > 0) return false;
    const std::int64_t step = trial.curve.back().step;
    auto decision = decisions_.find(trial.number);
    if (decision == decisions_.end() ||
        step <= decision->second.step) {  // or it has gone back to an earlier checkpoint
      forget(trial.number);
      if (!pruner_.should_prune(history, trial)) return false;
      decision = decisions_.emplace(trial.number, Decision{step}).first;
    }
    return !may_have_finished(history, trial, decision->second);
  }

  void forget(std::size_t number) { decisions_.erase(number); }

 private:
  struct Decision {
    std::int64_t step;
    bool postponed = false;
  };

  // Pruning a trial at its last report would throw a full result away. An objective does not say which report that is,
  // so the last steps of complete trials stand in. If those differ, pruning is postponed once at an early one.
  bool may_have_finished(const History& history, const Record& trial, Decision& decision) {
    finished_.for_each_new(history, [&](const Record& other) {
      if (other.state != TrialState::complete || other.curve.empty()) return;
      const double end = to_double(other.curve.back().step);
      if (ends_.empty() || end > *ends_.rbegin()) last_stride_ = stride_of(other);
      ends_.insert(end);
      most_reports_ = std::max(most_reports_, other.curve.size());
    });
    if (most_reports_ < 2) return false;  // an objective that reports only once does so before its main work
    const double step = to_double(trial.curve.back().step);
    const double stride = stride_of(trial);
    if (step + stride > *ends_.rbegin() && step < *ends_.rbegin() + std::max(stride, last_stride_)) return true;
    const auto end = ends_.upper_bound(step - stride);
    return end != ends_.end() && *end < step + stride && !std::exchange(decision.postponed, true);
  }

  static double stride_of(const Record& trial) {
    const std::size_t last = trial.curve.size() - 1;
    return last == 0 ? 1 : to_double(trial.curve[last].step) - to_double(trial.curve[last - 1].step);
  }

  AnyPruner pruner_;
  std::map<std::size_t, Decision> decisions_;  // the running trials that the pruner would stop
  FinishedTrials finished_;
  std::set<double> ends_;   // the last steps of the complete trials
  double last_stride_ = 1;  // of the one that went furthest
  std::size_t most_reports_ = 0;
};

}  // namespace hone::detail
