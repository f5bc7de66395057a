// Values in few characters, for a row in a terminal.
#pragma once

#include <string>

#include <hone/schema/schema.hpp>
#include <hone/schema/value.hpp>
#include <hone/support/text.hpp>

namespace hone::detail {

inline std::string brief(const Value& value) {
  return value.kind() == Value::Kind::real ? brief(*value.as<double>()) : one_line(value.text());
}

inline std::string brief(const NamedValues& named) {
  std::string text;
  for (const auto& [path, value] : named) append_item(text, fmt::format("{}={}", one_line(path), brief(value)));
  return text;
}

}  // namespace hone::detail
