// Text for people to read in a terminal.
#pragma once

#include <cmath>
#include <cstddef>
#include <string>

#include <hone/core/on_use.hpp>
#include <hone/core/record.hpp>
#include <hone/schema/schema.hpp>
#include <hone/schema/value.hpp>
#include <hone/support/fmt.hpp>

namespace hone::detail {

// Control characters would break the row, or steer the terminal.
[[gnu::noinline]] inline std::string one_line(std::string text) {
  for (char& c : text) c = static_cast<unsigned char>(c) < ' ' || c == '\x7f' ? ' ' : c;
  return text;
}

inline std::string brief(double real) { return fmt::format("{:.6g}", real); }

template <class = OnUse>
std::string brief(const Value& value) {
  return value.kind() == Value::Kind::real ? brief(*value.as<double>()) : one_line(value.text());
}

template <class = OnUse>
std::string brief(const Values& values) {
  std::string text;
  for (const double value : values) append_item(text, brief(value));
  return text;
}

template <class = OnUse>
std::string brief(const NamedValues& named) {
  std::string text;
  for (const auto& [path, value] : named) append_item(text, fmt::format("{}={}", one_line(path), brief(value)));
  return text;
}

[[gnu::noinline]] inline std::string brief(Seconds time) {
  const double seconds = time.count();
  if (seconds < 0.9995) return fmt::format("{:.3g} ms", 1000 * seconds);
  if (seconds < 99.5) return fmt::format("{:.3g} s", seconds);
  const double minutes = std::round(seconds / 60);
  return minutes < 100 ? fmt::format("{:.0f} min", minutes) : fmt::format("{:.1f} h", seconds / 3600);
}

inline std::string counted(std::size_t count, const char* thing) {
  return fmt::format("{} {}{}", count, thing, count == 1 ? "" : "s");
}

}  // namespace hone::detail
