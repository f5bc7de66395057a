// What may be an objective, and what it may return.
#pragma once

#include <concepts>
#include <cstddef>
#include <functional>
#include <iterator>
#include <tuple>
#include <type_traits>
#include <utility>

#include <hone/core/record.hpp>
#include <hone/core/trial_context.hpp>
#include <hone/space/field.hpp>

namespace hone::detail {

template <class S>
concept ScoreTuple = !List<S> && requires(const S& score) {
  std::tuple_size<S>::value;
  requires Number<std::tuple_element_t<0, S>>;
};

// A number, or several in a pair, a tuple or a range.
template <class S>
concept Score = Number<S> || ScoreTuple<S> || (List<S> && Number<ItemOf<S>>);

template <Score S>
Values to_values(const S& score) {
  if constexpr (Number<S>) {
    return {to_double(score)};
  } else if constexpr (ScoreTuple<S>) {
    return std::apply([](const auto&... parts) { return Values{to_double(parts)...}; }, score);
  } else {
    Values values(to_size(std::ranges::distance(score)));
    std::size_t filled = 0;
    for (const auto part : score) values[filled++] = to_double(part);
    return values;
  }
}

template <class Result, class First, class... Rest>
std::type_identity<std::remove_cvref_t<First>> first_parameter(const std::function<Result(First, Rest...)>&);

// Not defined for generic and overloaded callables.
template <class F>
using FirstParameter = typename decltype(first_parameter(std::function(std::declval<F>())))::type;

template <class F, class T>
constexpr bool narrows() {
  if constexpr (requires { typename FirstParameter<F>; }) {
    return !converts_exactly<T, FirstParameter<F>>();
  } else {
    return false;
  }
}

// How many values the objective returns, if its type says. Otherwise 0.
template <class T, class F>
constexpr std::size_t objective_count() {
  using Call = std::conditional_t<std::invocable<F&, const T&, TrialContext&>,
                                  std::invoke_result<F&, const T&, TrialContext&>, std::invoke_result<F&, const T&>>;
  if constexpr (requires { std::tuple_size<std::remove_cvref_t<typename Call::type>>::value; }) {
    return std::tuple_size_v<std::remove_cvref_t<typename Call::type>>;
  } else {
    return 0;
  }
}

template <class T, class F>
Values call_objective(F& objective, const T& params, [[maybe_unused]] TrialContext& context) {
  constexpr bool with_context = std::invocable<F&, const T&, TrialContext&>;
  constexpr bool callable = with_context || std::invocable<F&, const T&>;
  static_assert(callable,
                "hone: the objective must take (const T&) or (const T&, hone::TrialContext&), where T is the type "
                "that the space gives.");
  if constexpr (callable) {
    static_assert(!narrows<std::decay_t<F>, T>(),
                  "hone: the objective's parameter cannot hold every value that the space gives. Make the two types "
                  "agree, as with Real<float> or Int<std::size_t>.");
    const auto score = [&] {
      if constexpr (with_context) {
        return std::invoke(objective, params, context);
      } else {
        return std::invoke(objective, params);
      }
    };
    static_assert(Score<decltype(score())>,
                  "hone: the objective must return a number, or several in a pair, tuple, array or vector.");
    if constexpr (Score<decltype(score())>) return to_values(score());
  }
  return {};
}

}  // namespace hone::detail
