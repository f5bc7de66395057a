// Results, and hone's enums, through fmt.
#pragma once

#include <concepts>
#include <cstddef>
#include <optional>
#include <string>
#include <string_view>
#include <type_traits>
#include <vector>

#include <fmt/ranges.h>

#include <hone/study/trials.hpp>
#include <hone/support/config.hpp>
#include <hone/support/fmt.hpp>

namespace hone::detail {

fmt::format_context::iterator format_results(fmt::format_context::iterator out, const Results& trials,
                                             std::optional<std::size_t> top, const std::vector<std::string>& warnings);

}  // namespace hone::detail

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
    return hone::detail::format_results(context.out(), trials, top, {});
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
    return hone::detail::format_results(context.out(), search.trials(), top, search.warnings());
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

#ifndef HONE_COMPILED
#include <hone/report/format_impl.hpp>
#endif
