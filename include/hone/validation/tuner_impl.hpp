#pragma once

#include <algorithm>
#include <cstdint>
#include <exception>
#include <memory>
#include <optional>
#include <utility>

#include <hone/data/recode.hpp>
#include <hone/minimize.hpp>
#include <hone/pruners/successive_halving.hpp>
#include <hone/support/error.hpp>
#include <hone/validation/cross_validator.hpp>
#include <hone/validation/fingerprint.hpp>
#include <hone/validation/stopwatch.hpp>
#include <hone/validation/trial_runner.hpp>
#include <hone/validation/tuner.hpp>

namespace hone::detail {

struct Tuner::State {
  static constexpr std::int64_t most_grid_candidates = 4096;  // that models are shown
  static constexpr int rounds_before_halving = 9;

  State(const Dataset& data, const ValidationSetup& setup, const Options& search, const TuneOptions& tune_options,
        const ListGrid& list_grid)
      : options(checked(tune_options, setup.estimator)),
        model_type(setup.estimator.model),
        study(with_pruner(with_direction(search, metrics_of(setup, data).front().direction))),
        steps(study.pruner ? std::optional(options.steps) : std::nullopt),
        validator(setup, data, {options.train_scores, options.pooling, options.failure_score},
                  Sharing(options.shared_bytes, grid(list_grid))),
        runner(validator, steps, options.row_shares) {}

  static TuneOptions checked(const TuneOptions& given, const EstimatorType& estimator) {
    require(!given.failure_score || !given.throw_on_failure,
            "failure_score and throw_on_failure contradict each other: set one");
    require(given.steps != Steps::rounds || estimator.fit_in_rounds != nullptr,
            "steps is rounds, but the estimator has no fit(data, shared, after_round)");
    return given;
  }

  Options with_pruner(Options search) const {
    if (search.pruner || options.steps == Steps::folds) return search;
    search.pruner = options.steps == Steps::rows ? SuccessiveHalving{.reduction = options.row_shares.factor}
                                                 : SuccessiveHalving{.min_steps = rounds_before_halving};
    return search;
  }

  std::shared_ptr<const std::any> grid(const ListGrid& list_grid) const {
    if (!list_grid || !options.look_ahead) return nullptr;
    return std::make_shared<const std::any>(list_grid({.max_trials = most_grid_candidates,
                                                       .max_time = study.max_time,
                                                       .stop = study.stop,
                                                       .seed = study.seed,
                                                       .repeats = study.repeats}));
  }

  Stopwatch stopwatch;
  TuneOptions options;
  ModelType model_type;
  Options study;
  std::optional<Steps> steps;  // empty if nothing is pruned
  CrossValidator validator;
  TrialRunner runner;
};

HONE_INLINE Tuner::Tuner(const Dataset& data, const ValidationSetup& setup, const Options& search,
                         const TuneOptions& options, const ListGrid& list_grid)
    : state_(std::make_unique<State>(data, setup, search, options, list_grid)) {
  if (search.journal) add_fingerprint(state_->study.fingerprint, state_->validator, options, state_->steps);
}

HONE_INLINE Tuner::~Tuner() = default;

HONE_INLINE NamedValues& Tuner::fingerprint() { return state_->study.fingerprint; }

HONE_INLINE const Options& Tuner::start() {
  std::optional<Seconds>& max_time = state_->study.max_time;
  if (max_time > Seconds{}) max_time = std::max(*max_time - Seconds(state_->stopwatch.seconds()), Seconds{});
  return state_->study;
}

HONE_INLINE double Tuner::evaluate(const void* candidate, TrialContext& context) const {
  try {
    return state_->runner.run(candidate, context);
  } catch (const std::exception& error) {
    if (state_->options.throw_on_failure) throw FatalError(error.what());
    throw;
  }
}

HONE_INLINE std::shared_ptr<const TuningDetails> Tuner::conclude(const Results& trials,
                                                                 const std::function<void()>& refit) const {
  const CrossValidator& validator = state_->validator;
  TuningDetails details{state_->model_type,          validator.metrics(),  validator.classes(),
                        layout_of(validator.data()), validator.warnings(), "refit is false"};
  if (const auto warning = state_->runner.warning()) details.warnings.push_back(*warning);
  try {
    if (state_->options.refit && trials.has_best()) refit();
  } catch (const std::exception& error) {  // not worth losing the trials for
    details.why_no_model = fmt::format("the refit failed: {}", error.what());
    details.warnings.push_back(details.why_no_model);
  }
  return std::make_shared<const TuningDetails>(std::move(details));
}

HONE_INLINE AnySearcher default_searcher() { return DefaultSearcher{}; }

HONE_INLINE const Validation& validation_of(const Record& trial) {
  require(trial.validation != nullptr, "trial {} was not cross-validated: it is {}{}{}", trial.number,
          trial.state == TrialState::complete ? "a starting point with a given score" : to_string(trial.state),
          trial.error.empty() ? "" : ", with: ", trial.error);
  return *trial.validation;
}

}  // namespace hone::detail
