#pragma once

#include <cmath>

#include <hone/support/config.hpp>
#include <hone/support/fmt.hpp>
#include <hone/support/text.hpp>

namespace hone::detail {

HONE_INLINE std::string one_line(std::string text) {
  for (char& c : text) c = static_cast<unsigned char>(c) < ' ' || c == '\x7f' ? ' ' : c;
  return text;
}

HONE_INLINE std::string brief(double real) { return fmt::format("{:.6g}", real); }

HONE_INLINE std::string brief(std::span<const double> values) {
  std::string text;
  for (const double value : values) append_item(text, brief(value));
  return text;
}

HONE_INLINE std::string brief(std::chrono::duration<double> time) {
  const double seconds = time.count();
  if (seconds < 0.9995) return fmt::format("{:.3g} ms", 1000 * seconds);
  if (seconds < 99.5) return fmt::format("{:.3g} s", seconds);
  const double minutes = std::round(seconds / 60);
  return minutes < 100 ? fmt::format("{:.0f} min", minutes) : fmt::format("{:.1f} h", seconds / 3600);
}

HONE_INLINE std::string counted(std::size_t count, const char* thing) {
  return fmt::format("{} {}{}", count, thing, count == 1 ? "" : "s");
}

}  // namespace hone::detail
