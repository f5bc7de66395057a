// How a running trial talks to its study.
#pragma once

#include <algorithm>
#include <atomic>
#include <chrono>
#include <cmath>
#include <cstddef>
#include <cstdint>
#include <string>
#include <utility>
#include <vector>

#include <hone/core/record.hpp>
#include <hone/schema/point.hpp>
#include <hone/support/error.hpp>
#include <hone/support/numeric.hpp>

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
inline std::string fault_in(const Values& values) {
  if (values.empty()) return "the objective returned no value";
  for (const double value : values) {
    if (!is_finite(value)) return fmt::format("the objective returned {}", value);
  }
  return {};
}

}  // namespace detail

// The optional second argument of an objective.
class TrialContext {
 public:
  TrialContext(const Task& task, Supervisor& supervisor)
      : number_(task.number),
        seed_(task.seed),
        worker_(task.worker),
        threads_(task.threads),
        supervisor_(&supervisor) {}

  std::size_t number() const { return number_; }

  // Follows from the study's seed and the trial's number.
  std::uint64_t seed() const { return seed_; }
  int worker() const { return worker_; }

  // This trial's share of the thread budget.
  int threads() const { return threads_; }

  // Adds to the trial's curve, which the pruner judges. Steps must rise.
  void report(std::int64_t step, double value) {
    if (!outcome_.curve.empty() && step <= outcome_.curve.back().step) {
      detail::fail("step {} was reported after step {}, but steps must rise", step, outcome_.curve.back().step);
    }
    outcome_.curve.push_back({step, value});
    pruned_ = supervisor_->report(number_, {step, value});
  }

  // True once the pruner has given the trial up or the search is stopping. The objective should then return:
  // its result counts as cut short, and cannot win. A trial that never asks is never cut short.
  // Any thread may ask, while another reports.
  bool stop_requested() {
    if (!asked_) asked_ = true;
    if (state_ == TrialState::running && pruned_) state_ = TrialState::pruned;
    if (state_ == TrialState::running && supervisor_->stop_requested()) state_ = TrialState::interrupted;
    return state_ != TrialState::running;
  }

  // Keeps a named extra result with the trial.
  void set(std::string name, Value value) { outcome_.extras.set(std::move(name), std::move(value)); }
  void set(std::string name, std::vector<double> series) { outcome_.extras.set(std::move(name), std::move(series)); }

  // Keeps the result of cross-validating this trial's candidate. Reports and `tied_with_best` read its folds.
  void set_validation(Validation validation) {
    outcome_.validation = std::make_shared<const Validation>(std::move(validation));
  }

  // Keeps `measured` as an extra. Above `limit`, the trial is infeasible and cannot win.
  void constrain(std::string name, double measured, double limit) {
    detail::require(is_finite(measured) && is_finite(limit),
                    "constraint '{}' is {} with limit {}, but both must be finite", name, measured, limit);
    const double share = (measured - limit) / (limit == 0 ? 1 : std::abs(limit));
    if (share > std::max(outcome_.excess, 0.0)) outcome_.broken = name;
    outcome_.excess = std::max(outcome_.excess, std::min(share, huge));
    set(std::move(name), measured);
  }

  // For the study and for executors: ends the trial with what the objective returned.
  Outcome conclude(Values values) && {
    if (state_ == TrialState::pruned) values = {outcome_.curve.back().value};
    outcome_.values = std::move(values);
    if (state_ == TrialState::interrupted) return close(TrialState::interrupted);
    outcome_.error = detail::fault_in(outcome_.values);
    if (!outcome_.error.empty()) return close(TrialState::failed);
    return close(state_ == TrialState::pruned ? TrialState::pruned : TrialState::complete);
  }

  // Likewise, with the message of what it threw. After a stop request, throwing counts as stopping and not as failing.
  Outcome fail(std::string message) && {
    const bool cut_short =
        state_ == TrialState::interrupted || (state_ == TrialState::pruned && is_finite(outcome_.curve.back().value));
    if (cut_short) return std::move(*this).conclude({});
    outcome_.error = std::move(message);
    return close(TrialState::failed);
  }

 private:
  Outcome close(TrialState state) {
    outcome_.state = state;
    outcome_.unheeded = !asked_;
    outcome_.duration = std::chrono::steady_clock::now() - began_;
    return std::move(outcome_);
  }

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
