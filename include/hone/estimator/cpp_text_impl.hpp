#pragma once

#include <hone/estimator/cpp_text.hpp>
#include <hone/support/config.hpp>
#include <hone/support/numeric.hpp>

namespace hone {
namespace detail {

HONE_INLINE std::string cpp_literal(std::string_view text) {
  std::string literal = "\"";
  for (const char letter : text) {
    const bool plain = letter >= ' ' && letter <= '~' && letter != '"' && letter != '\\' && letter != '?';
    literal += plain ? std::string(1, letter) : fmt::format("\\{:03o}", static_cast<unsigned char>(letter));
  }
  literal += '"';
  return text.find('\0') == std::string_view::npos ? literal : fmt::format("std::string({}, {})", literal, text.size());
}

HONE_INLINE std::string cpp_number(double value) {
  if (is_nan(value)) return "hone::not_a_number";
  if (!is_finite(value)) return value > 0 ? "HUGE_VAL" : "-HUGE_VAL";
  const std::string text = fmt::format("{}", value);
  return text.find_first_of(".e") == std::string::npos ? text + ".0" : text;
}

HONE_INLINE CppText cpp_braces(std::string_view type, const std::vector<CppText>& items) {
  std::string text = std::string(type) + '{';
  for (const CppText& item : items) {
    if (!item) return std::nullopt;
    if (&item != items.data()) text += ", ";
    text += *item;
  }
  return text + '}';
}

HONE_INLINE CppText cpp_designated(std::string_view name, CppText value) {
  if (value && !name.empty()) value = fmt::format(".{} = {}", name, *value);
  return value;
}

}  // namespace detail

HONE_INLINE CppText cpp_struct(std::string_view type, const std::vector<CppField>& fields) {
  std::vector<CppText> items;
  items.reserve(fields.size());
  for (const CppField& field : fields) items.push_back(field.text);
  return detail::cpp_braces(type, items);
}

}  // namespace hone
