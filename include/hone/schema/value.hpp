// A scalar whose type is known only at run time.
#pragma once

#include <bit>
#include <cmath>
#include <concepts>
#include <cstdint>
#include <limits>
#include <optional>
#include <string>
#include <string_view>
#include <type_traits>
#include <utility>

#include <hone/support/config.hpp>
#include <hone/support/fmt.hpp>
#include <hone/support/numeric.hpp>

namespace hone {
namespace detail {

template <class T>
concept Integer = std::integral<T> && !std::same_as<T, bool> && !std::same_as<T, char>;

template <class T>
concept Number = Integer<T> || std::floating_point<T>;

template <class T>
concept Text = std::convertible_to<const T&, std::string_view>;

template <class T>
concept Scalar = Number<T> || std::same_as<T, bool> || Text<T>;

// The same number as a `To`, if it has one.
template <Number To, Number From>
std::optional<To> exactly(From from) {
  if constexpr (Integer<From> && Integer<To>) {
    if (!std::in_range<To>(from)) return std::nullopt;
  } else if constexpr (Integer<To>) {
    const From limit = std::ldexp(From{1}, std::numeric_limits<To>::digits);
    const bool inside = is_finite(to_double(from)) && from < limit && from >= (std::is_signed_v<To> ? -limit : 0);
    if (!inside || from != std::trunc(from)) return std::nullopt;
  } else if constexpr (Integer<From>) {
    if (exactly<From>(static_cast<To>(from)) != from) return std::nullopt;
  } else if (!is_nan(to_double(from)) && static_cast<From>(static_cast<To>(from)) != from) {
    return std::nullopt;
  }
  return static_cast<To>(from);
}

}  // namespace detail

// A parameter or an extra result as people and files see it: a bool, an integer, a real number or text.
class Value {
 public:
  // An unsigned integer appears only where the signed one is too small.
  enum class Kind : std::uint8_t { boolean, integer, large_integer, real, text };

  template <detail::Scalar T>
  Value(const T& scalar) {
    if constexpr (detail::Text<T>) {
      kind_ = Kind::text;
      text_ = std::string_view(scalar);
    } else if constexpr (std::floating_point<T>) {
      kind_ = Kind::real;
      bits_ = std::bit_cast<std::uint64_t>(static_cast<double>(scalar));
    } else {
      if constexpr (detail::Integer<T>)
        kind_ = std::in_range<std::int64_t>(scalar) ? Kind::integer : Kind::large_integer;
      bits_ = static_cast<std::uint64_t>(scalar);  // NOLINT(bugprone-signed-char-misuse): std::int8_t is a number
    }
  }

  Kind kind() const { return kind_; }
  bool is_text() const { return kind_ == Kind::text; }

  // Calls `visitor` with the bool, std::int64_t, std::uint64_t, double or std::string.
  template <class Visitor>
  auto visit(const Visitor& visitor) const {
    if (kind_ == Kind::boolean) return visitor(bits_ != 0);
    if (kind_ == Kind::integer) return visitor(static_cast<std::int64_t>(bits_));
    if (kind_ == Kind::large_integer) return visitor(bits_);
    if (kind_ == Kind::real) return visitor(std::bit_cast<double>(bits_));
    return visitor(text_);
  }

  // Empty unless a T can hold it exactly. Bools, numbers and text never turn into each other.
  template <class T>
  std::optional<T> as() const {
    return visit([]<class Held>([[maybe_unused]] const Held& held) -> std::optional<T> {
      if constexpr (detail::Number<T> && detail::Number<Held>)
        return detail::exactly<T>(held);
      else if constexpr (std::same_as<T, Held>)
        return held;
      else
        return std::nullopt;
    });
  }

  // Numbers get the fewest digits that read back exactly.
  std::string text() const;

  // For messages, where 1 and "1" must look different.
  std::string quoted() const;

  // Like ==, but NaN is itself, and the two zeros differ. Options are told apart this way.
  bool is(const Value& other) const;

  friend bool operator==(const Value& a, const Value& b) {
    if (a.kind_ == b.kind_ && a.kind_ != Kind::real) return a.bits_ == b.bits_ && a.text_ == b.text_;
    const auto number = a.as<double>();
    return number && number == b.as<double>();
  }

 private:
  Kind kind_ = Kind::boolean;
  std::uint64_t bits_ = 0;
  std::string text_;
};

}  // namespace hone

template <>
struct fmt::formatter<hone::Value> : fmt::formatter<fmt::string_view> {
  template <class Context>
  auto format(const hone::Value& value, Context& context) const {
    return formatter<string_view>::format(value.text(), context);
  }
};

#ifndef HONE_COMPILED
#include <hone/schema/value_impl.hpp>
#endif
