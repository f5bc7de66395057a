// Keeping a study in its journal, and taking it up from there after a stop or a crash.
#pragma once

#include <algorithm>
#include <cstddef>
#include <memory>
#include <optional>
#include <utility>
#include <vector>

#include <hone/core/history.hpp>
#include <hone/core/journal.hpp>
#include <hone/study/any_journal.hpp>
#include <hone/study/batching.hpp>
#include <hone/study/replay.hpp>

namespace hone::detail {

// A trial that goes on from a checkpoint reports only its new steps. It keeps the curve before those, and what it had
// measured and set. `so_far` is its record, which has the earlier run's results and all reports.
inline void continue_from(const Outcome& so_far, Outcome& outcome) {
  const auto new_part = std::find_if(so_far.curve.begin(), so_far.curve.end(), [&](const Report& report) {
    return !outcome.curve.empty() && report.step >= outcome.curve.front().step;
  });
  if (new_part == so_far.curve.begin()) return;
  outcome.curve.insert(outcome.curve.begin(), so_far.curve.begin(), new_part);
  if (so_far.excess > outcome.excess) {
    outcome.excess = so_far.excess;
    outcome.broken = so_far.broken;
  }
  if (so_far.extras.empty()) return;
  Extras extras = so_far.extras;
  for (const auto& [name, item] : outcome.extras) extras.set(name, item);
  outcome.extras = std::move(extras);
}

// When failures are the fault of the objective, and not of their points.
struct FailureLimits {
  std::size_t in_a_row;
  std::optional<std::size_t> planned;  // the trials of the whole study, if known
};

// Until `resume` is called there is no journal, and nothing to retry.
class Recovery {
 public:
  // Both must outlive it.
  Recovery(History& history, Batching& batching) : history_(&history), batching_(&batching) {}

  // Replays the journal into the history, fails the trials that keep crashing the process, and queues the other
  // unfinished ones. Returns the trials that no longer count, for History::exclude.
  Exclusions resume(const AnyJournal& journal, const NamedValues& fingerprint, const FailureLimits& limits) {
    Replay past(*batching_);
    log_ = journal.open(history_->problem(), fingerprint, past);
    Exclusions exclusions = find_exclusions(past.exclusions(), limits);
    if (exclusions != past.exclusions()) log_->excluded(exclusions);
    past.excluded(exclusions);
    for (std::size_t number = 0; number < history_->size(); ++number) {
      elapsed_ = std::max(elapsed_, (*history_)[number].started + (*history_)[number].duration);
    }
    queue_unfinished(past, exclusions);
    return exclusions;
  }

  // The time that earlier runs took.
  Seconds elapsed() const { return elapsed_; }

  bool has_retries() const { return !retries_.empty(); }
  std::size_t next_retry() const { return retries_.front(); }

  // False if the trial was not queued.
  bool take_retry(std::size_t number) { return std::erase(retries_, number) > 0; }

  // Whether the trial will be failed if the process dies during it once more. Such trials are retried first.
  bool is_suspect(std::size_t number) const { return std::count(suspects_.begin(), suspects_.end(), number) > 0; }

  // Null without a journal.
  TrialLog* log() const { return log_.get(); }

 private:
  static constexpr int most_crashes = 3;

  bool has_ended(std::size_t number) const {
    const TrialState state = batching_->outcome(number).state;
    return state != TrialState::running && state != TrialState::interrupted;
  }

  void queue_unfinished(const Replay& past, const Exclusions& exclusions) {
    std::vector<std::size_t> unfinished = history_->pending();
    std::erase_if(unfinished, [&](std::size_t number) { return has_ended(number); });
    for (const std::size_t number : unfinished) {
      Outcome so_far = (*history_)[number];
      so_far.state = TrialState::interrupted;
      history_->finish(number, std::move(so_far));
      if (std::binary_search(exclusions.set_aside.begin(), exclusions.set_aside.end(), number)) continue;
      const int crashes = past.crashes(number);
      if (crashes < most_crashes) {
        (crashes == most_crashes - 1 ? suspects_ : retries_).push_back(number);
        continue;
      }
      Outcome failure{.state = TrialState::failed,
                      .error = fmt::format("the process died {} times during this trial", crashes)};
      log_->finished(number, failure, 0);
      batching_->finish(number, std::move(failure), 0);
    }
    retries_.insert(retries_.begin(), suspects_.begin(), suspects_.end());
  }

  // An unfinished trial that `where` now rules out must not run again, so it is set aside.
  Exclusions find_exclusions(const Exclusions& stored, const FailureLimits& limits) const {
    const std::vector<bool> mended = mended_failures(stored, limits);
    Exclusions found;
    for (std::size_t number = 0; number < history_->size(); ++number) {
      if (mended[number]) {
        found.set_aside.push_back(number);
      } else if (!history_->allows((*history_)[number].point)) {
        (has_ended(number) ? found.forbidden : found.set_aside).push_back(number);
      }
    }
    return found;
  }

  // Whoever resumes a search that failures have ended has presumably mended their cause. That goes for a FatalError,
  // a streak, and a whole budget without any other result.
  std::vector<bool> mended_failures(const Exclusions& stored, const FailureLimits& limits) const {
    std::vector<bool> mended(history_->size());
    for (const std::size_t number : stored.set_aside) mended[number] = true;
    std::vector<std::size_t> streak;
    bool gave_up = false;
    const auto end_streak = [&] {
      if (gave_up || streak.size() >= limits.in_a_row) {
        for (const std::size_t number : streak) mended[number] = true;
      }
      streak.clear();
      gave_up = false;
    };
    std::size_t counted = 0;
    for (std::size_t number = 0; number < mended.size(); ++number) {
      const Outcome& outcome = batching_->outcome(number);
      if (outcome.fatal) mended[number] = true;
      if (mended[number]) continue;
      ++counted;
      if (outcome.state == TrialState::failed && !outcome.given) {
        streak.push_back(number);
        gave_up = gave_up || outcome.gave_up;
      } else {
        end_streak();
      }
    }
    gave_up = gave_up || (streak.size() == counted && limits.planned && counted >= *limits.planned);
    end_streak();
    return mended;
  }

  History* history_;
  Batching* batching_;
  std::unique_ptr<TrialLog> log_;
  Seconds elapsed_{};
  std::vector<std::size_t> retries_;
  std::vector<std::size_t> suspects_;
};

}  // namespace hone::detail
