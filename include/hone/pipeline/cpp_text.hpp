// Spells values as C++ expressions that give them back exactly.
#pragma once

#include <concepts>
#include <optional>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include <hone/core/on_use.hpp>
#include <hone/support/error.hpp>
#include <hone/support/numeric.hpp>

namespace hone {

// An expression, or nothing for a value that cannot spell itself or one of its parts.
using CppText = std::optional<std::string>;

// A type spells itself by a member `CppText cpp() const`, or by `to_cpp(value)` beside it, with every setting.
template <class T>
CppText cpp_of([[maybe_unused]] const T& value);

namespace detail {

// All but plain ASCII is escaped, so that no text can end the literal or its line.
inline std::string cpp_literal(std::string_view text) {
  std::string literal = "\"";
  for (const char letter : text) {
    const bool plain = letter >= ' ' && letter <= '~' && letter != '"' && letter != '\\' && letter != '?';
    literal += plain ? std::string(1, letter) : fmt::format("\\{:03o}", static_cast<unsigned char>(letter));
  }
  literal += '"';
  return text.find('\0') == std::string_view::npos ? literal : fmt::format("std::string({}, {})", literal, text.size());
}

inline std::string cpp_number(double value) {
  if (is_nan(value)) return "hone::not_a_number";
  if (!is_finite(value)) return value > 0 ? "HUGE_VAL" : "-HUGE_VAL";
  const std::string text = fmt::format("{}", value);
  return text.find_first_of(".e") == std::string::npos ? text + ".0" : text;
}

// TYPE{a, b, c}
inline CppText cpp_braces(std::string_view type, const std::vector<CppText>& items, std::string_view between = ", ") {
  std::string text = std::string(type) + '{';
  for (const CppText& item : items) {
    if (!item) return std::nullopt;
    if (&item != items.data()) text += between;
    text += *item;
  }
  return text + '}';
}

}  // namespace detail

// A designated initialiser: cpp_struct("Clip", {{"low", low}, {"high", high}}) gives Clip{.low = 0.0, .high = 1.0}.
struct CppField {
  template <class T>
  CppField(std::string_view name, const T& value) : text(cpp_of(value)) {
    if (text) text = fmt::format(".{} = {}", name, *text);
  }

  CppText text;
};

template <class = OnUse>
CppText cpp_struct(std::string_view type, const std::vector<CppField>& fields = {}) {
  std::vector<CppText> items;
  items.reserve(fields.size());
  for (const CppField& field : fields) items.push_back(field.text);
  return detail::cpp_braces(type, items);
}

template <class T>
CppText cpp_of([[maybe_unused]] const T& value) {
  if constexpr (std::integral<T>) {
    return fmt::format("{}{}", value, std::unsigned_integral<T> && !std::same_as<T, bool> ? "U" : "");
  } else if constexpr (std::floating_point<T>) {
    return detail::cpp_number(value);
  } else if constexpr (std::same_as<T, std::string>) {
    return detail::cpp_literal(value);
  } else if constexpr (requires { value.cpp(); }) {
    return value.cpp();
  } else if constexpr (requires { to_cpp(value); }) {
    return to_cpp(value);
  } else if constexpr (requires { value.has_value(); }) {
    return value ? cpp_of(*value) : "std::nullopt";
  } else if constexpr (requires { value.second; }) {
    return detail::cpp_braces("", {cpp_of(value.first), cpp_of(value.second)});
  } else if constexpr (requires { value.begin(); }) {
    std::vector<CppText> items;
    items.reserve(value.size());
    for (const auto& item : value) items.push_back(cpp_of(item));
    return detail::cpp_braces("", items);
  } else {
    return std::nullopt;
  }
}

}  // namespace hone
