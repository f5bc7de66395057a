// Ask and tell.
#pragma once

#include <any>
#include <atomic>
#include <functional>
#include <memory>
#include <optional>
#include <string>
#include <typeinfo>
#include <utility>

#include <hone/core/searcher.hpp>
#include <hone/core/trial_context.hpp>
#include <hone/space/space.hpp>
#include <hone/study/objective.hpp>
#include <hone/study/options.hpp>
#include <hone/study/trials.hpp>
#include <hone/study/untyped_study.hpp>
#include <hone/support/error.hpp>

namespace hone {

// A search that you drive, by ask and tell or with `run`. Several threads may ask and tell at once.
template <class T>
class Study {
 public:
  template <Domain D>
  Study(const D& domain, const AnySearcher& searcher, const Options& options = {})
      : space_(std::make_shared<const Space<T>>(domain)),
        study_(untyped(space_, setter_has_thrown_), searcher, options) {}

  // The next trial, which counts as running until you tell its result. Empty once the search is over.
  std::optional<Trial<T>> ask() {
    std::optional<Trial<T>> trial;
    while (study_.ask([&](const Record& stored) { trial.emplace(static_cast<const Trial<T>&>(stored)); })) {
      try {
        if (*setter_has_thrown_) space_->decode(trial->point);  // to learn whether it did so for this trial
        return trial;
      } catch (const detail::SetterError& error) {
        study_.fail(*trial, error.what());
      }
    }
    return std::nullopt;
  }

  // For reports, extras and stop requests. It lasts until the trial's result is told.
  TrialContext& context(const Record& trial) { return study_.context(trial); }

  // A score that is not finite makes a failed trial.
  template <detail::Score S>
  void tell(const Record& trial, const S& score) {
    study_.tell(trial, detail::to_values(score));
  }

  void fail(const Record& trial, std::string message) { study_.fail(trial, std::move(message)); }

  // Asks, evaluates and tells until the search is over. If it throws, the study keeps its trials.
  template <class F>
  const Trials<T>& run(F&& objective) & {
    const auto evaluate = [&objective, &space = *space_](const Point& point, TrialContext& context) {
      return detail::call_objective<T>(objective, space.decode(point), context);
    };
    study_.run(evaluate, detail::objective_count<T, F>());
    return trials();
  }

  template <class F>
  Trials<T> run(F&& objective) && {
    run(objective);
    return std::move(*this).trials();
  }

  // Not to be read while another thread asks or tells.
  const Trials<T>& trials() const& { return static_cast<const Trials<T>&>(study_.results()); }
  Trials<T> trials() && { return static_cast<Trials<T>&&>(study_.results()); }

 private:
  using Flag = std::shared_ptr<std::atomic<bool>>;

  static T decode_stored(const Space<T>& space, const Point& point, std::atomic<bool>& setter_has_thrown) {
    try {
      return space.decode(point);
    } catch (const detail::SetterError&) {
      setter_has_thrown = true;
      return space.decode_leniently(point);
    }
  }

  static detail::UntypedSpace untyped(const std::shared_ptr<const Space<T>>& space, const Flag& thrown) {
    std::function<bool(const Point&)> rule;
    if (space->constrained()) rule = [space](const Point& point) { return space->allows(point); };
    return {.schema = space->schema(),
            .rule = std::move(rule),
            .guess = space->guess(),
            .encode =
                [&space](const std::any& value) {
                  const T* typed = std::any_cast<T>(&value);
                  return typed != nullptr ? std::optional(space->encode(*typed)) : std::nullopt;
                },
            .trial_type = typeid(Trial<T>),
            .make_trials = [&space, &thrown](Problem&& problem) -> std::shared_ptr<Results> {
              return std::make_shared<Trials<T>>(std::move(problem), [space, thrown](const Point& point) {
                return decode_stored(*space, point, *thrown);
              });
            }};
  }

  std::shared_ptr<const Space<T>> space_;
  Flag setter_has_thrown_ = std::make_shared<std::atomic<bool>>();
  detail::UntypedStudy study_;
};

template <Domain D, class S>
Study(const D&, const S&, const Options& = {}) -> Study<ValueOf<D>>;

}  // namespace hone
