// The search loop.
#pragma once

#include <cstddef>
#include <exception>
#include <functional>
#include <mutex>
#include <optional>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include <hone/core/executor.hpp>
#include <hone/core/history.hpp>
#include <hone/core/searcher.hpp>
#include <hone/core/trial_context.hpp>
#include <hone/study/batching.hpp>
#include <hone/study/options.hpp>
#include <hone/study/point_source.hpp>
#include <hone/study/progress.hpp>
#include <hone/study/pruning_policy.hpp>
#include <hone/study/recovery.hpp>
#include <hone/study/start_queue.hpp>
#include <hone/study/stopping.hpp>
#include <hone/study/trials.hpp>
#include <hone/support/error.hpp>

namespace hone {

// The one search loop, on untyped points. Study<T> wraps it, and an executor drives it through the Job interface.
class Engine final : public Job {
 public:
  using Objective = std::function<Values(const Point&, TrialContext&)>;

  // `results` must outlive the engine.
  Engine(Results& results, const AnySearcher& searcher, const Options& options, detail::StartQueue starts)
      : history_(results.history_),
        stop_reason_(results.stop_reason_),
        stopping_(options, searcher.is_exhaustive()),
        source_(searcher, history_.problem()),
        batching_(history_, [this](const Record& trial) { observe(trial); }),
        recovery_(history_, batching_),
        pruning_(options.pruner),
        executor_(options.executor),
        planned_(stopping_.planned(searcher.most_trials(history_.problem()))),
        progress_(options.progress),
        starts_(std::move(starts)) {
    expect_objectives(history_.objectives());
    executor_.coordinate([&] {
      if (options.journal) resume(options, searcher);
      starts_.begin(history_, [this](const Point& point, const Outcome& outcome, std::optional<std::size_t> earlier) {
        enter_known(point, outcome, earlier);
      });
      on_trial_ = options.on_trial;
    });
  }

  // Refuses a pruner that cannot work with so many objectives. 0 means that their number is not known yet.
  void expect_objectives(std::size_t count) const { pruning_.check_objectives(count); }

  void run(Objective objective) {
    objective_ = std::move(objective);
    stopping_.begin();
    progress_.show_on_terminal();
    try {
      executor_.run(*this);
    } catch (...) {
      progress_.close();
      throw;
    }
    const std::scoped_lock lock(mutex_);
    batching_.release();
    progress_.close();
    if (recovery_.log()) recovery_.log()->flush();
    if (fatal_error_) throw FatalError(*fatal_error_);
  }

  std::optional<Task> next(int worker) override {
    const std::scoped_lock lock(mutex_);
    batching_.end_batches();
    auto task = begin_trial(worker);
    if (!task && recovery_.log() && history_.pending().empty())
      recovery_.log()->flush();  // ask and tell has no other end
    return task;
  }

  std::vector<Task> next_batch(std::size_t size) override {
    const std::scoped_lock lock(mutex_);
    batching_.begin_batch(size, recovery_.has_retries());
    std::vector<Task> tasks;
    while (tasks.empty() || recovery_.has_retries() || !batching_.is_full()) {
      auto task = begin_trial(static_cast<int>(tasks.size()));
      if (!task) break;
      tasks.push_back(*std::move(task));
      if (recovery_.is_suspect(tasks.back().number)) break;
    }
    return tasks;
  }

  std::optional<Task> next_suspect(int worker) override {
    const std::scoped_lock lock(mutex_);
    return recovery_.has_retries() && recovery_.is_suspect(recovery_.next_retry()) ? next(worker) : std::nullopt;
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
    } catch (const char* text) {
      return std::move(context).fail(text != nullptr ? text : "the objective threw a null pointer");
    } catch (const std::string& text) {
      return std::move(context).fail(text);
    } catch (const std::string_view& text) {
      return std::move(context).fail(std::string(text));
    } catch (...) {
      return std::move(context).fail("the objective threw something that is not a std::exception");
    }
  }

  void finish(std::size_t number, Outcome outcome) override {
    const std::scoped_lock lock(mutex_);
    if (outcome.state == TrialState::interrupted) stop(stopping_.urgent());
    if (outcome.fatal && !fatal_error_) {
      fatal_error_ = outcome.error;
      stop(StopReason::failures);
    }
    check_value_count(outcome);
    detail::continue_from(history_[number], outcome);
    outcome.unheeded = outcome.unheeded && pruning_.has_pruner() && !outcome.given;
    outcome.gave_up = stopping_.ends_search(number, outcome);
    pruning_.forget(number);
    try {
      if (recovery_.log()) recovery_.log()->finished(number, outcome, batching_.size());
    } catch (const Error& error) {
      keep_unsaved(number, std::move(outcome), error);
    }
    batching_.finish(number, std::move(outcome), batching_.size());
  }

  bool report(std::size_t number, Report report) override {
    const std::scoped_lock lock(mutex_);
    history_.report(number, report);
    return pruning_.should_stop(history_, history_[number]);
  }

  bool stop_requested() override { return stopping_.urgent() != StopReason::none; }

  const History& history() const override { return history_; }
  StopReason stop_reason() const override { return stop_reason_; }

  void after_fork() override {
    if (recovery_.log()) recovery_.log()->abandon();
  }

