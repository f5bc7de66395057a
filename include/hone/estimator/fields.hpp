// The names and values of a plain struct's fields, found by reflection. The declaration of an estimator or step is thus
// the only list of its settings, from which its fingerprint and its C++ source both follow.
#pragma once

#include <array>
#include <cstddef>
#include <memory>
#include <string>
#include <string_view>
#include <tuple>
#include <type_traits>
#include <typeinfo>
#include <utility>

#include <hone/support/config.hpp>

namespace hone::detail {

// The name of a type, spelt the same by GCC and Clang with either standard library. Journals store it.
std::string name_of(const std::type_info& type);

inline constexpr std::size_t most_fields = 24;

// Stand-ins that convert to the type of a field, to test which initialisers a struct accepts. They are never evaluated.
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

// The most initialisers that T accepts. That is its number of fields, except in these cases, which give 0: a base class
// takes an initialiser too; a further field may accept only `{}`; an array takes one for each element within braces,
// though not within parentheses; and a structured binding cannot take an anonymous union apart.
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

// 0 unless T is a struct of public fields, with no constructor, base class or array.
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
constexpr auto with_fields(T& value, Use use) {
  constexpr std::size_t fields = field_count<std::remove_const_t<T>>();
  // clang-format off
#define HONE_FIELDS(count, ...) \
  if constexpr (fields == (count)) { auto& [__VA_ARGS__] = value; return use(__VA_ARGS__); }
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

// A compiler spells out a function's template arguments in its signature, and the address of a field as `&object.name`.
// That takes an object of static storage, whose value need never be constructed.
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

template <class T>
constexpr auto field_addresses() {
  return with_fields(specimen<T>.value, [](const auto&... fields) {
    return std::array{FieldAddress{static_cast<const volatile void*>(std::addressof(fields))}...};
  });
}

template <FieldAddress Field>  // Clang spells only the parameters that have a name
const char* signature_with() {
#if defined(__GNUC__) || defined(__clang__)
  return __PRETTY_FUNCTION__;
#elif defined(_MSC_VER)
  return __FUNCSIG__;
#else
  return "";
#endif
}

// Empty if a field has no constant address, as with a bit field or a reference.
template <class T, std::size_t I>
const char* field_signature() {
  if constexpr (requires { signature_with<field_addresses<T>()[I]>(); }) {
    return signature_with<field_addresses<T>()[I]>();
  } else {
    return "";
  }
}

// Empty if unknown. The spelling of signatures is not standard, so it is trusted only if it names known fields rightly.
std::string_view field_name(const char* signature);

// Calls visit(name, field) for each field in order, or never if field_count is 0. The name is empty where the compiler
// does not give it. The fields can be assigned to, unless `value` is const.
template <class T, class Visit>
void for_each_field([[maybe_unused]] T& value, [[maybe_unused]] Visit visit) {
  using Struct = std::remove_const_t<T>;
  if constexpr (field_count<Struct>() > 0) {
    [&]<std::size_t... I>(std::index_sequence<I...>) {
      with_fields(value, [&](auto&... fields) { (visit(field_name(field_signature<Struct, I>()), fields), ...); });
    }(std::make_index_sequence<field_count<Struct>()>{});
  }
}

}  // namespace hone::detail

#ifndef HONE_COMPILED
#include <hone/estimator/fields_impl.hpp>
#endif
