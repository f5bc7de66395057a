// How `Grid` proposes points.
#pragma once

#include <cstddef>
#include <cstdint>

#include <hone/schema/lattice.hpp>
#include <hone/searchers/common.hpp>
#include <hone/searchers/grid.hpp>
#include <hone/support/error.hpp>
#include <hone/support/settings.hpp>

namespace hone {
namespace detail {

class GridSearch {
 public:
  GridSearch(const Grid& grid, const Problem& problem)
      : lattice_(problem.schema, to_size(grid.resolution)), passes_(to_size(grid.passes)) {}

  Proposal propose(const History& history, Rng& /*rng*/) {
    for (std::uint64_t gap = 0; pass_ < passes_ && gap < Lattice::longest_gap; ++gap) {
      const Point& point = lattice_.point();
      if (history.times_tried(point) <= pass_ && history.allows(point)) return point;
      if (!lattice_.advance()) ++pass_;
    }
    return Proposal::finished(pass_ == passes_ && history.counted() > 0 ? StopReason::exhausted
                                                                        : StopReason::no_feasible_point);
  }

 private:
  Lattice lattice_;
  std::size_t passes_;
  std::size_t pass_ = 0;
};

}  // namespace detail

HONE_INLINE AnySearcher::State Grid::start(const Problem& problem) const {
  detail::check_at_least("Grid", "resolution", resolution, 1);
  detail::check_at_least("Grid", "passes", passes, 1);
  detail::require(passes == 1 || problem.repeats, "Grid: passes is {}, which needs the option repeats", passes);
  return detail::start_search<detail::GridSearch>(*this, problem);
}

HONE_INLINE std::uint64_t Grid::trials(const Problem& problem) const {
  const std::uint64_t points = problem.schema.count(detail::to_size(resolution));
  return points > uncountable / detail::to_size(passes) ? uncountable : points * detail::to_size(passes);
}

HONE_INLINE Description Grid::describe() const { return {"Grid", {{"resolution", resolution}}}; }

}  // namespace hone
