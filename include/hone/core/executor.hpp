#pragma once

#include <concepts>
#include <cstddef>
#include <functional>
#include <optional>
#include <utility>

#include <hone/core/record.hpp>
#include <hone/core/trial_context.hpp>

namespace hone {

// A search as an executor sees it: points go out, outcomes come back. Any thread may call any of it.
class Job : public Supervisor {
 public:
  // Empty once the search is over. It never waits for running trials.
  virtual std::optional<Task> next(int worker) = 0;

  // Calls the objective, and turns whatever that throws into a failed outcome.
  virtual Outcome evaluate(const Task& task, Supervisor& supervisor) const = 0;

  virtual void finish(std::size_t number, Outcome outcome) = 0;
};

template <class E>
concept Executor = std::copy_constructible<E> && requires(const E& executor, Job& job) { executor.run(job); };

// One trial at a time, on the caller's thread.
struct Serial {
  static void run(Job& job) {
    while (const auto task = job.next(0)) job.finish(task->number, job.evaluate(*task, job));
  }
};

// Any executor.
class AnyExecutor {
 public:
  AnyExecutor() : run_(Serial::run) {}

  template <class E>
    requires(!std::same_as<E, AnyExecutor> && Executor<E>)
  AnyExecutor(E executor) : run_([executor = std::move(executor)](Job& job) { executor.run(job); }) {}

  void run(Job& job) const { run_(job); }

 private:
  std::function<void(Job&)> run_;
};

}  // namespace hone
