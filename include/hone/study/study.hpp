#pragma once

#include <cstddef>
#include <map>
#include <memory>
#include <optional>
#include <string>
#include <typeinfo>
#include <utility>

#include <hone/core/searcher.hpp>
#include <hone/core/trial_context.hpp>
#include <hone/space/space.hpp>
#include <hone/study/engine.hpp>
#include <hone/study/objective.hpp>
#include <hone/study/options.hpp>
#include <hone/study/trials.hpp>
#include <hone/support/error.hpp>

namespace hone {

// A search that you drive, by ask and tell or with `run`. Several threads may ask and tell at once.
template <class T>
class Study {
 public:
  template <Domain D>
  Study(const D& domain, const AnySearcher& searcher, const Options& options = {})
      : state_(std::make_unique<State>(domain, searcher, options)) {}

  // The next trial, which counts as running until you tell its result. Empty once the search is over.
  std::optional<Trial<T>> ask() {
    const auto lock = state_->engine.lock();
    const auto task = state_->engine.next(0);
    if (!task) return std::nullopt;
    state_->asked.try_emplace(task->number, *task, state_->engine);
    return state_->trials[task->number];
  }

  // For reports, extras and stop requests. It lasts until the trial's result is told.
  TrialContext& context(const Record& trial) {
    const auto lock = state_->engine.lock();
    const auto found = state_->asked.find(trial.number);
    const bool ours = trial.number < trials().size() && trials()[trial.number].point == trial.point;
    detail::require(ours, "trial {} comes from another study", trial.number);
    detail::require(found != state_->asked.end(), "trial {} has been told already", trial.number);
    return found->second;
  }

  // A score that is not finite makes a failed trial.
  template <detail::Score S>
  void tell(const Record& trial, const S& score) {
    const auto lock = state_->engine.lock();
    finish(trial.number, std::move(context(trial)).conclude(detail::to_values(score)));
  }

  void fail(const Record& trial, std::string message) {
    const auto lock = state_->engine.lock();
    finish(trial.number, std::move(context(trial)).fail(std::move(message)));
  }

  // Asks, evaluates and tells until the search is over. If it throws, the study keeps its trials.
  template <class F>
  const Trials<T>& run(F&& objective) & {
    state_->engine.expect_objectives(detail::objective_count<T, F>());
    state_->engine.run([&objective, &space = *state_->space](const Point& point, TrialContext& context) {
      return detail::call_objective<T>(objective, space.decode(point), context);
    });
    return trials();
  }

  template <class F>
  Trials<T> run(F&& objective) && {
    run(objective);
    return std::move(*this).trials();
  }

  // Not to be read while another thread asks or tells.
  const Trials<T>& trials() const& { return state_->trials; }
  Trials<T> trials() && { return std::move(state_->trials); }

 private:
  struct State {
    State(const auto& domain, const AnySearcher& searcher, const Options& options)
        : space(new Space<T>(domain)),
          trials(problem(options), [shared = space](const Point& point) { return shared->decode(point); }),
          engine(trials, searcher, options, StartingPoint::queue(options.start, trials.history().problem(), *space)) {}

    Problem problem(const Options& options) const {
      detail::require(options.on_trial.accepts(typeid(Trial<T>)),
                      "on_trial takes a Trial of another type than the one that the space gives");
      Problem problem{.schema = space->schema(),
                      .directions = options.direction,
                      .seed = options.seed.value,
                      .repeats = options.repeats,
                      .guess = space->guess()};
      if (space->constrained()) problem.rule = [shared = space](const Point& point) { return shared->allows(point); };
      return problem;
    }

    std::shared_ptr<const Space<T>> space;
    Trials<T> trials;
    Engine engine;
    std::map<std::size_t, TrialContext> asked;
  };

  void finish(std::size_t number, Outcome outcome) {
    state_->asked.erase(number);
    state_->engine.finish(number, std::move(outcome));
  }

  std::unique_ptr<State> state_;
};

template <Domain D, class S>
Study(const D&, const S&, const Options& = {}) -> Study<ValueOf<D>>;

}  // namespace hone
