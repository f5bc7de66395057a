// Where the next point comes from.
#pragma once

#include <algorithm>
#include <cstdint>

#include <hone/core/history.hpp>
#include <hone/core/searcher.hpp>
#include <hone/schema/lattice.hpp>
#include <hone/support/error.hpp>
#include <hone/support/random.hpp>

namespace hone::detail {

// Gets the next point from a searcher, and sees to it that the point is valid, allowed and new.
class PointSource {
 public:
  PointSource(const AnySearcher& searcher, const Problem& problem)
      : state_(searcher.start(problem)), count_(problem.schema.count()), remainder_(problem.schema, 1) {}

  // A point, or the reason why there is none. Looking for one that `where` allows ends once `stop` asks.
  Proposal next(History& history, const StopToken& stop) {
    struct Watching {
      History* history;
      ~Watching() { history->watch(nullptr); }
    } const watching{&history};
    history.watch(&stop);
    try {
      return propose(history);
    } catch (const SearchStopped&) {
      return Proposal::finished(StopReason::requested);
    }
  }

 private:
  static constexpr int searcher_attempts = 16;
  static constexpr std::uint64_t most_draws = 1'000'000;

  Proposal propose(const History& history) {
    const Problem& problem = history.problem();
    Rng rng(problem.seed, history.counted());
    for (int attempt = 0; attempt < searcher_attempts; ++attempt) {
      Proposal proposal = state_.propose(history, rng);
      if (proposal.stop) return proposal;
      if (!proposal.point) break;
      if (!problem.schema.contains(*proposal.point)) {
        fail("the searcher proposed a point outside the space for trial {}; Schema::complete makes a point valid",
             history.size());
      }
      if (history.admits(*proposal.point)) return proposal;
    }
    return any_new_point(history, rng);
  }

  // Rejection sampling is unbiased but slows down as a space fills up. Enumeration then finds every last point.
  Proposal any_new_point(const History& history, Rng& rng) {
    const Problem& problem = history.problem();
    const bool countable = count_ != uncountable;
    const std::uint64_t draws = 4 * std::min(count_, most_draws / 4);
    std::uint64_t duplicates = 0;
    for (std::uint64_t draw = 0; draw < draws && (!countable || duplicates < 32); ++draw) {
      Point point = problem.schema.sample(rng);
      if (history.admits(point)) return point;
      duplicates += history.times_tried(point);
    }
    if (countable) return walk(history);
    return Proposal::finished(problem.rule ? StopReason::no_feasible_point : StopReason::exhausted);
  }

  // A point that was passed over stays tried or ruled out, so the walk never needs to go back.
  Proposal walk(const History& history) {
    for (std::uint64_t gap = 0; !walked_ && gap < Lattice::longest_gap; ++gap) {
      if (history.admits(remainder_.point())) return remainder_.point();
      walked_ = !remainder_.advance();
    }
    return Proposal::finished(walked_ && history.counted() > 0 ? StopReason::exhausted : StopReason::no_feasible_point);
  }

  AnySearcher::State state_;
  std::uint64_t count_;
  Lattice remainder_;
  bool walked_ = false;
};

}  // namespace hone::detail
