#pragma once

#include <cstddef>
#include <functional>
#include <map>
#include <set>
#include <utility>

#include <hone/core/history.hpp>
#include <hone/core/journal.hpp>

namespace hone::detail {

// Enters events into a history. Live and replayed ones take this same path, so a replay rebuilds the study exactly.
class Ledger final : public TrialLog {
 public:
  // `on_finish` hears of each outcome as it enters the history.
  explicit Ledger(History& history, std::function<void(const Record&)> on_finish = {})
      : history_(&history), on_finish_(std::move(on_finish)) {}

  void started(std::size_t number, const Point& point, int worker, Seconds at) override {
    if (number < history_->size()) {
      history_->restart(number, worker, at);
      if (!announced_.contains(number)) ++deaths_[number];
      announced_.erase(number);
      return;
    }
    if (!held_.empty() && number % batch_ == 0) release();
    history_->start(point, worker, at);
  }

  void finished(std::size_t number, const Outcome& outcome, std::size_t batch) override {
    finish(number, outcome, batch);
  }

  void finish(std::size_t number, Outcome outcome, std::size_t batch) {
    if (outcome.state == TrialState::interrupted) {
      announced_.insert(number);
    } else if (batch > 0) {
      batch_ = batch;
      held_.emplace(number, std::move(outcome));
      return;
    } else {
      release();
    }
    enter(number, std::move(outcome));
  }

  // Enters the outcomes of a batch in order of number, which no timing affects.
  void release() {
    while (!held_.empty()) {
      auto first = held_.extract(held_.begin());
      enter(first.key(), std::move(first.mapped()));
    }
  }

  bool holds(std::size_t number) const { return held_.contains(number); }

  // After a replay: how often the process died while this pending trial ran.
  int deaths(std::size_t number) const {
    const auto earlier = deaths_.find(number);
    return (earlier == deaths_.end() ? 0 : earlier->second) + (announced_.contains(number) ? 0 : 1);
  }

 private:
  void enter(std::size_t number, Outcome outcome) {
    const Record& trial = history_->finish(number, std::move(outcome));
    if (on_finish_) on_finish_(trial);
  }

  History* history_;
  std::function<void(const Record&)> on_finish_;
  std::map<std::size_t, Outcome> held_;
  std::size_t batch_ = 0;
  std::map<std::size_t, int> deaths_;
  std::set<std::size_t> announced_;  // trials whose latest run was interrupted in good order
};

}  // namespace hone::detail
