// hone's types as JSON and back. Templates on the JSON type, so that only those who use a journal compile them.
#pragma once

#include <bit>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <utility>
#include <variant>
#include <vector>

#include <hone/core/record.hpp>
#include <hone/schema/schema.hpp>
#include <hone/storage/json_parser.hpp>
#include <hone/support/error.hpp>

namespace hone::detail {

// An error message may hold any bytes, and is not worth failing for.
template <class Json>
std::string json_text(const Json& json) {
  return json.dump(-1, ' ', false, Json::error_handler_t::replace);
}

template <class Json>
struct JsonValues {
  // JSON has no NaN or infinity, and text that spells one must stay text.
  static Json from_real(double x) {
    if (is_finite(x)) return x;
    return Json::object({{"real", is_nan(x) ? "nan" : std::bit_cast<std::int64_t>(x) < 0 ? "-inf" : "inf"}});
  }

  static double real(const Json& json) {
    if (!json.is_object()) return json.template get<double>();
    const auto& name = json.at("real").template get_ref<const std::string&>();
    require(name == "nan" || name == "inf" || name == "-inf", "'{}' is not a number", name);
    return name == "nan" ? not_a_number
                         : std::bit_cast<double>(infinity_bits | (name == "inf" ? 0 : std::uint64_t{1} << 63));
  }

  static Json from_value(const Value& value) {
    if (value.kind() == Value::Kind::real) return from_real(*value.as<double>());
    return value.visit([](const auto& held) { return Json(held); });
  }

  static Value value(const Json& json) {
    if (json.is_string()) return json.template get_ref<const std::string&>();
    if (json.is_boolean()) return json.template get<bool>();
    if (json.is_number_unsigned()) return json.template get<std::uint64_t>();
    if (json.is_number_integer()) return json.template get<std::int64_t>();
    return real(json);
  }

  template <class T>
  static T exact(const Json& json) {
    const Value held = value(json);
    const std::optional<T> wanted = held.as<T>();
    require(wanted.has_value(), "{} is not of the type that belongs here", held);
    return *wanted;
  }

  static Json from_list(const auto& items, const auto& convert) {
    Json array = Json::array();
    for (const auto& item : items) array.push_back(convert(item));
    return array;
  }

  // A missing list is an empty one.
  template <class Convert>
  static auto list(const Json& object, const char* key, const Convert& convert) {
    std::vector<decltype(convert(object))> items;
    if (const auto found = object.find(key); found != object.end()) {
      for (const Json& item : found->template get_ref<const typename Json::array_t&>()) items.push_back(convert(item));
    }
    return items;
  }

  static Json from_named(const NamedValues& named) {
    Json object = Json::object();
    for (const auto& [name, held] : named) object[name] = from_value(held);
    return object;
  }

  static NamedValues named(const Json& object) {
    NamedValues all;
    for (const auto& [name, held] : members(object)) all.emplace_back(name, value(held));
    return all;
  }

  static Json from_dimension(const Schema& schema, const Dimension& dimension) {
    Json json = Json::object({{"path", dimension.path}});
    std::visit([&](const auto& range) { add_range(json, range); }, dimension.range());
    if (const auto& condition = dimension.condition) {
      const Dimension& parent = schema[condition->parent];
      json["when"] = parent.path;
      json["is"] = from_list(condition->levels, [&](std::uint64_t level) {
        return from_value(parent.value(Coordinate::at_level(level)));
      });
    }
    return json;
  }

  static Dimension dimension(const Schema& earlier, const Json& json) {
    Dimension parsed(exact<std::string>(json.at("path")), range(json));
    if (json.contains("when")) {
      const std::size_t parent = earlier.index_of(exact<std::string>(json.at("when")));
      parsed.condition = {
          parent, list(json, "is", [&](const Json& held) { return earlier.locate(parent, value(held)).level(); })};
      require(!parsed.condition->levels.empty(), "parameter '{}' is never active", parsed.path);
    }
    return parsed;
  }

  // What has its default is left out.
  static void add_outcome(Json& json, const Outcome& outcome) {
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
    if (outcome.extras.empty()) return;
    // The names differ, so they are appended without the search that makes an ordered object quadratic.
    auto& extras = (json["extras"] = Json::object()).template get_ref<typename Json::object_t&>();
    extras.reserve(to_size(outcome.extras.end() - outcome.extras.begin()));
    for (const auto& [name, item] : outcome.extras) extras.emplace_back(name, from_extra(item));
  }

  static Json from_extra(const Extras::Item& item) {
    const auto* series = std::get_if<Extras::Series>(&item);
    return series != nullptr ? from_list(*series, from_real) : from_value(std::get<Value>(item));
  }

  static Extras::Item extra(const Json& json) {
    if (!json.is_array()) return value(json);
    Extras::Series series;
    for (const Json& element : json) series.push_back(real(element));
    return series;
  }

  static Outcome outcome(const Json& json) {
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
    return parsed;
  }

 private:
  static const auto& members(const Json& object) { return object.template get_ref<const typename Json::object_t&>(); }

  static TrialState state(const std::string& name) {
    using enum TrialState;
    for (const TrialState ended : {complete, pruned, failed, interrupted}) {
      if (name == to_string(ended)) return ended;
    }
    fail("'{}' is not how a trial can end", name);
  }

  static void add_range(Json& json, const RealRange& range) {
    json.update(
        Json::object({{"type", range.single_precision ? "float" : "real"}, {"low", range.low}, {"high", range.high}}));
    if (range.step) json["step"] = *range.step;
    if (range.log) json["log"] = true;
    if (range.bell) json.update(Json::object({{"mean", range.bell->mean}, {"deviation", range.bell->deviation}}));
  }

  static void add_range(Json& json, const IntegerRange& range) {
    json.update(Json::object({{"type", "int"}, {"low", from_value(range.low)}, {"high", from_value(range.high)}}));
    if (range.step != 1) json["step"] = range.step;
    if (range.log) json["log"] = true;
  }

  static void add_range(Json& json, const Categories& categories) {
    json["type"] = "choice";
    json["options"] = from_list(categories.labels, from_value);
    if (!categories.weights.empty()) json["weights"] = categories.weights;
    if (!categories.meanings.empty()) json["meanings"] = from_list(categories.meanings, from_value);
  }

  static Range range(const Json& json) {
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
    if (json.contains("mean")) reals.bell = {real(json.at("mean")), real(json.at("deviation"))};
    return reals;
  }
};

}  // namespace hone::detail
