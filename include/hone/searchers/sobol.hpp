#pragma once

#include <cstddef>
#include <cstdint>

#include <hone/core/searcher.hpp>
#include <hone/support/sobol_sequence.hpp>

namespace hone {

// Covers the space more evenly than random draws, with a Sobol sequence that the study's seed scrambles.
struct Sobol {
  class State {
   public:
    explicit State(const Problem& problem) : sequence_(problem.schema.size()) {}

    // The first point of the sequence that is new and allowed. Where those are rare, the study's draws take over.
    Proposal propose(const History& history, Rng& /*rng*/) {
      const Problem& problem = history.problem();
      for (; index_ < most_per_trial * (history.counted() + 1); ++index_) {
        Point point = problem.schema.build(
            [&](std::size_t d) { return problem.schema[d].from_unit(sequence_.scrambled(index_, d, problem.seed)); });
        if (history.times_tried(point) == 0 && history.allows(point)) return point;
      }
      return Proposal::any();
    }

   private:
    static constexpr std::uint64_t most_per_trial = 32;

    SobolSequence sequence_;
    std::uint64_t index_ = 0;
  };

  static State start(const Problem& problem) { return State(problem); }

  static Description describe() { return {"Sobol"}; }
};

}  // namespace hone
