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

// The first draw that the history admits. `draw` is told how many were refused, so that it can reach further.
template <std::invocable<int> Draw>
Proposal first_admitted(const History& history, Draw&& draw) {
  for (int refused = 0; refused < 32; ++refused) {
    if (Point point = draw(refused); history.admits(point)) return point;
  }
  return Proposal::any();
}

}  // namespace hone::detail
