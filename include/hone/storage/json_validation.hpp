// A trial's cross-validation as JSON and back.
#pragma once

#include <memory>
#include <string>
#include <utility>
#include <variant>

#include <hone/core/extras.hpp>
#include <hone/core/validation.hpp>
#include <hone/storage/json_values.hpp>

namespace hone::detail::json {

inline Json from_scores(const Scores& scores) {
  return {{"metric", scores.metric},
          {"mean", from_real(scores.mean)},
          {"deviation", from_real(scores.deviation)},
          {"folds", from_list(scores.folds, from_real)}};
}

inline Scores scores(const Json& json) {
  return {exact<std::string>(json.at("metric")), real(json.at("mean")), real(json.at("deviation")),
          list(json, "folds", real)};
}

inline Json from_validation(const Validation& validation) {
  Json json{{"score", from_real(validation.score)},
            {"test", from_list(validation.test, from_scores)},
            {"fit_seconds", from_list(validation.fit_seconds, from_real)},
            {"score_seconds", from_list(validation.score_seconds, from_real)}};
  if (!validation.train.empty()) json["train"] = from_list(validation.train, from_scores);
  if (!validation.warnings.empty()) json["warnings"] = validation.warnings;
  return json;
}

inline Validation validation(const Json& json) {
  return {.score = real(json.at("score")),
          .test = list(json, "test", scores),
          .train = list(json, "train", scores),
          .fit_seconds = list(json, "fit_seconds", real),
          .score_seconds = list(json, "score_seconds", real),
          .warnings = list(json, "warnings", exact<std::string>)};
}

// Journals of the first release have no member `validation`. There, `tune` left its scores only in the extras, under
// these names. Null for a trial that has none.
inline std::shared_ptr<const Validation> migrated_validation(const Extras& extras) {
  const auto series = [&](const std::string& name) {
    const auto* found = std::get_if<Extras::Series>(extras.find(name));
    return found != nullptr ? *found : Extras::Series();
  };
  const auto number = [&](const std::string& name) {
    const auto* found = std::get_if<Value>(extras.find(name));
    return found != nullptr ? found->as<double>().value_or(0) : 0;
  };
  if (series("fit_seconds").empty()) return nullptr;
  Validation found{.fit_seconds = series("fit_seconds"), .score_seconds = series("score_seconds")};
  for (const auto& [name, item] : extras) {
    const bool test = name.starts_with("mean_test_");
    if (!test && !name.starts_with("mean_train_")) continue;
    const std::string side_and_metric = name.substr(name.find('_') + 1);
    (test ? found.test : found.train)
        .push_back({side_and_metric.substr(side_and_metric.find('_') + 1), number(name),
                    number("std_" + side_and_metric), series(side_and_metric)});
  }
  if (found.test.empty()) return nullptr;
  found.score = found.test.front().mean;
  if (const auto* warning = std::get_if<Value>(extras.find("warning"))) found.warnings.push_back(warning->text());
  return std::make_shared<const Validation>(std::move(found));
}

}  // namespace hone::detail::json
