// What pruners have in common. They judge against finished trials only, so that a batch or a resumed search prunes
// just as an undisturbed one does.
#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <map>
#include <optional>
#include <span>
#include <string_view>
#include <vector>

#include <hone/core/curve.hpp>
#include <hone/core/history.hpp>
#include <hone/core/pruner.hpp>
#include <hone/support/error.hpp>
#include <hone/support/numeric.hpp>
#include <hone/support/settings.hpp>

namespace hone::detail {

// A bad setting would fail every trial, so it ends the search.
inline void check_pruner(bool holds, std::string_view field, double value, std::string_view rule) {
  check_setting<FatalError>(holds, field, value, rule);
}

inline double sign_of(const History& history) { return history.problem().directions.sign(); }

// Visits the trials, or an even sample of 128 of them, so that a report costs the same however long the study is.
template <class Visit>
void for_each_rival(const History& history, const std::vector<std::size_t>& numbers, Visit visit) {
  const std::size_t count = std::min<std::size_t>(numbers.size(), 128);
  for (std::size_t i = 0; i < count; ++i) visit(history[numbers[i * numbers.size() / count]]);
}

// The curve of the best trial. With repeats, the mean curve of its point.
class Incumbent {
 public:
  // Past the end of a curve, its last report stands.
  std::optional<double> loss_at(const History& history, std::int64_t step) {
    update(history);
    const Record* best = history.best();
    if (best == nullptr) return std::nullopt;
    double mean = 0;
    double count = 0;
    const auto add = [&](const Record& run) {
      if (run.curve.empty()) return;
      const auto loss = hone::loss_at(run.curve, std::min(step, run.curve.back().step), sign_of(history));
      if (loss) mean += 2 * (half_gap(*loss, mean) / ++count);
    };
    history.problem().repeats ? for_each_rival(history, successes_[best->number], add) : add(*best);
    return count > 0 ? std::optional(mean) : std::nullopt;
  }

  // Whether there is a best trial, and with repeats most of its runs succeed.
  static bool is_reliable(const History& history) {
    return history.best() != nullptr && history.merit(*history.best()).unreliability == 0;
  }

  // Whether the trial must not be pruned. With constraints or repeats, the best curves may belong to trials that are
  // infeasible or lucky, and no real winner could match them. So there a trial that keeps up with the best goes on.
  bool protects(const History& history, const Record& trial) {
    update(history);
    if (curves_decide_ && !history.problem().repeats) return false;
    const Report& last = trial.curve.back();
    const auto bar = loss_at(history, last.step);
    return !is_reliable(history) || (bar && reported_loss(last, sign_of(history)) <= *bar);
  }

 private:
  void update(const History& history) {
    finished_.for_each_new(history, [&](const Record& trial) {
      curves_decide_ = curves_decide_ && trial.feasible() && !trial.forbidden;
      if (history.problem().repeats && trial.succeeded())
        successes_[history.runs_at(trial).first_success].push_back(trial.number);
    });
  }

  FinishedTrials finished_;
  bool curves_decide_ = true;
  std::map<std::size_t, std::vector<std::size_t>> successes_;  // by the first at their point
};

// The best report so far of each running trial, kept up so that a long curve is read only once.
class BestReports {
 public:
  struct Best {
    double loss = huge;
    std::size_t reports = 0;  // up to and including it
    std::size_t seen = 0;
  };

  // A gain of `min_delta` or less does not count.
  const Best& of(const History& history, const Record& trial, double min_delta = 0) {
    if (!by_trial_.contains(trial.number))
      std::erase_if(by_trial_, [&](const auto& entry) { return history[entry.first].state != TrialState::running; });
    Best& best = by_trial_[trial.number];
    if (best.seen >= trial.curve.size()) best = {};  // the trial has gone back to an earlier step
    while (best.seen < trial.curve.size()) {
      const double loss = reported_loss(trial.curve[best.seen++], sign_of(history));
      if (loss < best.loss - min_delta) best = {loss, best.seen, best.seen};
    }
    return best;
  }

 private:
  std::map<std::size_t, Best> by_trial_;
};

}  // namespace hone::detail