  void adopt(std::vector<Record> trials, StopReason reason) override {
    Exclusions exclusions;
    for (Record& trial : trials) {
      if (trial.set_aside) exclusions.set_aside.push_back(trial.number);
      if (trial.forbidden) exclusions.forbidden.push_back(trial.number);
      if (trial.number < history_.size()) continue;
      history_.start(std::move(trial.point), trial.worker, trial.started);
      if (trial.fatal && !trial.set_aside && !fatal_error_) fatal_error_ = trial.error;
      if (trial.state != TrialState::running) history_.finish(trial.number, static_cast<Outcome&&>(trial));
    }
    history_.exclude(exclusions);
    stop_reason_ = reason;
  }

  // Holds off other threads' calls.
  [[nodiscard]] std::unique_lock<std::recursive_mutex> lock() { return std::unique_lock(mutex_); }

 private:
  // The first reason stands.
  std::nullopt_t stop(StopReason reason) {
    if (stop_reason_ == StopReason::none) stop_reason_ = reason;
    return std::nullopt;
  }

  // For when the journal cannot be written. The result is still good, so it is kept in memory and in the message.
  [[noreturn]] void keep_unsaved(std::size_t number, Outcome&& outcome, const Error& error) {
    const std::string result = outcome.values.empty() ? "no value" : fmt::format("{}", outcome.values[0]);
    batching_.finish(number, std::move(outcome), 0);
    detail::fail("{}. Trial {} ({}) gave {}, which is not saved in the journal", error.what(), number,
                 history_.schema().describe(history_[number].point), result);
  }

  void resume(const Options& options, const AnySearcher& searcher) {
    Description study{"", options.fingerprint};
    study.include("searcher", searcher.describe());
    replaying_ = true;
    const Exclusions exclusions =
        recovery_.resume(options.journal, study.settings, {stopping_.max_failures(), planned_});
    replaying_ = false;
    expect_objectives(history_.objectives());
    history_.exclude(exclusions, [this] { stopping_.observe(history_); });
    for (std::size_t number = 0; number < history_.size(); ++number) {
      if (!history_[number].set_aside) stopping_.ends_search(number, batching_.outcome(number));
    }
  }

  void observe(const Record& trial) {
    if (replaying_) return;
    expect_objectives(history_.objectives());
    if (trial.state != TrialState::interrupted) stopping_.observe(history_);
    progress_.on_finish(history_, trial);
    if (on_trial_(trial) == Next::stop) stop(StopReason::callback);
  }

  // A starting point with a given score. An earlier run may have died between starting its trial and finishing it.
  void enter_known(const Point& point, const Outcome& outcome, std::optional<std::size_t> earlier) {
    if (earlier && !recovery_.take_retry(*earlier)) return;
    finish(launch(earlier.value_or(history_.size()), point, 0).number, outcome);
  }

  std::optional<Task> begin_trial(int worker) {
    stopping_.begin();
    if (!progress_.is_open()) progress_.open(history_, planned_, stopping_.max_time());
    stop(stopping_.reason());
    if (stop_reason_ != StopReason::none) return std::nullopt;
    if (recovery_.has_retries()) {
      const std::size_t number = recovery_.next_retry();
      recovery_.take_retry(number);
      Task task = launch(number, history_[number].point, worker);
      // It may have been interrupted while a decision to prune it was postponed.
      if (!history_[number].curve.empty()) pruning_.should_stop(history_, history_[number]);
      return task;
    }
    if (stopping_.budget_spent(history_)) return stop(StopReason::max_trials);
    if (const Point* start = starts_.next(history_)) return launch(history_.size(), *start, worker);
    const Proposal proposal = source_.next(history_, urgent_stop_);
    if (const StopReason reason = stopping_.urgent(); reason != StopReason::none) return stop(reason);
    if (proposal.stop) return stop(*proposal.stop);
    return launch(history_.size(), *proposal.point, worker);
  }

  Task launch(std::size_t number, const Point& point, int worker) {
    const Seconds at = recovery_.elapsed() + stopping_.elapsed();
    if (recovery_.log()) recovery_.log()->started(number, point, worker, at);
    batching_.start(number, point, worker, at);
    return {number, point, detail::mix(~history_.problem().seed, number), worker};
  }

  void check_value_count(Outcome& outcome) {
    if (outcome.state != TrialState::complete) return;
    if (objectives_ == 0) objectives_ = history_.objectives() == 0 ? outcome.values.size() : history_.objectives();
    if (outcome.values.size() == objectives_) return;
    outcome.state = TrialState::failed;
    outcome.error = fmt::format("the objective returned {} values, but the study has {} objectives",
                                outcome.values.size(), objectives_);
  }

  History& history_;
  StopReason& stop_reason_;
  detail::StoppingRules stopping_;
  StopToken urgent_stop_{detail::UrgentStop{&stopping_}};
  detail::PointSource source_;
  detail::Batching batching_;
  detail::Recovery recovery_;
  detail::PruningPolicy pruning_;
  AnyExecutor executor_;
  std::optional<std::size_t> planned_;
  detail::ProgressDisplay progress_;
  detail::StartQueue starts_;
  Callback on_trial_;
  Objective objective_;

  bool replaying_ = false;

  std::size_t objectives_ = 0;  // the history learns it later, when a batch is held back

  std::optional<std::string> fatal_error_;
  std::recursive_mutex mutex_;  // a callback may call the study
};

}  // namespace hone
