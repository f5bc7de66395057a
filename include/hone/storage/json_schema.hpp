// A dimension as JSON and back.
#pragma once

#include <cstddef>
#include <cstdint>
#include <string>
#include <variant>

#include <hone/schema/schema.hpp>
#include <hone/storage/json_values.hpp>

namespace hone::detail::json {

inline void add_range(Json& json, const RealRange& range) {
  json.update(
      Json::object({{"type", range.single_precision ? "float" : "real"}, {"low", range.low}, {"high", range.high}}));
  if (range.step) json["step"] = *range.step;
  if (range.log) json["log"] = true;
  if (range.normal) json.update(Json::object({{"mean", range.normal->mean}, {"deviation", range.normal->deviation}}));
}

inline void add_range(Json& json, const IntegerRange& range) {
  json.update(Json::object({{"type", "int"}, {"low", from_value(range.low)}, {"high", from_value(range.high)}}));
  if (range.step != 1) json["step"] = range.step;
  if (range.log) json["log"] = true;
}

inline void add_range(Json& json, const Categories& categories) {
  json["type"] = "choice";
  json["options"] = from_list(categories.labels, from_value);
  if (!categories.weights.empty()) json["weights"] = categories.weights;
  if (!categories.meanings.empty()) json["meanings"] = from_list(categories.meanings, from_value);
}

inline Range range(const Json& json) {
  const auto type = exact<std::string>(json.at("type"));
  if (type == "choice") {
    Categories categories{list(json, "options", value), list(json, "weights", real), list(json, "meanings", value)};
    require(categories.meanings.empty() || categories.meanings.size() == categories.labels.size(),
            "the meanings do not match the options");
    return categories;
  }
  const bool log = json.value("log", false);
  if (type == "int") {
    return IntegerRange{value(json.at("low")), value(json.at("high")),
                        json.contains("step") ? exact<std::uint64_t>(json.at("step")) : 1, log};
  }
  require(type == "real" || type == "float", "'{}' is not a type of parameter", type);
  RealRange reals{
      .low = real(json.at("low")), .high = real(json.at("high")), .log = log, .single_precision = type == "float"};
  if (json.contains("step")) reals.step = real(json.at("step"));
  if (json.contains("mean")) reals.normal = {real(json.at("mean")), real(json.at("deviation"))};
  return reals;
}

inline Json from_dimension(const Schema& schema, const Dimension& dimension) {
  Json json = Json::object({{"path", dimension.path}});
  std::visit([&](const auto& range) { add_range(json, range); }, dimension.range());
  if (const auto& condition = dimension.condition) {
    const Dimension& parent = schema[condition->parent];
    json["when"] = parent.path;
    json["is"] = from_list(condition->levels,
                           [&](std::uint64_t level) { return from_value(parent.value(Coordinate::at_level(level))); });
  }
  return json;
}

inline Dimension dimension(const Schema& earlier, const Json& json) {
  Dimension parsed(exact<std::string>(json.at("path")), range(json));
  if (json.contains("when")) {
    const std::size_t parent = earlier.index_of(exact<std::string>(json.at("when")));
    parsed.condition = {
        parent, list(json, "is", [&](const Json& held) { return earlier.locate(parent, value(held)).level(); })};
    require(!parsed.condition->levels.empty(), "parameter '{}' is never active", parsed.path);
  }
  return parsed;
}

}  // namespace hone::detail::json
