// A trial's outcome as JSON and back.
#pragma once

#include <cstdint>
#include <memory>
#include <string>

#include <hone/core/record.hpp>
#include <hone/storage/json_validation.hpp>
#include <hone/storage/json_values.hpp>

namespace hone::detail::json {

inline TrialState state(const std::string& name) {
  using enum TrialState;
  for (const TrialState ended : {complete, pruned, failed, interrupted}) {
    if (name == to_string(ended)) return ended;
  }
  fail("'{}' is not how a trial can end", name);
}

// What has its default is left out.
inline void add_outcome(Json& json, const Outcome& outcome) {
  json["state"] = to_string(outcome.state);
  json["values"] = from_list(outcome.values, from_real);
  json["seconds"] = outcome.duration.count();
  if (!outcome.error.empty()) json["error"] = outcome.error;
  if (outcome.measured_a_constraint()) json["excess"] = outcome.excess;
  if (!outcome.broken.empty()) json["broken"] = outcome.broken;
  if (outcome.fatal) json["fatal"] = true;
  if (outcome.given) json["given"] = true;
  if (outcome.gave_up) json["gave_up"] = true;
  if (outcome.unheeded) json["unheeded"] = true;
  if (!outcome.curve.empty()) {
    json["curve"] =
        from_list(outcome.curve, [](Report report) { return Json::array({report.step, from_real(report.value)}); });
  }
  if (outcome.validation) json["validation"] = from_validation(*outcome.validation);
  if (outcome.extras.empty()) return;
  // The names differ, so they are appended without the search that makes an ordered object quadratic.
  auto& extras = (json["extras"] = Json::object()).get_ref<Json::object_t&>();
  extras.reserve(to_size(outcome.extras.end() - outcome.extras.begin()));
  for (const auto& [name, item] : outcome.extras) extras.emplace_back(name, from_extra(item));
}

inline Outcome outcome(const Json& json) {
  Outcome parsed{
      .state = state(exact<std::string>(json.at("state"))),
      .fatal = json.value("fatal", false),
      .values = Values(list(json, "values", real)),
      .error = json.value("error", ""),
      .curve = list(json, "curve",
                    [](const Json& pair) { return Report{exact<std::int64_t>(pair.at(0)), real(pair.at(1))}; }),
      .excess = json.value("excess", -huge),
      .duration = Seconds(json.value("seconds", 0.0)),
      .broken = json.value("broken", ""),
      .given = json.value("given", false),
      .gave_up = json.value("gave_up", false),
      .unheeded = json.value("unheeded", false)};
  if (const auto extras = json.find("extras"); extras != json.end()) {
    for (const auto& [name, item] : members(*extras)) parsed.extras.set(name, extra(item));
  }
  const auto stored = json.find("validation");
  parsed.validation = stored != json.end() ? std::make_shared<const Validation>(validation(*stored))
                                           : migrated_validation(parsed.extras);
  return parsed;
}

}  // namespace hone::detail::json
