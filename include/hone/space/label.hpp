// What an option is called in tables and files.
#pragma once

#include <concepts>
#include <optional>
#include <string>
#include <type_traits>
#include <utility>

#include <hone/schema/value.hpp>
#include <hone/space/field.hpp>
#include <hone/support/fmt.hpp>

namespace hone {
namespace detail {

// A string literal is copied into a std::string, so that it cannot dangle.
template <class T>
using Owned =
    std::conditional_t<std::convertible_to<T, const char*> && !std::is_null_pointer_v<T>, std::string, std::decay_t<T>>;

// The label of a value that was given none, if its type has an obvious one.
template <class T>
std::optional<Value> label_of(const T& value) {
  if constexpr (Scalar<T>) {
    return Value(value);
  } else if constexpr (std::same_as<T, char>) {
    return Value(std::string(1, value));
  } else if constexpr (requires {
                         { to_string(value) } -> Text;
                       }) {
    return Value(to_string(value));
  } else if constexpr (std::is_enum_v<T>) {
    return Value(+static_cast<std::underlying_type_t<T>>(value));
  } else if constexpr (std::same_as<T, std::nullopt_t>) {
    return Value("none");
  } else if constexpr (is_optional<T>) {
    return value ? label_of(*value) : Value("none");
  } else if constexpr (requires { requires !std::same_as<detail::ItemOf<T>, T>; }) {
    std::string text;
    for (const auto& item : value) {
      const auto label = label_of(item);
      if (!label) return std::nullopt;
      append_item(text, label->text());
    }
    return Value('[' + text + ']');
  } else {
    return std::nullopt;
  }
}

}  // namespace detail

template <class T>
struct Option {
  std::string label;
  T value;
};

// An option of a Choice, under a label of your own.
template <class T>
Option<detail::Owned<T>> option(std::string label, T value) {
  return {std::move(label), std::move(value)};
}

}  // namespace hone
