// Results, and hone's enums, through fmt.
#pragma once

#include <concepts>
#include <cstddef>
#include <optional>
#include <string>
#include <string_view>
#include <type_traits>

#include <fmt/ranges.h>

#include <hone/report/summary.hpp>
#include <hone/report/table.hpp>
#include <hone/support/fmt.hpp>

// "{}" is a table of the best ten trials and the summary. "{:5}" is only the table, of the best five.
template <>
struct fmt::formatter<hone::Results> {
  std::optional<std::size_t> top;

  constexpr auto parse(format_parse_context& context) {
    const auto* at = context.begin();
    for (; at != context.end() && *at >= '0' && *at <= '9'; ++at)
      top = std::optional(10 * top.value_or(0) + hone::detail::to_size(*at - '0'));
    return at;
  }

  format_context::iterator format(const hone::Results& trials, format_context& context) const {
    if (top) return fmt::format_to(context.out(), "{}", hone::table(trials, top));
    const std::string table = trials.history().best() != nullptr ? hone::table(trials, 10) + "\n\n" : "";
    return fmt::format_to(context.out(), "{}{}", table, hone::summary(trials));
  }
};

template <class T>
struct fmt::formatter<hone::Trials<T>> : fmt::formatter<hone::Results> {};

template <class T>
struct fmt::is_range<hone::Trials<T>, char> : std::false_type {};

// The result of `tune` prints as its trials do, and then its warnings.
template <class Search>
  requires requires(const Search& search) {
    { search.trials() } -> std::convertible_to<const hone::Results&>;
    search.warnings();
  }
struct fmt::formatter<Search, char> : fmt::formatter<hone::Results> {
  auto format(const Search& search, fmt::format_context& context) const {
    auto out = formatter<hone::Results>::format(search.trials(), context);
    if (top) return out;
    for (const std::string& warning : search.warnings())
      out = fmt::format_to(out, "\n{:<12}{}", "Warning", hone::detail::one_line(warning));
    return out;
  }
};

template <class Enum>
  requires std::same_as<Enum, hone::TrialState> || std::same_as<Enum, hone::StopReason> ||
           std::same_as<Enum, hone::Direction>
struct fmt::formatter<Enum, char> : fmt::formatter<std::string_view> {
  auto format(Enum value, fmt::format_context& context) const {
    return formatter<std::string_view>::format(to_string(value), context);
  }
};
