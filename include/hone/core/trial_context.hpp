// How a running trial talks to its study.
#pragma once

#include <atomic>
#include <chrono>
#include <cstddef>
#include <cstdint>
#include <string>
#include <utility>
#include <vector>

#include <hone/core/record.hpp>
#include <hone/schema/point.hpp>
#include <hone/support/config.hpp>
#include <hone/support/error.hpp>

namespace hone {

// What a worker is given.
struct Task {
  std::size_t number = 0;
  Point point{};
  std::uint64_t seed = 0;
  int worker = 0;
  int threads = 1;
};

// What a running trial can ask of its study, which may be in another process.
class Supervisor {
 public:
  virtual ~Supervisor() = default;

  // True if the trial should be pruned before it reports again.
  virtual bool report(std::size_t number, Report report) = 0;
  virtual bool stop_requested() = 0;
};

namespace detail {

// Why the values cannot be a score, or nothing.
std::string fault_in(const Values& values);

}  // namespace detail

// The optional second argument of an objective.
class TrialContext {
 public:
  TrialContext(const Task& task, Supervisor& supervisor);

  std::size_t number() const { return number_; }

  // Follows from the study's seed and the trial's number.
  std::uint64_t seed() const { return seed_; }
  int worker() const { return worker_; }

  // This trial's share of the thread budget.
  int threads() const { return threads_; }

  // Adds to the trial's curve, which the pruner judges. Steps must rise.
  void report(std::int64_t step, double value);

  // True once the pruner has given the trial up or the search is stopping. The objective should then return:
  // its result counts as cut short, and cannot win. A trial that never asks is never cut short.
  // Any thread may ask, while another reports.
  bool stop_requested();

  // Keeps a named extra result with the trial.
  void set(std::string name, Value value) { outcome_.extras.set(std::move(name), std::move(value)); }
  void set(std::string name, std::vector<double> series) { outcome_.extras.set(std::move(name), std::move(series)); }

  // Keeps the result of cross-validating this trial's candidate. Reports and `tied_with_best` read its folds.
  void set_validation(Validation validation);

  // Keeps `measured` as an extra. Above `limit`, the trial is infeasible and cannot win.
  void constrain(std::string name, double measured, double limit);

  // For the study and for executors: ends the trial with what the objective returned.
  Outcome conclude(Values values) &&;

  // Likewise, with the message of what it threw. After a stop request, throwing counts as stopping and not as failing.
  Outcome fail(std::string message) &&;

 private:
  Outcome close(TrialState state);

  std::size_t number_;
  std::uint64_t seed_;
  int worker_;
  int threads_;
  Supervisor* supervisor_;
  std::chrono::steady_clock::time_point began_ = std::chrono::steady_clock::now();
  std::atomic<bool> pruned_ = false;
  std::atomic<bool> asked_ = false;
  std::atomic<TrialState> state_ = TrialState::running;  // until it has been told to stop
  Outcome outcome_;
};

}  // namespace hone

#ifndef HONE_COMPILED
#include <hone/core/trial_context_impl.hpp>
#endif
