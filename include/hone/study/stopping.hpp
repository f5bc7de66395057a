// When a search ends.
#pragma once

#include <algorithm>
#include <chrono>
#include <cstddef>
#include <cstdint>
#include <limits>
#include <optional>
#include <utility>
#include <vector>

#include <hone/core/history.hpp>
#include <hone/core/stop_reason.hpp>
#include <hone/study/options.hpp>
#include <hone/support/error.hpp>

namespace hone::detail {

// The rules that end a search.
class StoppingRules {
 public:
  StoppingRules(const Options& options, bool exhaustive)
      : max_trials_(options.max_trials.value_or(exhaustive || options.max_time ? unlimited : 100)),
        max_time_(options.max_time),
        target_(options.target),
        patience_(options.patience.value_or(unlimited)),
        max_failures_(options.max_failures.value_or(exhaustive ? unlimited : 50)),
        token_(options.stop) {
    require(max_trials_ >= 0, "max_trials is {}, but must be at least 0", max_trials_);
    const double seconds = max_time_.value_or(Seconds{}).count();
    require(!is_nan(seconds) && seconds >= 0, "max_time is {} s, but must be at least 0", seconds);
    require(is_finite(target_.value_or(0)), "target is {}, but must be finite", target_.value_or(0));
    require(patience_ > 0, "patience is {}, but must be at least 1", patience_);
    require(max_failures_ > 0, "max_failures is {}, but must be at least 1", max_failures_);
  }

  std::optional<Seconds> max_time() const { return max_time_; }

  // How many trials there will be at most, if the searcher has no more than `available`.
  std::optional<std::size_t> planned(std::uint64_t available) const {
    const std::uint64_t most = std::min(available, static_cast<std::uint64_t>(max_trials_));
    return std::cmp_less(most, unlimited) ? std::optional<std::size_t>(most) : std::nullopt;
  }

  std::size_t max_failures() const { return to_size(max_failures_); }

  // The first call starts the run's clock. It comes before any trial.
  void begin() {
    if (!began_) began_ = std::chrono::steady_clock::now();
  }

  Seconds elapsed() const { return began_ ? std::chrono::steady_clock::now() - *began_ : Seconds{}; }

  // To be called whenever a trial has finished.
  void observe(const History& history) {
    const Record* best = history.best();
    if (best == nullptr) return;
    require(history.objectives() == 1 || (!target_ && patience_ == unlimited),
            "target and patience need one objective, but there are {}", history.objectives());
    const double loss = history.mean_loss(*best);
    trials_without_progress_ =
        !best_loss_ || (loss < *best_loss_ && !same_score(loss, *best_loss_)) ? 0 : trials_without_progress_ + 1;
    best_loss_ = loss;
    target_reached_ =
        target_ && history.merit(*best).unreliability == 0 && loss <= history.problem().directions.sign() * *target_;
  }

  // True if the outcome makes a streak of failures too long.
  // A streak counts consecutive trial numbers. Failures are often quick, so with many workers they can end in a row
  // by chance.
  bool ends_search(std::size_t number, const Outcome& outcome) {
    if (outcome.state != TrialState::failed || outcome.given) return false;
    if (number + 3 > streaks_.size()) streaks_.resize(number + 3);
    const std::size_t first = number + 1 - streaks_[number];
    const std::size_t last = number + 1 + streaks_[number + 2];
    streaks_[first] = streaks_[last] = last - first + 1;
    too_many_failures_ = too_many_failures_ || streaks_[last] >= max_failures();
    return streaks_[last] >= max_failures();
  }

  // Why running trials should stop too, if they should. Any thread may ask.
  StopReason urgent() const {
    if (token_.stop_requested()) return StopReason::requested;
    return max_time_ && elapsed() >= *max_time_ ? StopReason::max_time : StopReason::none;
  }

  // Why no trial should start, apart from max_trials.
  StopReason reason() const {
    if (target_reached_) return StopReason::target;
    if (too_many_failures_) return StopReason::failures;
    return trials_without_progress_ >= patience_ ? StopReason::no_progress : urgent();
  }

  bool budget_spent(const History& history) const { return to_index(history.counted()) >= max_trials_; }

 private:
  static constexpr std::int64_t unlimited = std::numeric_limits<std::int64_t>::max();

  std::int64_t max_trials_;
  std::optional<Seconds> max_time_;
  std::optional<double> target_;
  std::int64_t patience_;
  std::int64_t max_failures_;
  StopToken token_;

  std::optional<std::chrono::steady_clock::time_point> began_;
  std::optional<double> best_loss_;
  std::int64_t trials_without_progress_ = 0;
  std::vector<std::size_t> streaks_;  // by trial number plus 1: at either end of a streak, its length
  bool too_many_failures_ = false;
  bool target_reached_ = false;
};

// The urgent rules as a stop token.
struct UrgentStop {
  const StoppingRules* stopping;

  bool stop_requested() const { return stopping->urgent() != StopReason::none; }
};

}  // namespace hone::detail
