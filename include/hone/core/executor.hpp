// The interface between a search and whatever runs its trials.
#pragma once

#include <concepts>
#include <cstddef>
#include <functional>
#include <optional>
#include <vector>

#include <hone/core/history.hpp>
#include <hone/core/record.hpp>
#include <hone/core/stop_reason.hpp>
#include <hone/core/trial_context.hpp>

namespace hone {

// A search as an executor sees it: points go out, outcomes come back. Any thread may call any of it.
class Job : public Supervisor {
 public:
  // Empty once the search is over. It never waits for running trials.
  virtual std::optional<Task> next(int worker) = 0;

  // Instead of `next`, for results that do not depend on timing. Every task must finish before the next call.
  virtual std::vector<Task> next_batch(std::size_t size) = 0;

  // A trial during which the process has crashed before. Run these first and one at a time, so that another crash
  // is blamed on the trial that causes it.
  virtual std::optional<Task> next_suspect(int worker) = 0;

  // Calls the objective, and turns whatever that throws into a failed outcome.
  virtual Outcome evaluate(const Task& task, Supervisor& supervisor) const = 0;

  virtual void finish(std::size_t number, Outcome outcome) = 0;

  // Not while another thread works on the job.
  virtual const History& history() const = 0;
  virtual StopReason stop_reason() const = 0;

  // For a forked child: lets go of the journal.
  virtual void after_fork() = 0;

  // For a process that only evaluated: takes over the trials of the one that coordinated.
  virtual void adopt(std::vector<Record> trials, StopReason reason) = 0;
};

// An executor that spans several programs also has `coordinate(set_up)`, which calls `set_up` in only one of them.
template <class E>
concept Executor = std::copy_constructible<E> && requires(const E& executor, Job& job) { executor.run(job); };

// One trial at a time, on the caller's thread.
struct Serial {
  static void run(Job& job) {
    while (const auto task = job.next(0)) job.finish(task->number, job.evaluate(*task, job));
  }
};

// Any executor, or by default Serial.
class AnyExecutor {
 public:
  using SetUp = std::function<void()>;

  AnyExecutor() = default;

  template <class E>
    requires(!std::same_as<E, AnyExecutor> && Executor<E>)
  AnyExecutor(const E& executor) : run_([executor](Job& job) { executor.run(job); }) {
    if constexpr (requires { executor.coordinate(SetUp()); }) {
      coordinate_ = [executor](const SetUp& set_up) { executor.coordinate(set_up); };
    }
  }

  void run(Job& job) const { run_ ? run_(job) : Serial::run(job); }
  void coordinate(const SetUp& set_up) const { coordinate_ ? coordinate_(set_up) : set_up(); }

 private:
  std::function<void(Job&)> run_;
  std::function<void(const SetUp&)> coordinate_;
};

}  // namespace hone
