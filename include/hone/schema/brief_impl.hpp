#pragma once

#include <hone/schema/brief.hpp>
#include <hone/support/config.hpp>

namespace hone::detail {

HONE_INLINE std::string brief(const Value& value) {
  return value.kind() == Value::Kind::real ? brief(*value.as<double>()) : one_line(value.text());
}

HONE_INLINE std::string brief(const NamedValues& named) {
  std::string text;
  for (const auto& [path, value] : named) append_item(text, fmt::format("{}={}", one_line(path), brief(value)));
  return text;
}

}  // namespace hone::detail
