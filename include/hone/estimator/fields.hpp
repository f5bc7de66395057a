// The names and values of a plain struct's fields, and the name of a type, found without help from its author.
#pragma once

#include <algorithm>
#include <concepts>
#include <cstddef>
#include <cstdlib>
#include <memory>
#include <string>
#include <string_view>
#include <tuple>
#include <type_traits>
#include <typeinfo>
#include <utility>

#if __has_include(<cxxabi.h>)
#include <cxxabi.h>
#endif

#include <hone/support/fmt.hpp>

namespace hone::detail {

// GCC and Clang mangle names alike. What their standard libraries and demanglers do differently is taken out.
inline std::string name_of(const std::type_info& type) {
  std::string name = type.name();
#if __has_include(<cxxabi.h>)
  const auto release = [](char* text) { std::free(text); };
  const std::unique_ptr<char, decltype(release)> plain(abi::__cxa_demangle(type.name(), nullptr, nullptr, nullptr));
  if (plain) name = plain.get();
#endif
  for (const std::string_view noise : {"__cxx11::", "__1::", "(anonymous namespace)::", " "}) {
    for (std::size_t at = name.find(noise); at != std::string::npos; at = name.find(noise, at))
      name.erase(at, noise.size());
  }
  return name;
}

inline constexpr std::size_t most_fields = 24;

// Initialisers, for asking what a struct can be made from. They are never evaluated.
struct AnyField {
  template <class T>
    requires(!std::is_union_v<T>)
  operator T() const&&;
};

struct AnyUnion {
  template <class T>
    requires std::is_union_v<T>
  operator T() const&&;
};

template <class Derived>
struct AnyBaseOf {
  template <class T>
    requires std::is_base_of_v<T, Derived>
  operator T() const&&;
};

template <std::size_t>
using FieldAt = AnyField;

// The most initialisers that T takes, if that is surely the number of its fields, and otherwise 0. Braces count each
// element of an array and parentheses do not, and an empty pair of braces finds a field that takes no AnyField.
template <class T, std::size_t... I>
constexpr std::size_t count_fields(std::index_sequence<I...> /*places*/) {
  constexpr std::size_t count = sizeof...(I);
  if constexpr (count == 0) {
    return 0;
  } else if constexpr (requires { T{FieldAt<I>{}...}; }) {
    constexpr bool has_base = []<std::size_t... J>(std::index_sequence<J...>) {
      return requires { T{AnyBaseOf<T>{}, FieldAt<J>{}...}; };
    }(std::make_index_sequence<count - 1>{});
    constexpr bool has_more = requires { T{FieldAt<I>{}..., {}}; } || requires { T{FieldAt<I>{}..., AnyField{}}; };
    constexpr bool has_array = count > 1 && !requires { T(FieldAt<I>{}...); };
    constexpr bool is_a_union = count == 1 && requires { T{AnyUnion{}}; };
    return has_base || has_more || has_array || is_a_union ? 0 : count;
  } else {
    return count_fields<T>(std::make_index_sequence<count - 1>{});
  }
}

// 0 for what a structured binding cannot take apart.
template <class T>
constexpr std::size_t field_count() {
  if constexpr (std::is_aggregate_v<T> && std::is_class_v<T> && !std::is_empty_v<T> &&
                !requires { std::tuple_size<T>::value; }) {
    return count_fields<T>(std::make_index_sequence<most_fields>{});
  } else {
    return 0;
  }
}

// Calls `use` with all the fields. C++20 has no structured binding of any length, so each length is written out.
template <class T, class Use>
constexpr auto with_fields(const T& value, Use use) {
  // clang-format off
#define HONE_FIELDS(count, ...) \
  if constexpr (field_count<T>() == (count)) { const auto& [__VA_ARGS__] = value; return use(__VA_ARGS__); }
  HONE_FIELDS(1, a)
  HONE_FIELDS(2, a, b)
  HONE_FIELDS(3, a, b, c)
  HONE_FIELDS(4, a, b, c, d)
  HONE_FIELDS(5, a, b, c, d, e)
  HONE_FIELDS(6, a, b, c, d, e, f)
  HONE_FIELDS(7, a, b, c, d, e, f, g)
  HONE_FIELDS(8, a, b, c, d, e, f, g, h)
  HONE_FIELDS(9, a, b, c, d, e, f, g, h, i)
  HONE_FIELDS(10, a, b, c, d, e, f, g, h, i, j)
  HONE_FIELDS(11, a, b, c, d, e, f, g, h, i, j, k)
  HONE_FIELDS(12, a, b, c, d, e, f, g, h, i, j, k, l)
  HONE_FIELDS(13, a, b, c, d, e, f, g, h, i, j, k, l, m)
  HONE_FIELDS(14, a, b, c, d, e, f, g, h, i, j, k, l, m, n)
  HONE_FIELDS(15, a, b, c, d, e, f, g, h, i, j, k, l, m, n, o)
  HONE_FIELDS(16, a, b, c, d, e, f, g, h, i, j, k, l, m, n, o, p)
  HONE_FIELDS(17, a, b, c, d, e, f, g, h, i, j, k, l, m, n, o, p, q)
  HONE_FIELDS(18, a, b, c, d, e, f, g, h, i, j, k, l, m, n, o, p, q, r)
  HONE_FIELDS(19, a, b, c, d, e, f, g, h, i, j, k, l, m, n, o, p, q, r, s)
  HONE_FIELDS(20, a, b, c, d, e, f, g, h, i, j, k, l, m, n, o, p, q, r, s, t)
  HONE_FIELDS(21, a, b, c, d, e, f, g, h, i, j, k, l, m, n, o, p, q, r, s, t, u)
  HONE_FIELDS(22, a, b, c, d, e, f, g, h, i, j, k, l, m, n, o, p, q, r, s, t, u, v)
  HONE_FIELDS(23, a, b, c, d, e, f, g, h, i, j, k, l, m, n, o, p, q, r, s, t, u, v, w)
  HONE_FIELDS(24, a, b, c, d, e, f, g, h, i, j, k, l, m, n, o, p, q, r, s, t, u, v, w, x)
#undef HONE_FIELDS
  // clang-format on
}

// A field's name shows where the compiler spells its address as a template argument. That takes an object of static
// storage, which is never constructed.
template <class T>
union Unconstructed {
  Unconstructed() {}   // NOLINT(modernize-use-equals-default): that would construct the value
  ~Unconstructed() {}  // NOLINT(modernize-use-equals-default)
  T value;
};

template <class T>
inline const Unconstructed<T> specimen;

struct FieldAddress {
  const volatile void* address;
};

template <class T, std::size_t I>
constexpr FieldAddress address_of_field() {
  return with_fields(specimen<T>.value, [](const auto&... fields) {
    const FieldAddress all[]{{static_cast<const volatile void*>(std::addressof(fields))}...};
    return all[I];
  });
}

template <FieldAddress Field>  // Clang spells only the parameters that have a name
const char* signature_with() {
#ifdef __GNUC__
  return __PRETTY_FUNCTION__;
#else
  return "";
#endif
}

// Its place, from 1, if the compiler does not tell, as for a bit field.
template <class T, std::size_t I>
std::string field_name() {
  std::string_view text;
  if constexpr (requires { signature_with<address_of_field<T, I>()>(); })
    text = signature_with<address_of_field<T, I>()>();
  text = text.substr(0, text.find_last_not_of(")}]") + 1);
  text.remove_prefix(text.find_last_of(".:") + 1);
  return text.empty() ? fmt::format("field{}", I + 1) : std::string(text);
}

// Calls visit(name, field) for each, if T is a struct of public fields with no base class and no array.
template <class T, class Visit>
void for_each_field([[maybe_unused]] const T& value, [[maybe_unused]] Visit visit) {
  if constexpr (field_count<T>() > 0) {
    [&]<std::size_t... I>(std::index_sequence<I...>) {
      with_fields(value, [&](const auto&... fields) { (visit(field_name<T, I>(), fields), ...); });
    }(std::make_index_sequence<field_count<T>()>{});
  }
}

}  // namespace hone::detail
