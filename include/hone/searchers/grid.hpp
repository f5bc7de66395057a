// The searcher `Grid`: exhaustive search.
#pragma once

#include <cstdint>

#include <hone/core/searcher.hpp>
#include <hone/support/config.hpp>

namespace hone {

// Tries every point in order, the last parameter turning fastest. The grid is never built in memory.
struct Grid {
  // How many values a continuous range contributes: evenly spaced on its scale, with both ends.
  int resolution = 10;

  // How often each point is tried. More than once needs the option `repeats`.
  int passes = 1;

  AnySearcher::State start(const Problem& problem) const;

  // Before `where` has ruled any out.
  std::uint64_t trials(const Problem& problem) const;

  // `passes` is a budget, which may grow when a search resumes.
  Description describe() const;
};

}  // namespace hone

#ifndef HONE_COMPILED
#include <hone/searchers/grid_impl.hpp>
#endif
