#pragma once

#include <cstddef>
#include <functional>
#include <memory>
#include <utility>
#include <vector>

#include <hone/core/history.hpp>

namespace hone::detail {

// Enters events into a history. Live and replayed ones take this same path, so a replay rebuilds the study exactly.
class Ledger {
 public:
  // `on_finish` hears of each outcome as it enters the history.
  explicit Ledger(History& history, std::function<void(const Record&)> on_finish = {})
      : history_(&history), on_finish_(std::move(on_finish)) {}

  // A number that has been seen before means that the trial is being run again.
  void start(std::size_t number, const Point& point, int worker, Seconds at) {
    if (number < history_->size()) {
      history_->restart(number, worker, at);
      return;
    }
    if (!held_.empty() && number % batch_ == 0) release();
    history_->start(point, worker, at);
  }

  [[gnu::noinline]] void finish(std::size_t number, Outcome&& outcome, std::size_t batch) {
    if (outcome.state != TrialState::interrupted) {
      if (batch > 0) return hold(number, std::move(outcome), batch);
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

  // What is known of a trial, also while its batch holds that back.
  const Outcome& outcome(std::size_t number) const {
    for (const auto& each : held_) {
      if (each->number == number) return *each;
    }
    return (*history_)[number];
  }

 private:
  [[gnu::cold]] void hold(std::size_t number, Outcome&& outcome, std::size_t batch) {
    batch_ = batch;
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
};

}  // namespace hone::detail
