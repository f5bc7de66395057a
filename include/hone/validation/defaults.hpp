// Completes a ValidationSetup with the default folds and metric, and checks it against the data.
#pragma once

#include <string>
#include <vector>

#include <hone/data/classes.hpp>
#include <hone/data/dataset.hpp>
#include <hone/data/names.hpp>
#include <hone/support/error.hpp>
#include <hone/validation/classification_metrics.hpp>
#include <hone/validation/fold_fitter.hpp>
#include <hone/validation/regression_metrics.hpp>
#include <hone/validation/setup.hpp>
#include <hone/validation/splitters.hpp>

namespace hone::detail {

// Five shuffled folds: by group if there are groups, or else stratified for classification.
inline Folds default_folds(const RowInfo& rows, bool classification) {
  if (!rows.groups.empty()) return GroupKFold{}.split(rows);
  return classification ? StratifiedKFold{}.split(rows) : KFold{}.split(rows);
}

// A regressor would take the codes of text classes for quantities. `remedy` says how to ask for just that.
inline void refuse_text_target(const EstimatorType& estimator, const Dataset& data, std::string_view remedy) {
  if (estimator.is_classifier || data.class_names.empty()) return;
  fail(
      "the target is text, such as {}, but the estimator is not declared a classifier, and would fit the class codes "
      "as quantities: choose a classifier, or {}",
      excerpt(data.class_names.front()), remedy);
}

// Those that were named, or else accuracy for a classifier and R2 for a regressor.
inline std::vector<AnyMetric> metrics_of(const ValidationSetup& setup, const Dataset& data) {
  if (!setup.metrics.empty()) return setup.metrics;
  refuse_text_target(setup.estimator, data, "name a metric");
  return {setup.estimator.is_classifier ? erase_metric(Accuracy{}) : erase_metric(R2{})};
}

// Throws if no candidate could be fitted on the data.
inline FoldFitter make_fitter(const ValidationSetup& setup, const Dataset& data, const Predictor& predictor,
                              bool needs_classes, Sharing sharing = Sharing()) {
  check_targets(data.rows(), data.y, data.weights);
  setup.estimator.check_data(data);
  Folds folds = setup.split ? setup.split(data) : default_folds(data, setup.estimator.is_classifier || needs_classes);
  std::vector<double> classes = needs_classes ? classes_of(as_span(data.y)) : std::vector<double>{};
  return {data, std::move(folds), setup.estimator, predictor, std::move(classes), std::move(sharing)};
}

}  // namespace hone::detail
