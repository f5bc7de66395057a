// Taking a study up from its journal.
#pragma once

#include <algorithm>
#include <concepts>
#include <cstddef>
#include <functional>
#include <memory>
#include <optional>
#include <utility>
#include <vector>

#include <hone/core/description.hpp>
#include <hone/core/history.hpp>
#include <hone/core/journal.hpp>
#include <hone/core/on_use.hpp>
#include <hone/study/ledger.hpp>

namespace hone {
namespace detail {

// What earlier runs have left.
struct Resumed {
  std::unique_ptr<TrialLog> log{};
  Exclusions exclusions{};
  Seconds elapsed{};
  std::vector<std::size_t> retries{};   // the trials to run again, suspects first
  std::vector<std::size_t> suspects{};  // those that will be given up if the process dies once more
};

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

// Hears a journal's events, and counts how often the process died during each trial.
template <class = OnUse>
class Replay final : public TrialLog {
 public:
  static constexpr int most_deaths = 3;

  Replay(History& history, Ledger& ledger) : history_(&history), ledger_(&ledger) {}

  void started(std::size_t number, const Point& point, int worker, Seconds at) override {
    deaths_.resize(std::max(deaths_.size(), number + 1));
    ++deaths_[number];  // until it is heard of again
    ledger_->start(number, point, worker, at);
  }

  void finished(std::size_t number, const Outcome& outcome, std::size_t batch) override {
    --deaths_[number];
    ledger_->finish(number, Outcome(outcome), batch);
  }

  // A batch cannot wait for a trial that is set aside, so it ends here.
  void excluded(const Exclusions& exclusions) override {
    if (exclusions.set_aside != stored_.set_aside) ledger_->release();
    stored_ = exclusions;
  }

  const Exclusions& stored_exclusions() const { return stored_; }

  // Gives up the trials that keep dying, and lines up the other unfinished ones.
  Resumed conclude(std::unique_ptr<TrialLog> log, const FailureLimits& limits) {
    Resumed resumed{std::move(log), exclusions(limits)};
    if (resumed.exclusions != stored_) resumed.log->excluded(resumed.exclusions);
    excluded(resumed.exclusions);
    for (std::size_t number = 0; number < history_->size(); ++number) {
      resumed.elapsed = std::max(resumed.elapsed, (*history_)[number].started + (*history_)[number].duration);
    }
    std::vector<std::size_t> unfinished = history_->pending();
    std::erase_if(unfinished, [&](std::size_t number) { return has_ended(number); });
    for (const std::size_t number : unfinished) {
      Outcome so_far = (*history_)[number];
      so_far.state = TrialState::interrupted;
      history_->finish(number, std::move(so_far));
      if (std::ranges::binary_search(resumed.exclusions.set_aside, number)) continue;
      if (deaths_[number] >= most_deaths) {
        Outcome failure{.state = TrialState::failed,
                        .error = fmt::format("the process died {} times during this trial", deaths_[number])};
        resumed.log->finished(number, failure, 0);
        ledger_->finish(number, std::move(failure), 0);
        continue;
      }
      (deaths_[number] == most_deaths - 1 ? resumed.suspects : resumed.retries).push_back(number);
    }
    resumed.retries.insert(resumed.retries.begin(), resumed.suspects.begin(), resumed.suspects.end());
    return resumed;
  }

 private:
  bool has_ended(std::size_t number) const {
    const TrialState state = ledger_->outcome(number).state;
    return state != TrialState::running && state != TrialState::interrupted;
  }

  // An unfinished trial that is now forbidden must not run again, so it is set aside.
  Exclusions exclusions(const FailureLimits& limits) const {
    const std::vector<bool> mended = mended_failures(limits);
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
  std::vector<bool> mended_failures(const FailureLimits& limits) const {
    std::vector<bool> mended(history_->size());
    for (const std::size_t number : stored_.set_aside) mended[number] = true;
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
      const Outcome& outcome = ledger_->outcome(number);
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
  Ledger* ledger_;
  Exclusions stored_;
  std::vector<int> deaths_;  // by trial
};

}  // namespace detail

// Any journal, or by default none.
class AnyJournal {
 public:
  AnyJournal() = default;

  template <class J>
    requires(!std::same_as<J, AnyJournal> && StudyJournal<J>)
  AnyJournal(J journal)
      : resume_([journal = std::move(journal)](History& history, detail::Ledger& ledger, const Description& searcher,
                                               const NamedValues& fingerprint, const detail::FailureLimits& limits) {
          Description study{"", fingerprint};
          study.include("searcher", searcher);
          detail::Replay<Later<OnUse, J>> past(history, ledger);
          return past.conclude(journal.open(history.problem(), study.settings, past), limits);
        }) {}

  explicit operator bool() const { return resume_ != nullptr; }

  // Replays what is stored into the history, through its ledger. The searcher joins the fingerprint.
  detail::Resumed resume(History& history, detail::Ledger& ledger, const Description& searcher,
                         const NamedValues& fingerprint, const detail::FailureLimits& limits) const {
    return resume_(history, ledger, searcher, fingerprint, limits);
  }

 private:
  std::function<detail::Resumed(History&, detail::Ledger&, const Description&, const NamedValues&,
                                const detail::FailureLimits&)>
      resume_;
};

}  // namespace hone
