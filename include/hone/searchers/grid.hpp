#pragma once

#include <cstddef>
#include <cstdint>

#include <hone/core/searcher.hpp>
#include <hone/schema/lattice.hpp>
#include <hone/support/error.hpp>
#include <hone/support/settings.hpp>

namespace hone {

// Tries every point in order, the last parameter turning fastest. The grid is never built in memory.
struct Grid {
  // How many values a continuous range contributes: evenly spaced on its scale, with both ends.
  int resolution = 10;

  // How often each point is tried. More than once needs the option `repeats`.
  int passes = 1;

  class State {
   public:
    State(const Grid& grid, const Problem& problem)
        : lattice_(problem.schema, detail::to_size(grid.resolution)), passes_(detail::to_size(grid.passes)) {}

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

  State start(const Problem& problem) const {
    detail::check_at_least("Grid", "resolution", resolution, 1);
    detail::check_at_least("Grid", "passes", passes, 1);
    detail::require(passes == 1 || problem.repeats, "Grid: passes is {}, which needs the option repeats", passes);
    return {*this, problem};
  }

  // Before `where` has ruled any out.
  std::uint64_t trials(const Problem& problem) const {
    const std::uint64_t points = problem.schema.count(detail::to_size(resolution));
    return points > uncountable / detail::to_size(passes) ? uncountable : points * detail::to_size(passes);
  }

  // `passes` is a budget, which may grow when a search resumes.
  Description describe() const { return {"Grid", {{"resolution", resolution}}}; }
};

}  // namespace hone
