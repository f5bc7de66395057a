#pragma once

#include <cmath>
#include <concepts>
#include <cstdint>
#include <limits>
#include <optional>
#include <string>
#include <string_view>
#include <type_traits>
#include <utility>
#include <variant>

#include <hone/core/fmt.hpp>
#include <hone/core/numeric.hpp>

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
  using Variant = std::variant<bool, std::int64_t, std::uint64_t, double, std::string>;

  template <detail::Scalar T>
  Value(const T& scalar) : variant_(to_variant(scalar)) {}

  // Inlined, these make g++ 12 warn in users' code about a string that is not there.
  [[gnu::noinline]] Value(const Value&) = default;
  [[gnu::noinline]] Value(Value&&) noexcept = default;
  [[gnu::noinline]] Value& operator=(const Value&) = default;
  [[gnu::noinline]] Value& operator=(Value&&) noexcept = default;
  [[gnu::noinline]] ~Value() = default;

  const Variant& variant() const { return variant_; }
  bool is_text() const { return std::holds_alternative<std::string>(variant_); }

  // Empty unless a T can hold it exactly. Bools, numbers and text never turn into each other.
  template <class T>
  std::optional<T> as() const {
    if constexpr (detail::Number<T>) {
      if (const auto* real = std::get_if<double>(&variant_)) return detail::exactly<T>(*real);
      if (const auto* integer = std::get_if<std::int64_t>(&variant_)) return detail::exactly<T>(*integer);
      if (const auto* large = std::get_if<std::uint64_t>(&variant_)) return detail::exactly<T>(*large);
    } else if constexpr (std::same_as<T, bool> || std::same_as<T, std::string>) {
      if (const auto* held = std::get_if<T>(&variant_)) return *held;
    }
    return std::nullopt;
  }

  // Numbers get the fewest digits that read back exactly.
  std::string text() const {
    return std::visit([](const auto& held) { return fmt::format("{}", held); }, variant_);
  }

  // For messages, where 1 and "1" must look different.
  std::string quoted() const { return is_text() ? '"' + text() + '"' : text(); }

  friend bool operator==(const Value& a, const Value& b) {
    if (a.variant_.index() == b.variant_.index()) return a.variant_ == b.variant_;
    const auto number = a.as<double>();
    return number && number == b.as<double>();
  }

 private:
  template <class T>
  static Variant to_variant(const T& scalar) {
    if constexpr (detail::Text<T>) {
      return std::string(std::string_view(scalar));
    } else if constexpr (detail::Integer<T>) {
      if (std::in_range<std::int64_t>(scalar)) return static_cast<std::int64_t>(scalar);
      return static_cast<std::uint64_t>(scalar);
    } else if constexpr (std::floating_point<T>) {
      return static_cast<double>(scalar);
    } else {
      return scalar;
    }
  }

  Variant variant_;
};

}  // namespace hone

template <>
struct fmt::formatter<hone::Value> : fmt::formatter<fmt::string_view> {
  auto format(const hone::Value& value, format_context& context) const {
    return formatter<string_view>::format(value.text(), context);
  }
};
