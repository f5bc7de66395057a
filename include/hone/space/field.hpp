// Which domains may fill which C++ types.
#pragma once

#include <concepts>
#include <iterator>
#include <limits>
#include <optional>
#include <type_traits>
#include <utility>
#include <variant>

#include <hone/schema/value.hpp>
#include <hone/space/codec.hpp>

namespace hone::detail {

template <class T>
inline constexpr bool is_optional = false;
template <class T>
inline constexpr bool is_optional<std::optional<T>> = true;

template <class T, class Variant>
inline constexpr bool is_alternative = false;
template <class T, class... Alternatives>
inline constexpr bool is_alternative<T, std::variant<Alternatives...>> = (std::same_as<T, Alternatives> || ...);

// Anything that a range-based for can walk.
template <class T>
concept List = requires(T& list) { std::ranges::begin(list) != std::ranges::end(list); };

template <List T>
using ItemOf = std::iter_value_t<decltype(std::ranges::begin(std::declval<T&>()))>;

// Whether every From converts to a To that means the same.
template <class From, class To>
constexpr bool converts_exactly() {
  if constexpr (std::same_as<From, To>) {
    return true;
  } else if constexpr (is_optional<From> && is_optional<To>) {
    return converts_exactly<typename From::value_type, typename To::value_type>();
  } else if constexpr (is_optional<To>) {
    return converts_exactly<From, typename To::value_type>();
  } else if constexpr (Integer<From> && std::floating_point<To>) {
    return std::numeric_limits<From>::digits <= std::numeric_limits<To>::digits;
  } else if constexpr (std::is_arithmetic_v<To> && !(Number<From> && Number<To>)) {
    return false;
  } else {
    return std::convertible_to<const From&, To> && requires(const From& from) { To{from}; };
  }
}

// A domain that fills a T also fills an optional<T>, or a variant with T among its alternatives.
template <class D, class Field>
constexpr bool can_fill() {
  if constexpr (D::template fills<Field> || is_alternative<typename D::value_type, Field>) {
    return true;
  } else if constexpr (is_optional<Field>) {
    return can_fill<D, typename Field::value_type>();
  } else {
    return false;
  }
}

// The Inner that a field holds, or null.
template <class Inner, class Field>
const Inner* held(const Field* field) {
  if constexpr (std::same_as<Inner, Field>) {
    return field;
  } else if constexpr (is_optional<Field>) {
    return field != nullptr && *field ? &**field : nullptr;
  } else {
    return std::get_if<Inner>(field);
  }
}

template <class Field, class Inner>
Codec<Field> wrap(Codec<Inner> inner) {
  const bool searched = inner.layout.schema.size() > 0;
  return {std::move(inner.layout),
          [decode = std::move(inner.decode)](Reading reading, const Field* base) {
            return Field(decode(reading, held<Inner>(base)));
          },
          [encode = std::move(inner.encode), searched](const Field& field, Writing writing) {
            if (const Inner* value = held<Inner>(&field)) {
              encode(*value, writing);
            } else if (searched) {
              writing.refuse("empty or of another type");
            }
          }};
}

template <class Field, Domain D>
Codec<Field> lower(const D& domain) {
  if constexpr (D::template fills<Field>) {
    return domain.template lower<Field>();
  } else if constexpr (is_optional<Field>) {
    return wrap<Field>(lower<typename Field::value_type>(domain));
  } else {
    return wrap<Field>(lower<typename D::value_type>(domain));
  }
}

}  // namespace hone::detail
