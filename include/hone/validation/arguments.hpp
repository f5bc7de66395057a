// Lets `tune` and its relatives take a searcher, splitters, a metric and options in any order and any subset.
//
// Each of those functions has a row of parameters `const A& a = {}, const B& b = {}...`, whose types are deduced. A
// braced list has no type to deduce, so it gets the template parameter's default, as an argument that is left out does.
// That default is the first kind of options which no earlier argument has given, or else Omitted.
#pragma once

#include <concepts>
#include <type_traits>

#include <hone/core/searcher.hpp>
#include <hone/validation/folds.hpp>
#include <hone/validation/metric.hpp>

namespace hone::detail {

struct Omitted {};

// The part that an argument plays in a call. Options have no tag, since their own type serves as one.
struct SearcherRole;
struct SplitterRole;
struct MetricRole;

template <class Argument>
using RoleOf = std::conditional_t<Searcher<Argument>, SearcherRole,
                                  std::conditional_t<SplitterOrDefault<Argument>, SplitterRole,
                                                     std::conditional_t<Metric<Argument>, MetricRole, Argument>>>;

template <class T, class... Types>
inline constexpr int occurrences = (0 + ... + int{std::same_as<T, Types>});

// `Wanted` if it is not among `Given`, and otherwise `Fallback`.
template <class Wanted, class Fallback, class... Given>
using UnlessGiven = std::conditional_t<occurrences<Wanted, Given...> == 0, Wanted, Fallback>;

// The roles that a function takes, each as often as it is listed.
template <class... Roles>
struct Signature {
  template <class... Arguments>
  static constexpr bool knows = ((occurrences<RoleOf<Arguments>, Omitted, Roles...> > 0) && ...);

  // Whether a role that the function takes is given too often.
  template <class Role, class... Arguments>
  static constexpr bool repeats =
      occurrences<Role, Roles...> > 0 && occurrences<Role, RoleOf<Arguments>...> > occurrences<Role, Roles...>;

  // Whether the arguments fit. A repeated role gets its compile error here, and an unknown one from the function.
  template <class... Arguments>
  static constexpr bool accepts() {
    if constexpr (repeats<SearcherRole, Arguments...>) {
      static_assert(!repeats<SearcherRole, Arguments...>, "hone: the call has two searchers.");
    } else if constexpr (repeats<SplitterRole, Arguments...>) {
      static_assert(!repeats<SplitterRole, Arguments...>, "hone: the call has a splitter too many.");
    } else if constexpr (repeats<MetricRole, Arguments...>) {
      static_assert(!repeats<MetricRole, Arguments...>,
                    "hone: the call has two metrics. To compute both, pass hone::Metrics{first, second}.");
    } else {
      static_assert(!(repeats<Roles, Arguments...> || ...), "hone: the call has the same kind of options twice.");
    }
    return knows<Arguments...> && !(repeats<Roles, Arguments...> || ...);
  }
};

// The first argument in that role, or Omitted.
template <class Role>
Omitted pick() {
  return {};
}

template <class Role, class First, class... Rest>
decltype(auto) pick([[maybe_unused]] const First& first, [[maybe_unused]] const Rest&... rest) {
  if constexpr (std::same_as<RoleOf<First>, Role>) {
    return first;
  } else {
    return pick<Role>(rest...);
  }
}

// The last argument in that role, or Omitted.
template <class Role, class First, class... Rest>
decltype(auto) pick_last([[maybe_unused]] const First& first, [[maybe_unused]] const Rest&... rest) {
  if constexpr (occurrences<Role, RoleOf<Rest>...> > 0) {
    return pick_last<Role>(rest...);
  } else {
    return pick<Role>(first);
  }
}

// The argument, or a `Default` in place of one that is omitted.
template <class Default, class Argument>
const Argument& or_default(const Argument& argument) {
  return argument;  // NOLINT(bugprone-return-const-ref-from-parameter): it lives as long as the call of tune
}

template <class Default>
Default or_default(Omitted /*argument*/) {
  return {};
}

}  // namespace hone::detail
