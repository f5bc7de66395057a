// The searcher `Random`.
#pragma once

#include <hone/core/searcher.hpp>

namespace hone {

// Draws each point from the space's priors.
struct Random {
  static Proposal propose(const History& /*history*/, Rng& /*rng*/) { return Proposal::any(); }

  static Description describe() { return {"Random"}; }
};

}  // namespace hone
