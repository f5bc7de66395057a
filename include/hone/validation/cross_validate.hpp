#pragma once

#include <concepts>
#include <cstddef>
#include <cstdint>
#include <memory>
#include <type_traits>
#include <utility>
#include <vector>

#include <hone/core/trial_context.hpp>
#include <hone/estimator/estimator.hpp>
#include <hone/validation/classification_metrics.hpp>
#include <hone/validation/cross_validator.hpp>
#include <hone/validation/regression_metrics.hpp>
#include <hone/validation/splitters.hpp>

namespace hone {

template <class E>
using DefaultMetric = std::conditional_t<Classifier<E>, Accuracy, R2>;

// Stands for `default_folds`, which needs to know the task.
struct DefaultFolds {};

template <class S>
concept SplitterOrDefault = Splitter<S> || std::same_as<S, DefaultFolds>;

namespace detail {

template <Estimator E, class S, class M>
CrossValidator make_validator(const Dataset& data, const S& splitter, const M& metric, const ValidationOptions& options,
                              const Sharing& sharing) {
  check_targets(data.rows(), data.y, data.weights);
  check_takes<E>(data);
  Scorer scorer = Scorer::of<ModelOf<E>>(metric);
  if constexpr (Splitter<S>) {
    return {data, splitter.split(data), std::move(scorer), options, sharing};
  } else {
    Folds folds = default_folds(data, Classifier<E> || scorer.needs_classes());
    return {data, std::move(folds), std::move(scorer), options, sharing};
  }
}

template <Estimator E>
CrossValidator::Fit erased_fit(const E& estimator) {
  using Model = ModelOf<E>;
  CrossValidator::Fit fit{[&estimator](const Dataset& train, SharedWork& shared) -> ModelHandle {
    return std::make_shared<const Model>(fit_without_layout(estimator, train, shared));
  }};
  if constexpr (FitsInRounds<E>) {
    fit.in_rounds = [&estimator](const Dataset& train, SharedWork& shared,
                                 const CrossValidator::WatchModel& watch) -> ModelHandle {
      const AfterRound<Model> after_round = [&](std::int64_t round, const Model& model) {
        return watch(round, &model);
      };
      return std::make_shared<const Model>(estimator.fit(train, shared, after_round));
    };
  }
  if constexpr (LeavesOneOut<E>) {
    fit.leave_one_out = [&estimator](const Dataset& data, SharedWork& shared) {
      return estimator.leave_one_out(data, shared);
    };
  }
  return fit;
}

}  // namespace detail

template <class E, SplitterOrDefault S = DefaultFolds, Metric M = DefaultMetric<E>>
Validation cross_validate(const E& estimator, const Dataset& data, const S& splitter = {}, const M& metric = {},
                          const ValidationOptions& options = {}) {
  static_assert(detail::explain_estimator<E>());
  const detail::CrossValidator validator = detail::make_validator<E>(data, splitter, metric, options, 0);
  Validation validation = validator.run(detail::erased_fit(estimator)).value();
  validation.warnings.insert(validation.warnings.begin(), validator.warnings().begin(), validator.warnings().end());
  return validation;
}

template <class E, Metric M>
Validation cross_validate(const E& estimator, const Dataset& data, const M& metric,
                          const ValidationOptions& options = {}) {
  return cross_validate(estimator, data, DefaultFolds{}, metric, options);
}

// For data that lives elsewhere: an objective that averages score(params, train rows, test rows) over the folds.
// It reports its mean after each fold, so it can be raced.
template <class F>
auto cross_validated(F score, Folds folds) {
  detail::require(folds.size() > 0, "there are no folds");
  return [score = std::move(score), folds = std::move(folds)](const auto& params, TrialContext& context) {
    std::vector<double> values;
    double sum = 0;
    for (std::size_t fold = 0; fold < folds.size(); ++fold) {
      if (fold > 0 && context.stop_requested()) return not_a_number;
      const Split split = folds[fold];
      values.push_back(score(params, split.train, split.test));
      sum += values.back();
      context.report(std::ssize(values), sum / detail::to_double(values.size()));
    }
    const Scores scores = detail::summarise("score", std::move(values));
    detail::keep_scores(context, "test", scores);
    return scores.mean;
  };
}

}  // namespace hone
