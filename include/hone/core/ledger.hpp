#pragma once

#include <algorithm>
#include <cstddef>
#include <functional>
#include <memory>
#include <utility>
#include <vector>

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
      const auto announced = std::find(announced_.begin(), announced_.end(), number);
      if (announced == announced_.end()) return deaths_.push_back(number);
      announced_.erase(announced);
      return;
    }
    if (!held_.empty() && number % batch_ == 0) release();
    history_->start(point, worker, at);
  }

  void finished(std::size_t number, const Outcome& outcome, std::size_t batch) override {
    finish(number, Outcome(outcome), batch);
  }

  [[gnu::noinline]] void finish(std::size_t number, Outcome&& outcome, std::size_t batch) {
    if (outcome.state == TrialState::interrupted) {
      announced_.push_back(number);
    } else if (batch > 0) {
      batch_ = batch;
      hold(number, std::move(outcome));
      return;
    } else {
      release();
    }
    enter(number, std::move(outcome));
  }

  // Enters the outcomes of a batch in order of number, which no timing affects.
  [[gnu::noinline]] void release() {
    while (!held_.empty()) {
      const std::shared_ptr<Record> first = std::move(held_.back());
      held_.pop_back();
      enter(first->number, static_cast<Outcome&&>(*first));
    }
  }

  bool holds(std::size_t number) const {
    for (const auto& each : held_) {
      if (each->number == number) return true;
    }
    return false;
  }

  // After a replay: how often the process died while this pending trial ran.
  std::ptrdiff_t deaths(std::size_t number) const {
    const bool announced = std::count(announced_.begin(), announced_.end(), number) > 0;
    return std::count(deaths_.begin(), deaths_.end(), number) + (announced ? 0 : 1);
  }

 private:
  [[gnu::cold]] void hold(std::size_t number, Outcome&& outcome) {
    std::shared_ptr<Record> record(new Record{std::move(outcome), number});
    held_.push_back(std::move(record));
    for (std::size_t i = held_.size() - 1; i > 0 && held_[i - 1]->number < number; --i) held_[i].swap(held_[i - 1]);
  }

  void enter(std::size_t number, Outcome&& outcome) {
    const Record& trial = history_->finish(number, std::move(outcome));
    if (on_finish_) on_finish_(trial);
  }

  History* history_;
  std::function<void(const Record&)> on_finish_;
  std::vector<std::shared_ptr<Record>> held_;  // by number, descending
  std::size_t batch_ = 0;
  std::vector<std::size_t> deaths_;     // a trial, once for each
  std::vector<std::size_t> announced_;  // trials whose latest run was interrupted in good order
};

}  // namespace hone::detail
