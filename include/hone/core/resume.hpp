// Taking a study up from its journal.
#pragma once

#include <algorithm>
#include <concepts>
#include <cstddef>
#include <functional>
#include <memory>
#include <utility>
#include <vector>

#include <hone/core/description.hpp>
#include <hone/core/history.hpp>
#include <hone/core/journal.hpp>
#include <hone/core/ledger.hpp>
#include <hone/core/on_use.hpp>

namespace hone {
namespace detail {

// What earlier runs have left.
struct Resumed {
  std::unique_ptr<TrialLog> log{};
  Seconds elapsed{};
  std::vector<std::size_t> retries{};   // the trials to run again, suspects first
  std::vector<std::size_t> suspects{};  // those that will be given up if the process dies once more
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

  // Gives up the trials that keep dying, and lines up the other unfinished ones.
  Resumed conclude(std::unique_ptr<TrialLog> log) {
    Resumed resumed{std::move(log)};
    for (std::size_t number = 0; number < history_->size(); ++number) {
      resumed.elapsed = std::max(resumed.elapsed, (*history_)[number].started + (*history_)[number].duration);
    }
    std::vector<std::size_t> unfinished = history_->pending();
    std::erase_if(unfinished, [&](std::size_t number) { return ledger_->holds(number); });
    for (const std::size_t number : unfinished) {
      if (deaths_[number] >= most_deaths) {
        Outcome failure{.state = TrialState::failed,
                        .error = fmt::format("the process died {} times during this trial", deaths_[number])};
        resumed.log->finished(number, failure, 0);
        ledger_->finish(number, std::move(failure), 0);
        continue;
      }
      history_->finish(number, {.state = TrialState::interrupted});
      (deaths_[number] == most_deaths - 1 ? resumed.suspects : resumed.retries).push_back(number);
    }
    resumed.retries.insert(resumed.retries.begin(), resumed.suspects.begin(), resumed.suspects.end());
    return resumed;
  }

 private:
  History* history_;
  Ledger* ledger_;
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
                                               const NamedValues& fingerprint) {
          Description study{"", fingerprint};
          study.include("searcher", searcher);
          detail::Replay<Later<OnUse, J>> past(history, ledger);
          return past.conclude(journal.open(history.problem(), study.settings, past));
        }) {}

  explicit operator bool() const { return resume_ != nullptr; }

  // Replays what is stored into the history, through its ledger. The searcher joins the fingerprint.
  detail::Resumed resume(History& history, detail::Ledger& ledger, const Description& searcher,
                         const NamedValues& fingerprint) const {
    return resume_(history, ledger, searcher, fingerprint);
  }

 private:
  std::function<detail::Resumed(History&, detail::Ledger&, const Description&, const NamedValues&)> resume_;
};

}  // namespace hone
