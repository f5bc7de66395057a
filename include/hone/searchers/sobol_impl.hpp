// How `Sobol` proposes points.
#pragma once

#include <cstddef>
#include <cstdint>

#include <hone/searchers/common.hpp>
#include <hone/searchers/sobol.hpp>
#include <hone/support/sobol_sequence.hpp>

namespace hone {
namespace detail {

class SobolSearch {
 public:
  explicit SobolSearch(const Problem& problem) : sequence_(problem.schema.size()) {}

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

}  // namespace detail

HONE_INLINE AnySearcher::State Sobol::start(const Problem& problem) {
  return detail::start_search<detail::SobolSearch>(problem);
}

HONE_INLINE Description Sobol::describe() { return {"Sobol"}; }

}  // namespace hone
