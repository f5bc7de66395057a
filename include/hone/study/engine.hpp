#pragma once

#include <algorithm>
#include <cstddef>
#include <deque>
#include <exception>
#include <functional>
#include <mutex>
#include <optional>
#include <string>
#include <unordered_map>
#include <utility>
#include <vector>

#include <hone/core/error.hpp>
#include <hone/core/executor.hpp>
#include <hone/core/history.hpp>
#include <hone/core/searcher.hpp>
#include <hone/core/trial_context.hpp>
#include <hone/study/options.hpp>
#include <hone/study/point_source.hpp>
#include <hone/study/stopping.hpp>
#include <hone/study/trials.hpp>

namespace hone {

// The one search loop, without types. Study<T> is its typed face.
class Engine final : public Job {
 public:
  using Objective = std::function<Values(const Point&, TrialContext&)>;

  struct Start {
    Point point;
    std::optional<Values> score;
  };

  // `results` must outlive the engine.
  Engine(Results& results, const AnySearcher& searcher, const Options& options, std::vector<Start> starts)
      : history_(results.history_),
        stop_reason_(results.stop_reason_),
        stopping_(options, searcher.is_exhaustive()),
        source_(searcher, history_.problem()),
        pruner_(options.pruner),
        executor_(options.executor),
        on_trial_(options.on_trial) {
    enter(std::move(starts));
  }

  void run(Objective objective) {
    objective_ = std::move(objective);
    executor_.run(*this);
    if (fatal_error_) throw FatalError(*fatal_error_);
  }

  std::optional<Task> next(int worker) override {
    const std::scoped_lock lock(mutex_);
    if (stop_reason_ == StopReason::none) stop_reason_ = stopping_.reason();
    if (stop_reason_ != StopReason::none) return std::nullopt;
    if (stopping_.budget_spent(history_)) return stop(StopReason::max_trials);
    Proposal proposal = next_point();
    if (proposal.stop) return stop(*proposal.stop);
    return task(history_.start(*std::move(proposal.point), worker, stopping_.elapsed()));
  }

  Outcome evaluate(const Task& task, Supervisor& supervisor) const override {
    TrialContext context(task, supervisor);
    try {
      Values values = objective_(task.point, context);
      return std::move(context).conclude(std::move(values));
    } catch (const FatalError& error) {
      Outcome outcome = std::move(context).fail(error.what());
      outcome.fatal = outcome.state == TrialState::failed;
      return outcome;
    } catch (const std::exception& error) {
      return std::move(context).fail(error.what());
    } catch (...) {
      return std::move(context).fail("the objective threw something that is not a std::exception");
    }
  }

  void finish(std::size_t number, Outcome outcome) override {
    const std::scoped_lock lock(mutex_);
    const Record& trial = record(number, std::move(outcome));
    if (trial.state == TrialState::interrupted && stop_reason_ == StopReason::none) stop(stopping_.urgent());
    if (trial.fatal && !fatal_error_) {
      fatal_error_ = trial.error;
      stop(StopReason::failures);
    }
    if (on_trial_(trial) == Next::stop && stop_reason_ == StopReason::none) stop(StopReason::callback);
  }

  bool report(std::size_t number, Report report) override {
    const std::scoped_lock lock(mutex_);
    history_.report(number, report);
    return pruner_.should_prune(history_, history_[number]);
  }

  bool stop_requested() override { return stopping_.urgent() != StopReason::none; }

  // Holds off other threads' calls.
  [[nodiscard]] std::unique_lock<std::recursive_mutex> lock() { return std::unique_lock(mutex_); }

 private:
  std::nullopt_t stop(StopReason reason) {
    stop_reason_ = reason;
    return std::nullopt;
  }

  Task task(const Record& trial) const {
    return {trial.number, trial.point, mix(~history_.problem().seed, trial.number), trial.worker};
  }

  // Known scores go in first, so that every proposal can use them.
  void enter(std::vector<Start> starts) {
    std::stable_partition(starts.begin(), starts.end(), [](const Start& start) { return start.score.has_value(); });
    std::unordered_map<Point, std::size_t, PointHash> occurrences;
    for (Start& start : starts) {
      const std::size_t earlier = occurrences[start.point]++;
      if (start.score) {
        const Task known = task(history_.start(std::move(start.point)));
        record(known.number, TrialContext(known, *this).conclude(*std::move(start.score)));
      } else if (history_.problem().repeats ? history_.times_tried(start.point) <= earlier
                                            : earlier == 0 && history_.admits(start.point)) {
        queued_.push_back(std::move(start.point));
      }
    }
  }

  Proposal next_point() {
    if (queued_.empty()) return source_.next(history_);
    Point point = std::move(queued_.front());
    queued_.pop_front();
    return point;
  }

  const Record& record(std::size_t number, Outcome outcome) {
    const std::size_t expected = history_.objectives();
    if (outcome.state == TrialState::complete && expected != 0 && outcome.values.size() != expected) {
      outcome.state = TrialState::failed;
      outcome.error = fmt::format("the objective returned {} values, but the study has {} objectives",
                                  outcome.values.size(), expected);
    }
    const Record& trial = history_.finish(number, std::move(outcome));
    if (trial.state != TrialState::interrupted) stopping_.observe(history_, trial);
    return trial;
  }

  History& history_;
  StopReason& stop_reason_;
  detail::Stopping stopping_;
  detail::PointSource source_;
  AnyPruner pruner_;
  AnyExecutor executor_;
  Callback on_trial_;
  Objective objective_;
  std::deque<Point> queued_;
  std::optional<std::string> fatal_error_;
  std::recursive_mutex mutex_;  // a callback may call the study
};

}  // namespace hone
