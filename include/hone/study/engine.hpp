#pragma once

#include <algorithm>
#include <cstddef>
#include <exception>
#include <functional>
#include <memory>
#include <mutex>
#include <optional>
#include <string>
#include <utility>
#include <vector>

#include <hone/core/error.hpp>
#include <hone/core/executor.hpp>
#include <hone/core/history.hpp>
#include <hone/core/ledger.hpp>
#include <hone/core/resume.hpp>
#include <hone/core/searcher.hpp>
#include <hone/core/trial_context.hpp>
#include <hone/study/options.hpp>
#include <hone/study/point_source.hpp>
#include <hone/study/progress.hpp>
#include <hone/study/start_queue.hpp>
#include <hone/study/stopping.hpp>
#include <hone/study/trials.hpp>

namespace hone {

// The one search loop, without types. Study<T> is its typed face.
class Engine final : public Job {
 public:
  using Objective = std::function<Values(const Point&, TrialContext&)>;

  // `results` must outlive the engine. `starts` may be null.
  Engine(Results& results, const AnySearcher& searcher, const Options& options, std::unique_ptr<detail::Starts> starts)
      : history_(results.history_),
        stop_reason_(results.stop_reason_),
        stopping_(options, searcher.is_exhaustive()),
        source_(searcher, history_.problem()),
        ledger_(history_, [this](const Record& trial) { observe(trial); }),
        pruner_(options.pruner),
        executor_(options.executor),
        planned_(stopping_.planned(searcher.most_trials(history_.problem()))),
        progress_(options.progress),
        starts_(std::move(starts)) {
    executor_.coordinate([&] {
      if (options.journal) {
        resumed_ = options.journal.resume(history_, ledger_, searcher.describe(), options.fingerprint);
        stopping_.forgive_failures();
      }
      if (starts_)
        starts_->begin(history_, [this](const Point& point, const Outcome& outcome,
                                        std::optional<std::size_t> earlier) { enter_known(point, outcome, earlier); });
      on_trial_ = options.on_trial;
    });
  }

  void run(Objective objective) {
    objective_ = std::move(objective);
    progress_.show_on_terminal();
    try {
      executor_.run(*this);
    } catch (...) {
      progress_.close();
      throw;
    }
    const std::scoped_lock lock(mutex_);
    ledger_.release();
    progress_.close();
    if (fatal_error_) throw FatalError(*fatal_error_);
  }

  std::optional<Task> next(int worker) override {
    const std::scoped_lock lock(mutex_);
    batch_ = 0;
    ledger_.release();
    return begin_trial(worker);
  }

  // Batches begin at multiples of their size, so a resumed one is made up just as it would have been.
  [[gnu::cold]] std::vector<Task> next_batch(std::size_t size) override {
    const std::scoped_lock lock(mutex_);
    batch_ = size;
    if (resumed_.retries.empty() && history_.size() % size == 0) ledger_.release();
    std::vector<Task> tasks;
    while (tasks.empty() || !resumed_.retries.empty() || history_.size() % size != 0) {
      auto task = begin_trial(static_cast<int>(tasks.size()));
      if (!task) break;
      tasks.push_back(*std::move(task));
      if (is_suspect(tasks.back().number)) break;
    }
    return tasks;
  }

