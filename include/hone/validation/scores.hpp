// What cross-validation finds, and how a trial keeps it.
#pragma once

#include <algorithm>
#include <cstddef>
#include <span>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include <hone/core/on_use.hpp>
#include <hone/core/record.hpp>
#include <hone/core/trial_context.hpp>
#include <hone/core/validation.hpp>
#include <hone/support/error.hpp>
#include <hone/support/numeric.hpp>
#include <hone/support/spread.hpp>

namespace hone {

namespace detail {

inline Scores summarise(std::string metric, std::vector<double> folds) {
  const Spread spread(folds);
  return {std::move(metric), spread.mean, spread.deviation, std::move(folds)};
}

// Extras, unlike anything else that an objective produces, come back from other processes and from a journal.
template <class = OnUse>
void keep_scores(TrialContext& context, std::string_view side, const Scores& scores) {
  context.set(fmt::format("mean_{}_{}", side, scores.metric), scores.mean);
  if (scores.pooled()) return;
  context.set(fmt::format("std_{}_{}", side, scores.metric), scores.deviation);
  context.set(fmt::format("{}_{}", side, scores.metric), scores.folds);
}

template <class = OnUse>
std::vector<Scores> kept_scores(const Extras& extras, std::string_view side) {
  const std::string prefix = fmt::format("mean_{}_", side);
  std::vector<Scores> found;
  for (const auto& [name, item] : extras) {
    if (!name.starts_with(prefix)) continue;
    std::string metric = name.substr(prefix.size());
    const std::string folds = fmt::format("{}_{}", side, metric);
    found.push_back(extras.contains(folds) ? summarise(std::move(metric), extras.get<Extras::Series>(folds))
                                           : Scores{std::move(metric), extras.get<double>(name)});
  }
  return found;
}

template <class = OnUse>
void keep_validation(TrialContext& context, const Validation& validation) {
  for (const Scores& scores : validation.test) keep_scores(context, "test", scores);
  for (const Scores& scores : validation.train) keep_scores(context, "train", scores);
  context.set("fit_seconds", validation.fit_seconds);
  context.set("score_seconds", validation.score_seconds);
  if (!validation.warnings.empty()) context.set("warning", validation.warnings.front());
}

template <class = OnUse>
Validation kept_validation(const Record& trial) {
  require(trial.extras.contains("fit_seconds"), "trial {} was not cross-validated: it is {}{}{}", trial.number,
          trial.state == TrialState::complete ? "a starting point with a given score" : to_string(trial.state),
          trial.error.empty() ? "" : ", with: ", trial.error);
  Validation validation{.score = trial.value,
                        .test = kept_scores(trial.extras, "test"),
                        .train = kept_scores(trial.extras, "train"),
                        .fit_seconds = trial.extras.get<Extras::Series>("fit_seconds"),
                        .score_seconds = trial.extras.get<Extras::Series>("score_seconds")};
  if (trial.extras.contains("warning")) validation.warnings.push_back(trial.extras.get<std::string>("warning"));
  return validation;
}

}  // namespace detail
}  // namespace hone
