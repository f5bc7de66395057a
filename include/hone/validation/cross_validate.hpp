// Cross-validation of one estimator: its scores, or its out-of-fold predictions. Also on row numbers alone.
#pragma once

#include <functional>
#include <memory>
#include <string>
#include <type_traits>
#include <utility>
#include <vector>

#include <hone/core/trial_context.hpp>
#include <hone/core/validation.hpp>
#include <hone/estimator/estimator.hpp>
#include <hone/support/config.hpp>
#include <hone/support/error.hpp>
#include <hone/validation/arguments.hpp>
#include <hone/validation/classification_metrics.hpp>
#include <hone/validation/options.hpp>
#include <hone/validation/regression_metrics.hpp>
#include <hone/validation/scoring.hpp>
#include <hone/validation/setup.hpp>
#include <hone/validation/splitters.hpp>

namespace hone {

// The metric that is used when none is named.
template <class E>
using DefaultMetric = std::conditional_t<Classifier<E>, Accuracy, R2>;

// For each tested row, in the order of the data, the outputs of the model that was not fitted on it. Any metric of
// predictions takes it.
struct OutOfFold : Predictions {
  std::vector<std::string> warnings{};
  std::shared_ptr<const std::vector<std::string>> own_class_names{};  // what `class_names` views
};

namespace detail {

using ScoreOnRows = std::function<double(const Rows& train, const Rows& test)>;

Validation validate(const void* estimator, const Dataset& data, const ValidationSetup& setup,
                    const ValidationOptions& options);
OutOfFold predict_out_of_fold(const void* estimator, const Dataset& data, const ValidationSetup& setup, Needs needs);
double validate_on_rows(const ScoreOnRows& score, const Folds& folds, TrialContext& context);

template <class... Given>
using NextValidationOptions = UnlessGiven<ValidationOptions, Omitted, Given...>;

}  // namespace detail

// Scores the estimator on each fold. After the data come a splitter, a metric and ValidationOptions, in any order,
// and each may be left out.
template <class E, class A = ValidationOptions, class B = detail::NextValidationOptions<A>,
          class C = detail::NextValidationOptions<A, B>, class D = detail::NextValidationOptions<A, B, C>>
Validation cross_validate(const E& estimator, const Dataset& data, const A& a = {}, const B& b = {}, const C& c = {},
                          const D& d = {}) {
  using namespace detail;
  using Takes = Signature<SplitterRole, MetricRole, ValidationOptions>;
  static_assert(Takes::knows<A, B, C, D>,
                "hone: after the data, cross_validate takes only a splitter (with `split`), a metric (with "
                "`direction`) and ValidationOptions.");
  if constexpr (explain_estimator<E>() && Takes::accepts<A, B, C, D>()) {
    return validate(&estimator, data, make_setup<E>(pick<SplitterRole>(a, b, c, d), pick<MetricRole>(a, b, c, d)),
                    pick<ValidationOptions>(a, b, c, d));
  } else {
    return {};
  }
}

// Predicts each row with the model of the fold that tests it. After the data come a splitter and a `Needs`, in any
// order, and each may be left out. `predicted` is always there, and `Needs` adds probabilities or decision values.
template <class E, class... Arguments>
OutOfFold cross_val_predict(const E& estimator, const Dataset& data, const Arguments&... arguments) {
  using namespace detail;
  using Takes = Signature<SplitterRole, Needs>;
  static_assert(Takes::knows<Arguments...>,
                "hone: after the data, cross_val_predict takes only a splitter (with `split`) and a hone::Needs.");
  if constexpr (explain_estimator<E>() && Takes::accepts<Arguments...>()) {
    return predict_out_of_fold(&estimator, data, make_setup<E>(pick<SplitterRole>(arguments...), Omitted{}),
                               or_default<Needs>(pick<Needs>(arguments...)));
  } else {
    return {};
  }
}

// For data that lives elsewhere: an objective that averages score(params, train rows, test rows) over the folds.
// It reports its mean after each fold, so it can be raced.
template <class F>
auto cross_validated(F score, Folds folds) {
  detail::require(folds.size() > 0, "there are no folds");
  return [score = std::move(score), folds = std::move(folds)](const auto& params, TrialContext& context) {
    return detail::validate_on_rows(
        [&](const Rows& train, const Rows& test) -> double { return score(params, train, test); }, folds, context);
  };
}

}  // namespace hone

#ifndef HONE_COMPILED
#include <hone/validation/cross_validate_impl.hpp>
#endif
