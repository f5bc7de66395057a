// The searcher `Sobol`: quasi-random search.
#pragma once

#include <hone/core/searcher.hpp>
#include <hone/support/config.hpp>

namespace hone {

// Covers the space more evenly than random draws, with a Sobol sequence that the study's seed scrambles.
struct Sobol {
  static AnySearcher::State start(const Problem& problem);

  static Description describe();
};

}  // namespace hone

#ifndef HONE_COMPILED
#include <hone/searchers/sobol_impl.hpp>
#endif
