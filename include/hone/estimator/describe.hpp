// An estimator or a step as its type and its settings, in text, for a journal to compare.
#pragma once

#include <algorithm>
#include <concepts>
#include <cstddef>
#include <cstdint>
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
#include <hone/support/fmt.hpp>
#include <hone/support/random.hpp>

namespace hone::detail {

// Long text keeps its start, and a hash of the whole. Journals store that, so it never changes.
inline std::string abridged(std::string text) {
  constexpr std::size_t longest = 200;
  if (text.size() <= longest) return text;
  std::uint64_t hash = 0;
  for (const char letter : text) hash = mix(hash, static_cast<unsigned char>(letter));
  std::size_t end = longest / 2;
  while (end > 0 && (text[end] & 0xC0) == 0x80) --end;  // not inside a UTF-8 character
  return fmt::format("{}... hash {:016x}", std::string_view(text).substr(0, end), hash);
}

// The usual names of settings that change how a fit runs, and not what it finds.
inline bool changes_no_score(std::string_view setting) {
  static constexpr std::string_view names[]{"threads", "n_threads",   "num_threads", "nthread",  "n_jobs",
                                            "workers", "cache_bytes", "verbose",     "verbosity"};
  return std::ranges::find(names, setting) != std::end(names);
}

template <class T>
Description describe_value(const T& value);

// The name lists the items, so that one more or one fewer shows in an entry that both versions have.
class ListDescription {
 public:
  template <class T>
  void add(const T& item) {
    const Description part = describe_value(item);
    list_.name += (count_ > 0 ? ", " : "") + part.name;
    for (const auto& [setting, value] : part.settings) list_.add(fmt::format("{}.{}", count_, setting), value);
    ++count_;
  }

  Description finish() && { return {abridged('[' + list_.name + ']'), std::move(list_.settings)}; }

 private:
  Description list_;
  std::size_t count_ = 0;
};

template <class T>
Description describe_items(const T& items) {
  ListDescription list;
  if constexpr (requires { items.begin(); }) {
    for (const auto& item : items) list.add<typename T::value_type>(item);
  } else {
    std::apply([&](const auto&... item) { (list.add(item), ...); }, items);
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

// A standard container. One that holds its own kind, as JSON does, may never end.
template <class T>
concept Container = requires(const T& items) {
  requires !std::same_as<typename T::value_type, T>;
  { *items.begin() } -> std::convertible_to<typename T::value_type>;
  items.begin() != items.end();
};

template <class T>
Description describe_struct(const T& value) {
  Description described{abridged(name_of(typeid(T)))};
  if constexpr (field_count<T>() > 0) {
    for_each_field(value, [&](const std::string& name, const auto& field) {
      if (!changes_no_score(name)) described.include(name, describe_value(field));
    });
  } else if constexpr (requires { value.cpp().value().append(""); }) {
    if (const auto text = value.cpp()) described.add("cpp", abridged(*text));
  }
  return described;
}

// A value that is no struct has its text as its name. What a pointer or a function holds is not looked at.
template <class T>
Description describe_value([[maybe_unused]] const T& value) {
  if constexpr (requires {
                  { value.describe() } -> std::same_as<Description>;
                }) {
    return value.describe();
  } else if constexpr (std::same_as<T, const char*>) {
    return {value == nullptr ? "null" : abridged(value)};
  } else if constexpr (std::is_pointer_v<T> || std::is_null_pointer_v<T>) {
    return {"pointer"};
  } else if constexpr (std::same_as<T, bool>) {
    return {value ? "true" : "false"};
  } else if constexpr (std::is_arithmetic_v<T>) {
    return {fmt::format("{}", +value)};
  } else if constexpr (std::is_enum_v<T>) {
    if constexpr (requires { std::string(to_string(value)); }) {
      return {std::string(to_string(value))};
    } else {
      return describe_value(static_cast<std::underlying_type_t<T>>(value));
    }
  } else if constexpr (std::same_as<T, std::string> || std::same_as<T, std::string_view>) {
    return {abridged(std::string(value))};
  } else if constexpr (std::same_as<T, Value>) {
    return describe_value(value.text());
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
    return value.has_value() ? describe_value(*value) : Description{"none"};
  } else if constexpr (is_variant<T>) {
    return std::visit([](const auto& chosen) { return describe_value(chosen); }, value);
  } else if constexpr (requires {
                         typename T::PlainObject;
                         std::span(value.data(), 0U);
                       }) {  // one of Eigen's
    return describe_items(std::span(value.data(), to_size(value.size())));
  } else if constexpr (is_tuple<T> || Container<T>) {
    return describe_items(value);
  } else {
    return describe_struct(value);
  }
}

// For a type that is nothing but its `steps`, whose own types need not be in its name.
template <class... Steps>
Description describe_steps(std::string name, const std::tuple<Steps...>& steps) {
  Description described{std::move(name)};
  described.include("steps", describe_value(steps));
  return described;
}

}  // namespace hone::detail
