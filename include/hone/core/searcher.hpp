// The interface of a search algorithm.
#pragma once

#include <concepts>
#include <cstdint>
#include <functional>
#include <memory>
#include <optional>
#include <utility>

#include <hone/core/description.hpp>
#include <hone/core/history.hpp>
#include <hone/core/problem.hpp>
#include <hone/core/stop_reason.hpp>
#include <hone/schema/point.hpp>
#include <hone/support/random.hpp>

namespace hone {

struct Options;

// A searcher's answer: usually a point.
struct Proposal {
  std::optional<Point> point;
  std::optional<StopReason> stop;

  Proposal(Point proposed) : point(std::move(proposed)) {}

  // Leaves the choice to the study, which draws a point that has not been tried.
  static Proposal any() { return {}; }

  static Proposal finished(StopReason reason = StopReason::exhausted) {
    Proposal proposal;
    proposal.stop = reason;
    return proposal;
  }

 private:
  Proposal() = default;
};

// A proposal may depend on the history and on `rng`, which is seeded afresh for each trial, and on nothing else.
// State may only save work: a new proposer, shown the same history, must propose the same point.
template <class P>
concept Proposer = requires(P& proposer, const History& history, Rng& rng) {
  { proposer.propose(history, rng) } -> std::convertible_to<Proposal>;
};

// Settings that either propose by themselves or start a proposer, which holds the state of one search.
template <class S>
concept Searcher =
    std::copy_constructible<S> && (Proposer<const S> || requires(const S& searcher, const Problem& problem) {
      { searcher.start(problem) } -> Proposer;
    });

// A searcher that says how many trials it has at most ends by itself, and by default runs until it does.
template <class S>
concept Exhaustive = requires(const S& searcher, const Problem& problem) {
  { searcher.trials(problem) } -> std::convertible_to<std::uint64_t>;
};

// Any searcher, for choosing one at run time.
class AnySearcher {
 public:
  class State {
   public:
    // Takes the proposer over. It need not be copyable, or even movable.
    template <Proposer P>
    explicit State(P* proposer)
        : propose_([owned = std::shared_ptr<P>(proposer)](const History& history, Rng& rng) -> Proposal {
            return owned->propose(history, rng);
          }) {}

    Proposal propose(const History& history, Rng& rng) { return propose_(history, rng); }

   private:
    std::function<Proposal(const History&, Rng&)> propose_;
  };

  // Takes any type, so that a wrong one gets one short error. Options, which may stand in its place, stay apart.
  template <class S>
    requires(!std::same_as<S, AnySearcher> && !std::same_as<S, Options>)
  AnySearcher(S searcher) : description_(detail::description_of(searcher)) {
    static_assert(Searcher<S>,
                  "hone: a searcher needs `Proposal propose(const History&, Rng&) const`, or a "
                  "`start(const Problem&) const` that returns something with `propose`.");
    if constexpr (Exhaustive<S>) trials_ = [searcher](const Problem& problem) { return searcher.trials(problem); };
    if constexpr (Proposer<const S>) {
      start_ = [searcher = std::move(searcher)](const Problem&) { return State(new S(searcher)); };
    } else if constexpr (Searcher<S>) {
      start_ = [searcher = std::move(searcher)](const Problem& problem) {
        return State(new auto(searcher.start(problem)));
      };
    }
  }

  // The problem must outlive the state.
  State start(const Problem& problem) const { return start_(problem); }
  bool is_exhaustive() const { return trials_ != nullptr; }
  std::uint64_t most_trials(const Problem& problem) const {
    return trials_ ? trials_(problem) : problem.repeats ? uncountable : problem.schema.count();
  }
  const Description& describe() const { return description_; }

 private:
  std::function<State(const Problem&)> start_;
  Description description_;
  std::function<std::uint64_t(const Problem&)> trials_;
};

}  // namespace hone
