// The order in which outcomes enter the history.
#pragma once

#include <cstddef>
#include <functional>
#include <map>
#include <utility>

#include <hone/core/history.hpp>

namespace hone::detail {

// Outside a batch, an outcome enters at once. Those of a batch are held until it is over, and then enter by number, so
// that timing cannot change the search. Live and replayed events both come this way, so a replay is exact.
class Batching {
 public:
  // `on_finish` is called with each trial as its outcome enters the history.
  explicit Batching(History& history, std::function<void(const Record&)> on_finish = {})
      : history_(&history), on_finish_(std::move(on_finish)) {}

  // Of the batch that is running, or 0 if trials are handed out one by one.
  std::size_t size() const { return size_; }

  void end_batches() {
    size_ = 0;
    release();
  }

  // The previous batch is not over while it has trials to run again.
  void begin_batch(std::size_t size, bool has_retries) {
    size_ = size;
    if (!has_retries && is_full()) release();
  }

  // Batches end at multiples of their size, so a resumed one has the same trials as it would have had.
  bool is_full() const { return history_->size() % size_ == 0; }

  // A number that has been seen before means that the trial is being run again.
  void start(std::size_t number, const Point& point, int worker, Seconds at) {
    if (number < history_->size()) {
      history_->restart(number, worker, at);
      return;
    }
    if (!held_.empty() && number % held_batch_size_ == 0) release();
    history_->start(point, worker, at);
  }

  // `batch_size` is that of the batch in which the trial ran, or 0.
  void finish(std::size_t number, Outcome&& outcome, std::size_t batch_size) {
    if (outcome.state == TrialState::interrupted) return enter(number, std::move(outcome));
    if (batch_size > 0) {
      held_batch_size_ = batch_size;
      held_.emplace(number, std::move(outcome));
      return;
    }
    release();
    enter(number, std::move(outcome));
  }

  // Enters all that is held.
  void release() {
    while (!held_.empty()) {
      auto first = held_.extract(held_.begin());
      enter(first.key(), std::move(first.mapped()));
    }
  }

  // What is known of a trial, also while its outcome is held.
  const Outcome& outcome(std::size_t number) const {
    const auto held = held_.find(number);
    return held != held_.end() ? held->second : (*history_)[number];
  }

 private:
  void enter(std::size_t number, Outcome&& outcome) {
    const Record& trial = history_->finish(number, std::move(outcome));
    if (on_finish_) on_finish_(trial);
  }

  History* history_;
  std::function<void(const Record&)> on_finish_;
  std::size_t size_ = 0;
  std::map<std::size_t, Outcome> held_;  // by trial
  std::size_t held_batch_size_ = 0;
};

}  // namespace hone::detail
