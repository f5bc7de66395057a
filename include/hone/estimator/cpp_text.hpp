// Writes a value as a C++ expression that rebuilds it exactly. Pipelines also tell equal steps by this text.
#pragma once

#include <concepts>
#include <optional>
#include <string>
#include <string_view>
#include <type_traits>
#include <vector>

#include <hone/estimator/fields.hpp>
#include <hone/support/config.hpp>
#include <hone/support/fmt.hpp>

namespace hone {

// An expression, or nothing if the value or a part of it cannot be written as C++.
using CppText = std::optional<std::string>;

// A struct needs a member `CppText cpp() const`, or a function `to_cpp(value)` in its namespace. See cpp_struct.
template <class T>
CppText cpp_of([[maybe_unused]] const T& value);

namespace detail {

// A string literal. All but plain ASCII is escaped, so that no text can end the literal or its line.
std::string cpp_literal(std::string_view text);

std::string cpp_number(double value);

// TYPE{a, b, c}
CppText cpp_braces(std::string_view type, const std::vector<CppText>& items);

// `.name = value`, or the value alone if the name is empty.
CppText cpp_designated(std::string_view name, CppText value);

// A designated initialiser is easier to read, but a class template cannot deduce its arguments from one.
enum class Initialiser { designated, positional };

template <class T>
inline constexpr bool has_readable_fields = std::is_empty_v<T> || field_count<T>() > 0;

// TYPE{...} with every field. Where the compiler does not give their names, the initialiser is positional.
template <class T>
CppText cpp_aggregate(std::string_view type, const T& value, Initialiser style) {
  if (!has_readable_fields<T>) return std::nullopt;
  std::vector<CppText> items;
  for_each_field(value, [&](std::string_view name, const auto& field) {
    items.push_back(cpp_designated(style == Initialiser::designated ? name : "", cpp_of(field)));
  });
  return cpp_braces(type, items);
}

}  // namespace detail

// A plain struct with all its fields: cpp_struct("Clip", *this) gives Clip{.low = 0.0, .high = 1.0}.
template <class T>
  requires std::is_class_v<T>
CppText cpp_struct(std::string_view type, const T& value) {
  static_assert(detail::has_readable_fields<T>,
                "hone::cpp_struct reads only a struct of up to 24 public fields, with no constructor, base class or C "
                "array. List the fields instead: cpp_struct(\"Clip\", {{\"limit\", limit}}).");
  return detail::cpp_aggregate(type, value, detail::Initialiser::designated);
}

struct CppField {
  template <class T>
  CppField(std::string_view name, const T& value) : text(detail::cpp_designated(name, cpp_of(value))) {}

  CppText text;
};

// The same with the fields listed by hand: cpp_struct("Clip", {{"low", low}, {"high", high}}).
CppText cpp_struct(std::string_view type, const std::vector<CppField>& fields = {});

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

#ifndef HONE_COMPILED
#include <hone/estimator/cpp_text_impl.hpp>
#endif
