// Searching in one call.
#pragma once

#include <hone/core/searcher.hpp>
#include <hone/searchers/auto.hpp>
#include <hone/space.hpp>
#include <hone/study/study.hpp>
#include <hone/support/config.hpp>

namespace hone {

using DefaultSearcher = Auto;

namespace detail {

Options with_direction(Options options, Direction direction);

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

#ifndef HONE_COMPILED
#include <hone/minimize_impl.hpp>
#endif
