// Numbers, values and lists as JSON and back. `from_x` makes JSON of an x, and `x` reads one.
#pragma once

#include <bit>
#include <cstdint>
#include <optional>
#include <string>
#include <variant>
#include <vector>

#include <hone/core/record.hpp>
#include <hone/schema/schema.hpp>
#include <hone/storage/json_parser.hpp>
#include <hone/support/error.hpp>

namespace hone::detail {

// An error message may hold any bytes, and is not worth failing for.
inline std::string json_text(const Json& json) { return json.dump(-1, ' ', false, Json::error_handler_t::replace); }

}  // namespace hone::detail

namespace hone::detail::json {

// JSON has no NaN or infinity, and text that spells one must stay text.
inline Json from_real(double x) {
  if (is_finite(x)) return x;
  return Json::object({{"real", is_nan(x) ? "nan" : std::bit_cast<std::int64_t>(x) < 0 ? "-inf" : "inf"}});
}

inline double real(const Json& json) {
  if (!json.is_object()) return json.get<double>();
  const auto& name = json.at("real").get_ref<const std::string&>();
  require(name == "nan" || name == "inf" || name == "-inf", "'{}' is not a number", name);
  return name == "nan" ? not_a_number
                       : std::bit_cast<double>(infinity_bits | (name == "inf" ? 0 : std::uint64_t{1} << 63));
}

inline Json from_value(const Value& value) {
  if (value.kind() == Value::Kind::real) return from_real(*value.as<double>());
  return value.visit([](const auto& held) { return Json(held); });
}

inline Value value(const Json& json) {
  if (json.is_string()) return json.get_ref<const std::string&>();
  if (json.is_boolean()) return json.get<bool>();
  if (json.is_number_unsigned()) return json.get<std::uint64_t>();
  if (json.is_number_integer()) return json.get<std::int64_t>();
  return real(json);
}

template <class T>
T exact(const Json& json) {
  const Value held = value(json);
  const std::optional<T> wanted = held.as<T>();
  require(wanted.has_value(), "{} is not of the type that belongs here", held);
  return *wanted;
}

inline Json from_list(const auto& items, const auto& convert) {
  Json array = Json::array();
  for (const auto& item : items) array.push_back(convert(item));
  return array;
}

// A missing list is an empty one.
template <class Convert>
auto list(const Json& object, const char* key, const Convert& convert) {
  std::vector<decltype(convert(object))> items;
  if (const auto found = object.find(key); found != object.end()) {
    for (const Json& item : found->get_ref<const Json::array_t&>()) items.push_back(convert(item));
  }
  return items;
}

inline Json from_named(const NamedValues& named) {
  Json object = Json::object();
  for (const auto& [name, held] : named) object[name] = from_value(held);
  return object;
}

inline const Json::object_t& members(const Json& object) { return object.get_ref<const Json::object_t&>(); }

inline NamedValues named(const Json& object) {
  NamedValues all;
  for (const auto& [name, held] : members(object)) all.emplace_back(name, value(held));
  return all;
}

inline Json from_extra(const Extras::Item& item) {
  const auto* series = std::get_if<Extras::Series>(&item);
  return series != nullptr ? from_list(*series, from_real) : from_value(std::get<Value>(item));
}

inline Extras::Item extra(const Json& json) {
  if (!json.is_array()) return value(json);
  Extras::Series series;
  for (const Json& element : json) series.push_back(real(element));
  return series;
}

}  // namespace hone::detail::json
