#pragma once

#include <algorithm>
#include <cstddef>
#include <exception>
#include <functional>
#include <memory>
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
#include <hone/study/ledger.hpp>
#include <hone/study/options.hpp>
#include <hone/study/point_source.hpp>
#include <hone/study/progress.hpp>
#include <hone/study/recovery.hpp>
#include <hone/study/referee.hpp>
#include <hone/study/start_queue.hpp>
#include <hone/study/stopping.hpp>
#include <hone/study/trials.hpp>
#include <hone/support/error.hpp>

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
        referee_(options.pruner),
        executor_(options.executor),
        planned_(stopping_.planned(searcher.most_trials(history_.problem()))),
        progress_(options.progress),
        starts_(std::move(starts)) {
    expect_objectives(history_.objectives());
    executor_.coordinate([&] {
      if (options.journal) resume(options, searcher);
      if (starts_)
        starts_->begin(history_, [this](const Point& point, const Outcome& outcome,
                                        std::optional<std::size_t> earlier) { enter_known(point, outcome, earlier); });
      on_trial_ = options.on_trial;
    });
  }

  // Refuses what cannot work with so many. 0 means that their number is not known yet.
  void expect_objectives(std::size_t count) const { referee_.check_objectives(count); }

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
    ledger_.release();
    progress_.close();
    if (resumed_.log) resumed_.log->flush();
    if (fatal_error_) throw FatalError(*fatal_error_);
  }

  std::optional<Task> next(int worker) override {
    const std::scoped_lock lock(mutex_);
    batch_ = 0;
    ledger_.release();
    auto task = begin_trial(worker);
    if (!task && resumed_.log && history_.pending().empty()) resumed_.log->flush();  // ask and tell has no other end
    return task;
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

  [[gnu::noinline]] void finish(std::size_t number, Outcome outcome) override {
    const std::scoped_lock lock(mutex_);
    if (outcome.state == TrialState::interrupted) stop(stopping_.urgent());
    if (outcome.fatal && !fatal_error_) {
      fatal_error_ = outcome.error;
      stop(StopReason::failures);
    }
    check_value_count(outcome);
    detail::continue_from(history_[number], outcome);
    outcome.unheeded = outcome.unheeded && referee_.has_pruner() && !outcome.given;
    outcome.gave_up = stopping_.ends_search(number, outcome);
    referee_.forget(number);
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
    return referee_.should_stop(history_, history_[number]);
  }

  bool stop_requested() override { return stopping_.urgent() != StopReason::none; }

  const History& history() const override { return history_; }
  StopReason stop_reason() const override { return stop_reason_; }

  void after_fork() override {
    if (resumed_.log) resumed_.log->abandon();
  }

  [[gnu::cold]] void adopt(std::vector<Record> trials, StopReason reason) override {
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

  // The result is still good, so it is kept in memory and in the message.
  [[noreturn, gnu::cold]] void keep_unsaved(std::size_t number, Outcome&& outcome, const Error& error) {
    const std::string result = outcome.values.empty() ? "no value" : fmt::format("{}", outcome.values[0]);
    ledger_.finish(number, std::move(outcome), 0);
    detail::fail("{}. Trial {} ({}) gave {}, which is not saved in the journal", error.what(), number,
                 history_.schema().describe(history_[number].point), result);
  }

  [[gnu::cold]] void resume(const Options& options, const AnySearcher& searcher) {
    replaying_ = true;
    resumed_ = options.journal.resume(history_, ledger_, searcher.describe(), options.fingerprint,
                                      {stopping_.max_failures(), planned_});
    replaying_ = false;
    expect_objectives(history_.objectives());
    history_.exclude(resumed_.exclusions, [this] { stopping_.observe(history_); });
    for (std::size_t number = 0; number < history_.size(); ++number) {
      if (!history_[number].set_aside) stopping_.ends_search(number, ledger_.outcome(number));
    }
  }

  void observe(const Record& trial) {
    if (replaying_) return;
    expect_objectives(history_.objectives());
    if (trial.state != TrialState::interrupted) stopping_.observe(history_);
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
    stopping_.begin();
    if (!progress_.is_open()) progress_.open(history_, planned_, stopping_.max_time());
    stop(stopping_.reason());
    if (stop_reason_ != StopReason::none) return std::nullopt;
    if (!resumed_.retries.empty()) {
      const std::size_t number = resumed_.retries.front();
      resumed_.retries.erase(resumed_.retries.begin());
      Task task = launch(number, history_[number].point, worker);
      // It may have been interrupted while the referee held a verdict back.
      if (!history_[number].curve.empty()) referee_.should_stop(history_, history_[number]);
      return task;
    }
    if (stopping_.budget_spent(history_)) return stop(StopReason::max_trials);
    if (const Point* start = starts_ ? starts_->next(history_) : nullptr)
      return launch(history_.size(), *start, worker);
    const Proposal proposal = source_.next(history_, urgency_);
    if (const StopReason reason = stopping_.urgent(); reason != StopReason::none) return stop(reason);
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
  StopToken urgency_{detail::Urgency{&stopping_}};
  detail::PointSource source_;
  detail::Ledger ledger_;
  detail::Referee referee_;
  AnyExecutor executor_;
  std::optional<std::size_t> planned_;
  detail::ProgressDisplay progress_;
  std::unique_ptr<detail::Starts> starts_;
  Callback on_trial_;
  Objective objective_;
  detail::Resumed resumed_;

  bool replaying_ = false;
  std::size_t batch_ = 0;
  std::size_t objectives_ = 0;  // the history learns it later, when a batch is held back

  std::optional<std::string> fatal_error_;
  std::recursive_mutex mutex_;  // a callback may call the study
};

}  // namespace hone
