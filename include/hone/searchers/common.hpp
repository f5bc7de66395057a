// What several searchers do alike.
#pragma once

#include <concepts>
#include <string_view>

#include <hone/core/history.hpp>
#include <hone/core/searcher.hpp>
#include <hone/support/error.hpp>

namespace hone::detail {

inline void check_one_objective(std::string_view searcher, const History& history) {
  require(history.objectives() <= 1, "{} needs one objective, but there are {}; Genetic and Tpe take several", searcher,
          history.objectives());
}

// What a searcher's `start` returns: a new `Search`, whose type the searcher's header need not show.
template <Proposer Search, class... Arguments>
AnySearcher::State start_search(const Arguments&... arguments) {
  return AnySearcher::State(new Search(arguments...));
}

inline constexpr int most_refused_draws = 32;

// The first draw that the history admits. `draw` is told how many were refused, so that it can reach further.
template <std::invocable<int> Draw>
Proposal first_admitted(const History& history, Draw&& draw) {
  for (int refused = 0; refused < most_refused_draws; ++refused) {
    if (Point point = draw(refused); history.admits(point)) return point;
  }
  return Proposal::any();
}

}  // namespace hone::detail
