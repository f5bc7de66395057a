#pragma once

#include <map>
#include <utility>

#include <hone/study/engine.hpp>
#include <hone/study/untyped_study.hpp>
#include <hone/support/config.hpp>

namespace hone::detail {

inline Problem problem_of(const UntypedSpace& space, const Options& options) {
  require(options.on_trial.accepts(space.trial_type),
          "on_trial takes a Trial of another type than the one that the space gives");
  return {.schema = space.schema,
          .rule = space.rule,
          .directions = options.direction,
          .seed = options.seed.value,
          .repeats = options.repeats,
          .guess = space.guess};
}

struct UntypedStudy::State {
  State(const UntypedSpace& space, const AnySearcher& searcher, const Options& options)
      : results(space.make_trials(problem_of(space, options))),
        engine(*results, searcher, options, StartQueue(options.start, results->history().problem(), space.encode)) {}

  void finish(std::size_t number, Outcome outcome) {
    asked.erase(number);
    engine.finish(number, std::move(outcome));
  }

  std::shared_ptr<Results> results;
  Engine engine;
  std::map<std::size_t, TrialContext> asked;  // the trials that await their results
};

HONE_INLINE UntypedStudy::UntypedStudy(const UntypedSpace& space, const AnySearcher& searcher, const Options& options)
    : state_(std::make_unique<State>(space, searcher, options)) {}

HONE_INLINE UntypedStudy::UntypedStudy(UntypedStudy&& other) noexcept = default;
HONE_INLINE UntypedStudy& UntypedStudy::operator=(UntypedStudy&& other) noexcept = default;
HONE_INLINE UntypedStudy::~UntypedStudy() = default;

HONE_INLINE bool UntypedStudy::ask(const std::function<void(const Record&)>& copy) {
  const auto lock = state_->engine.lock();
  const auto task = state_->engine.next(0);
  if (!task) return false;
  state_->asked.try_emplace(task->number, *task, state_->engine);
  copy(results().history()[task->number]);
  return true;
}

HONE_INLINE TrialContext& UntypedStudy::context(const Record& trial) {
  const auto lock = state_->engine.lock();
  const History& history = results().history();
  require(trial.number < history.size() && history[trial.number].point == trial.point,
          "trial {} comes from another study", trial.number);
  const auto found = state_->asked.find(trial.number);
  require(found != state_->asked.end(), "trial {} has been told already", trial.number);
  return found->second;
}

HONE_INLINE void UntypedStudy::tell(const Record& trial, Values values) {
  const auto lock = state_->engine.lock();
  state_->finish(trial.number, std::move(context(trial)).conclude(std::move(values)));
}

HONE_INLINE void UntypedStudy::fail(const Record& trial, std::string message) {
  const auto lock = state_->engine.lock();
  state_->finish(trial.number, std::move(context(trial)).fail(std::move(message)));
}

HONE_INLINE void UntypedStudy::run(std::function<Values(const Point&, TrialContext&)> objective,
                                   std::size_t objectives) {
  state_->engine.expect_objectives(objectives);
  state_->engine.run(std::move(objective));
}

HONE_INLINE Results& UntypedStudy::results() const { return *state_->results; }

}  // namespace hone::detail
