// Searching in one call.
#pragma once

#include <string_view>

#include <hone/core/searcher.hpp>
#include <hone/searchers/auto.hpp>
#include <hone/space.hpp>
#include <hone/study/study.hpp>
#include <hone/support/error.hpp>

namespace hone {

using DefaultSearcher = Auto;

namespace detail {

inline Options with_direction(Options options, Direction direction) {
  for (const Direction stated : options.direction.stated()) {
    require(stated == direction,
            "the option direction is {}, which contradicts the call to {}; `optimize` follows the option",
            to_string(stated), to_string(direction));
  }
  if (options.direction.stated().empty()) options.direction = direction;
  return options;
}

}  // namespace detail

// Searches in the directions that the options give, which may differ between objectives.
template <class F, Domain D>
Trials<ValueOf<D>> optimize(F&& objective, const D& space, const AnySearcher& searcher, const Options& options = {}) {
  return Study<ValueOf<D>>(space, searcher, options).run(objective);
}

template <class F, Domain D>
Trials<ValueOf<D>> optimize(F&& objective, const D& space, const Options& options = {}) {
  return optimize(objective, space, DefaultSearcher{}, options);
}

template <class F, Domain D>
Trials<ValueOf<D>> minimize(F&& objective, const D& space, const AnySearcher& searcher, const Options& options = {}) {
  return optimize(objective, space, searcher, detail::with_direction(options, Direction::minimize));
}

template <class F, Domain D>
Trials<ValueOf<D>> minimize(F&& objective, const D& space, const Options& options = {}) {
  return minimize(objective, space, DefaultSearcher{}, options);
}

template <class F, Domain D>
Trials<ValueOf<D>> maximize(F&& objective, const D& space, const AnySearcher& searcher, const Options& options = {}) {
  return optimize(objective, space, searcher, detail::with_direction(options, Direction::maximize));
}

template <class F, Domain D>
Trials<ValueOf<D>> maximize(F&& objective, const D& space, const Options& options = {}) {
  return maximize(objective, space, DefaultSearcher{}, options);
}

}  // namespace hone
