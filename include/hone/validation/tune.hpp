// `minimize` or `maximize`, with cross-validation as the objective.
#pragma once

#include <algorithm>
#include <any>
#include <chrono>
#include <concepts>
#include <cstddef>
#include <exception>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <utility>
#include <vector>

#include <hone/core/on_use.hpp>
#include <hone/data/recode.hpp>
#include <hone/estimator/estimator.hpp>
#include <hone/linalg/eigen.hpp>
#include <hone/minimize.hpp>
#include <hone/pruners/racing.hpp>
#include <hone/pruners/successive_halving.hpp>
#include <hone/support/error.hpp>
#include <hone/validation/cross_validate.hpp>
#include <hone/validation/estimator_fingerprint.hpp>
#include <hone/validation/fingerprint.hpp>
#include <hone/validation/trial_runner.hpp>

namespace hone {

// What concerns folds and fits. What concerns the search is in Options.
struct TuneOptions {
  bool refit = true;
  bool train_scores = false;
  Pooling pooling = Pooling::automatic;

  // A fold that throws fails its trial, unless it is given this score, or is to end the search with its error.
  std::optional<double> failure_score{};
  bool throw_on_failure = false;

  // The most that is kept from one candidate to the next.
  std::size_t shared_bytes = std::size_t{256} << 20;

  // Lets models plan by the other candidates of a grid. Of ours, only a warm-started SVM scores differently for it.
  bool look_ahead = true;

  // What the pruner of Options judges. If there is none, folds are not pruned, and the others are halved.
  Steps steps = Steps::folds;
  RowShares row_shares{};
};

namespace detail {

// The first candidates of an exhaustive search, for an estimator that plans its work by them.
template <Domain D>
std::shared_ptr<const std::any> grid_of(const D& space, const AnySearcher& searcher, const Options& search) {
  if constexpr (requires { requires ValueOf<D>::reads_grid; }) {
    if (!searcher.is_exhaustive()) return nullptr;
    Study<ValueOf<D>> study(space, searcher,
                            {.max_trials = 4096,
                             .max_time = search.max_time,
                             .stop = search.stop,
                             .seed = search.seed,
                             .repeats = search.repeats});
    std::vector<ValueOf<D>> candidates;
    while (auto trial = study.ask()) candidates.push_back(std::move(trial->params));
    return std::make_shared<const std::any>(std::move(candidates));
  } else {
    return nullptr;
  }
}

// Only what differs from the defaults is added, so that a new option never turns a stored journal away.
template <class = OnUse>
void add_fingerprint(NamedValues& fingerprint, const TuneOptions& options, std::optional<Steps> steps) {
  if (!options.look_ahead) fingerprint.emplace_back("look_ahead", false);
  if (steps) fingerprint.emplace_back("steps", std::string(to_string(*steps)));
  if (steps != Steps::rows) return;
  fingerprint.emplace_back("row_shares.factor", options.row_shares.factor);
  fingerprint.emplace_back("row_shares.min_rows", options.row_shares.min_rows);
}

}  // namespace detail

// The result of `tune`. It owns its data. Accessors return references, or copies when called on a temporary.
template <Estimator E>
class Tuning {
 public:
  using Model = ModelOf<E>;

  Tuning(Trials<E> trials, const detail::CrossValidator& validator, const Dataset& data, bool refit,
         std::optional<std::string> warning = {})
      : trials_(std::move(trials)),
        scorer_(validator.scorer()),
        classes_(validator.classes()),
        layout_(layout_of(data)),
        warnings_(validator.warnings()) {
    if (warning) warnings_.push_back(*std::move(warning));
    if (!refit || !trials_.has_best()) return;
    try {
      model_.emplace(hone::fit(best_params(), data));
    } catch (const std::exception& error) {  // not worth losing the trials for
      no_model_ = fmt::format("the refit failed: {}", error.what());
      warnings_.push_back(no_model_);
    }
  }

  const Trials<E>& trials() const& { return trials_; }
  Trials<E> trials() && { return std::move(trials_); }

  // These throw, and say why, if no trial succeeded.
  std::size_t best_index() const { return trials_.best().number; }
  double best_score() const { return trials_.mean_value(trials_.best()); }
  const E& best_params() const& { return trials_.best().params; }
  E best_params() const&& { return trials_.best().params; }

  // The best parameters, fitted on every row.
  const Model& best_model() const& {
    require_model();
    return *model_;
  }
  Model best_model() && {
    require_model();
    return *std::move(model_);
  }

  Eigen::VectorXd predict(const Eigen::MatrixXd& x) const { return best_model().predict(x); }

