// Describes an estimator or a step by its type and its settings. Journals store this text, so it must never change.
#pragma once

#include <concepts>
#include <cstddef>
#include <span>
#include <string>
#include <string_view>
#include <tuple>
#include <type_traits>
#include <typeinfo>
#include <utility>
#include <variant>

#include <hone/core/description.hpp>
#include <hone/estimator/fields.hpp>
#include <hone/support/config.hpp>
#include <hone/support/fmt.hpp>

namespace hone::detail {

// Long text is cut to its start and a hash of the whole.
std::string abridged(std::string text);

Description describe_text(std::string_view text);
Description describe_type(const std::type_info& type);
Description describe_number(fmt::format_args number);

// A field without a known name is called by its place, from 1.
void add_field(Description& whole, std::string_view name, std::size_t place, const Description& field);

// Its name lists the names of the items, so that a change of length shows in an entry that both versions have.
class ListDescription {
 public:
  void add(const Description& item);

  Description finish() &&;

 private:
  Description list_;
  std::size_t count_ = 0;
};

template <class T>
Description describe_value(const T& value);

template <class T>
Description describe_items(const T& items) {
  ListDescription list;
  if constexpr (requires { items.begin(); }) {
    for (const auto& item : items) list.add(describe_value<typename T::value_type>(item));
  } else {
    std::apply([&](const auto&... item) { (list.add(describe_value(item)), ...); }, items);
  }
  return std::move(list).finish();
}

template <class T>
inline constexpr bool is_variant = false;
template <class... Ts>
inline constexpr bool is_variant<std::variant<Ts...>> = true;

template <class T>
inline constexpr bool is_tuple = false;
template <class... Ts>
inline constexpr bool is_tuple<std::tuple<Ts...>> = true;
template <class A, class B>
inline constexpr bool is_tuple<std::pair<A, B>> = true;

// A standard container. One whose items have its own type, as JSON values do, could recurse for ever.
template <class T>
concept Container = requires(const T& items) {
  requires !std::same_as<typename T::value_type, T>;
  { *items.begin() } -> std::convertible_to<typename T::value_type>;
  items.begin() != items.end();
};

template <class T>
Description describe_struct(const T& value) {
  Description described = describe_type(typeid(T));
  if constexpr (field_count<T>() > 0) {
    std::size_t place = 0;
    for_each_field(value, [&](std::string_view name, const auto& field) {
      add_field(described, name, ++place, describe_value(field));
    });
  } else if constexpr (requires { value.cpp().value().append(""); }) {
    if (const auto text = value.cpp()) described.add("cpp", abridged(*text));
  }
  return described;
}

// The name is the type of a struct, or the text of any other value. Pointers and functions are not followed.
template <class T>
Description describe_value([[maybe_unused]] const T& value) {
  if constexpr (requires {
                  { value.describe() } -> std::same_as<Description>;
                }) {
    return value.describe();
  } else if constexpr (std::same_as<T, const char*>) {
    return describe_text(value == nullptr ? "null" : value);
  } else if constexpr (std::is_pointer_v<T> || std::is_null_pointer_v<T>) {
    return describe_text("pointer");
  } else if constexpr (std::same_as<T, bool>) {
    return describe_text(value ? "true" : "false");
  } else if constexpr (std::is_arithmetic_v<T>) {
    const auto number = +value;  // a char counts as a number
    return describe_number(fmt::make_format_args(number));
  } else if constexpr (std::is_enum_v<T>) {
    if constexpr (requires { std::string(to_string(value)); }) {
      return {std::string(to_string(value))};
    } else {
      return describe_value(static_cast<std::underlying_type_t<T>>(value));
    }
  } else if constexpr (std::same_as<T, std::string> || std::same_as<T, std::string_view>) {
    return describe_text(value);
  } else if constexpr (std::same_as<T, Value>) {
    return describe_text(value.text());
  } else if constexpr (requires { value.generic_string(); }) {  // a path
    return describe_value(value.generic_string());
  } else if constexpr (requires {
                         typename T::period;
                         value.count();
                       }) {  // a duration
    return describe_value(value.count());
  } else if constexpr (requires {
                         value.has_value();
                         *value;
                       }) {
    return value.has_value() ? describe_value(*value) : describe_text("none");
  } else if constexpr (is_variant<T>) {
    return std::visit([](const auto& chosen) { return describe_value(chosen); }, value);
  } else if constexpr (requires {
                         typename T::PlainObject;
                         std::span(value.data(), 0U);
                       }) {  // an Eigen matrix or array
    return describe_items(std::span(value.data(), to_size(value.size())));
  } else if constexpr (is_tuple<T> || Container<T>) {
    return describe_items(value);
  } else {
    return describe_struct(value);
  }
}

// For a composition such as a Pipeline. The types of its steps are left out of its name, since `steps` has them.
Description describe_steps(const char* name, const Description& steps);

}  // namespace hone::detail

#ifndef HONE_COMPILED
#include <hone/estimator/describe_impl.hpp>
#endif