  std::optional<Task> next_suspect(int worker) override {
    const std::scoped_lock lock(mutex_);
    return !resumed_.retries.empty() && is_suspect(resumed_.retries.front()) ? next(worker) : std::nullopt;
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

  [[gnu::noinline]] void finish(std::size_t number, Outcome outcome) override {
    const std::scoped_lock lock(mutex_);
    if (outcome.state == TrialState::interrupted) stop(stopping_.urgent());
    if (outcome.fatal && !fatal_error_) {
      fatal_error_ = outcome.error;
      stop(StopReason::failures);
    }
    check_value_count(outcome);
    try {
      if (resumed_.log) resumed_.log->finished(number, outcome, batch_);
    } catch (const Error& error) {
      keep_unsaved(number, std::move(outcome), error);
    }
    ledger_.finish(number, std::move(outcome), batch_);
  }

  bool report(std::size_t number, Report report) override {
    const std::scoped_lock lock(mutex_);
    history_.report(number, report);
    return pruner_.should_prune(history_, history_[number]);
  }

  bool stop_requested() override { return stopping_.urgent() != StopReason::none; }

  const History& history() const override { return history_; }
  StopReason stop_reason() const override { return stop_reason_; }

  void after_fork() override {
    if (resumed_.log) resumed_.log->abandon();
  }

  [[gnu::cold]] void adopt(std::vector<Record> trials, StopReason reason) override {
    for (Record& trial : trials) {
      if (trial.number < history_.size()) continue;
      history_.start(std::move(trial.point), trial.worker, trial.started);
      if (trial.fatal && !fatal_error_) fatal_error_ = trial.error;
      if (trial.state != TrialState::running) history_.finish(trial.number, static_cast<Outcome&&>(trial));
    }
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

  // The result is still good, so it is kept in memory and in the message.
  [[noreturn, gnu::cold]] void keep_unsaved(std::size_t number, Outcome&& outcome, const Error& error) {
    const std::string result = outcome.values.empty() ? "no value" : fmt::format("{}", outcome.values[0]);
    ledger_.finish(number, std::move(outcome), 0);
    detail::fail("{}. Trial {} ({}) gave {}, which is not saved", error.what(), number,
                 history_.schema().describe(history_[number].point), result);
  }

  void observe(const Record& trial) {
    if (trial.state != TrialState::interrupted) stopping_.observe(history_, trial);
    progress_.on_finish(history_, trial);
    if (on_trial_(trial) == Next::stop) stop(StopReason::callback);
  }

  bool is_suspect(std::size_t number) const {
    return std::count(resumed_.suspects.begin(), resumed_.suspects.end(), number) > 0;
  }

  // An earlier run may have died between starting it and entering its outcome.
  [[gnu::cold]] void enter_known(const Point& point, const Outcome& outcome, std::optional<std::size_t> earlier) {
    if (earlier) {
      const auto retry = std::find(resumed_.retries.begin(), resumed_.retries.end(), *earlier);
      if (retry == resumed_.retries.end()) return;
      resumed_.retries.erase(retry);
    }
    finish(launch(earlier.value_or(history_.size()), point, 0).number, outcome);
  }

  [[gnu::noinline]] std::optional<Task> begin_trial(int worker) {
    if (!progress_.is_open()) progress_.open(history_, planned_, stopping_.max_time());
    stop(stopping_.reason());
    if (stop_reason_ != StopReason::none) return std::nullopt;
    if (!resumed_.retries.empty()) {
      const std::size_t number = resumed_.retries.front();
      resumed_.retries.erase(resumed_.retries.begin());
      return launch(number, history_[number].point, worker);
    }
    if (stopping_.budget_spent(history_)) return stop(StopReason::max_trials);
    if (const Point* start = starts_ ? starts_->next(history_) : nullptr)
      return launch(history_.size(), *start, worker);
    const Proposal proposal = source_.next(history_);
    if (proposal.stop) return stop(*proposal.stop);
    return launch(history_.size(), *proposal.point, worker);
  }

  [[gnu::noinline]] Task launch(std::size_t number, const Point& point, int worker) {
    const Seconds at = resumed_.elapsed + stopping_.elapsed();
    if (resumed_.log) resumed_.log->started(number, point, worker, at);
    ledger_.start(number, point, worker, at);
    return {number, point, mix(~history_.problem().seed, number), worker};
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
  detail::Stopping stopping_;
  detail::PointSource source_;
  detail::Ledger ledger_;
  AnyPruner pruner_;
  AnyExecutor executor_;
  std::optional<std::size_t> planned_;
  detail::ProgressDisplay progress_;
  std::unique_ptr<detail::Starts> starts_;
  Callback on_trial_;
  Objective objective_;
  detail::Resumed resumed_;

  std::size_t batch_ = 0;
  std::size_t objectives_ = 0;  // the history learns it later, when a batch is held back

  std::optional<std::string> fatal_error_;
  std::recursive_mutex mutex_;  // a callback may call the study
};

}  // namespace hone