  // These find the columns, categories and classes of other data by name. The score is by the search's first metric.
  template <std::same_as<Dataset> Data>
  Eigen::VectorXd predict(const Data& data) const {
    return predict(detail::recoded_x(layout_, data));
  }
  double score(const Dataset& data) const { return scorer_.score(&best_model(), data, layout_, classes_); }

  // A trial's scores and times, fold by fold.
  Validation validation(std::size_t trial) const { return detail::kept_validation(trials_[trial]); }

  // For each trial: 1 for the best. Equal scores share a rank, and trials without a score come last.
  std::vector<std::size_t> ranks() const { return trials_.ranks(); }

  std::vector<std::string> warnings() const { return warnings_; }

 private:
  void require_model() const {
    trials_.best();
    detail::require(model_.has_value(), "there is no best model, since {}", no_model_);
  }

  Trials<E> trials_;
  detail::Scorer scorer_;
  std::vector<double> classes_;
  Dataset layout_;
  std::vector<std::string> warnings_;
  std::optional<Model> model_;
  std::string no_model_ = "refit is false";
};

// Searches a space whose values are estimators. Every candidate is scored on the same folds.
template <Domain D, SplitterOrDefault S, Metric M>
auto tune(const D& space, const Dataset& data, const AnySearcher& searcher, const S& splitter, const M& metric,
          const Options& search = {}, const TuneOptions& options = {}) {
  using E = ValueOf<D>;
  static_assert(detail::explain_estimator<E>());
  detail::require(!options.failure_score || !options.throw_on_failure,
                  "failure_score and throw_on_failure contradict each other: set one");
  detail::require(options.steps != Steps::rounds || FitsInRounds<E>,
                  "steps is rounds, but the estimator has no fit(data, shared, after_round)");
  const auto began = std::chrono::steady_clock::now();
  Options study = detail::with_direction(search, metric.direction);
  if (!study.pruner && options.steps != Steps::folds) {
    study.pruner = options.steps == Steps::rows ? SuccessiveHalving{.reduction = options.row_shares.factor}
                                                : SuccessiveHalving{.min_steps = 9};
  }
  const std::optional<Steps> steps = study.pruner ? std::optional(options.steps) : std::nullopt;
  const detail::CrossValidator validator = detail::make_validator<E>(
      data, splitter, metric, {options.train_scores, options.pooling, options.failure_score},
      {options.shared_bytes, options.look_ahead ? detail::grid_of(space, searcher, search) : nullptr});
  const detail::TrialRunner runner(validator, steps, options.row_shares,
                                   Classifier<E> || validator.scorer().needs_classes());
  const auto objective = [&](const E& candidate, TrialContext& context) {
    try {
      return runner.run(detail::erased_fit(candidate), context);
    } catch (const std::exception& error) {
      if (options.throw_on_failure) throw FatalError(error.what());
      throw;
    }
  };
  if (study.journal) {
    detail::add_fingerprint(study.fingerprint, data, validator, options.failure_score, options.pooling);
    detail::add_fingerprint(study.fingerprint, options, steps);
    detail::add_estimator_fingerprint(study.fingerprint, Space<E>(space), data);
  }
  if (study.max_time > Seconds{})
    study.max_time = std::max<Seconds>(*study.max_time - (std::chrono::steady_clock::now() - began), {});
  Trials<E> trials = optimize(objective, space, searcher, study);
  return Tuning<E>(std::move(trials), validator, data, options.refit, runner.warning());
}

// The splitter, the metric and the searcher may be left out.
template <Domain D, Metric M>
auto tune(const D& space, const Dataset& data, const AnySearcher& searcher, const M& metric, const Options& search = {},
          const TuneOptions& options = {}) {
  return tune(space, data, searcher, DefaultFolds{}, metric, search, options);
}

template <Domain D, Splitter S>
auto tune(const D& space, const Dataset& data, const AnySearcher& searcher, const S& splitter,
          const Options& search = {}, const TuneOptions& options = {}) {
  return tune(space, data, searcher, splitter, DefaultMetric<ValueOf<D>>{}, search, options);
}

template <Domain D>
auto tune(const D& space, const Dataset& data, const AnySearcher& searcher, const Options& search = {},
          const TuneOptions& options = {}) {
  return tune(space, data, searcher, DefaultFolds{}, DefaultMetric<ValueOf<D>>{}, search, options);
}

template <Domain D>
auto tune(const D& space, const Dataset& data, const Options& search = {}, const TuneOptions& options = {}) {
  return tune(space, data, DefaultSearcher{}, search, options);
}

}  // namespace hone
