// Summarises the scores of folds, and records them in a trial.
#pragma once

#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include <hone/core/trial_context.hpp>
#include <hone/core/validation.hpp>
#include <hone/support/fmt.hpp>
#include <hone/support/spread.hpp>

namespace hone::detail {

inline Scores summarise(std::string metric, std::vector<double> folds) {
  const Spread spread(folds);
  return {std::move(metric), spread.mean, spread.deviation, std::move(folds)};
}

// The names follow those of scikit-learn's cv_results_. `side` is "test" or "train".
inline void add_extras(TrialContext& context, std::string_view side, const Scores& scores) {
  context.set(fmt::format("mean_{}_{}", side, scores.metric), scores.mean);
  if (scores.pooled()) return;
  context.set(fmt::format("std_{}_{}", side, scores.metric), scores.deviation);
  context.set(fmt::format("{}_{}", side, scores.metric), scores.folds);
}

// Programs read the trial's `validation`. The extras repeat it for people, since tables and CSV files show those.
inline void record_validation(TrialContext& context, Validation validation) {
  for (const Scores& scores : validation.test) add_extras(context, "test", scores);
  for (const Scores& scores : validation.train) add_extras(context, "train", scores);
  if (!validation.fit_seconds.empty()) {
    context.set("fit_seconds", validation.fit_seconds);
    context.set("score_seconds", validation.score_seconds);
  }
  if (!validation.warnings.empty()) context.set("warning", validation.warnings.front());
  context.set_validation(std::move(validation));
}

}  // namespace hone::detail
