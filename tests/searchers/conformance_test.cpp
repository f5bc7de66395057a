#include <algorithm>
#include <string>

#include <hone/conformance.hpp>
#include <hone/core/mutation.hpp>

#include "support/searchers.hpp"

namespace {

bool breaks(const hone::AnySearcher& searcher, const std::string& rule) {
  return std::ranges::any_of(hone::check_conformance(searcher, 20),
                             [&](const std::string& fault) { return fault.starts_with(rule); });
}

struct KeepsItsOwnGenerator {
  struct State {
    hone::Rng own;
    hone::Point propose(const hone::History& history, hone::Rng& /*rng*/) { return history.schema().sample(own); }
  };
  static State start(const hone::Problem& problem) { return {hone::Rng(problem.seed)}; }
};

struct WaitsForResults {
  static hone::Proposal propose(const hone::History& history, hone::Rng& /*rng*/) {
    return history.pending().empty() ? hone::Proposal::any() : hone::Proposal::finished();
  }
};

struct SetsInactiveParameters {
  static hone::Point propose(const hone::History& history, hone::Rng& rng) {
    hone::Point point(history.schema().size());
    for (std::size_t d = 0; d < point.size(); ++d) point[d] = history.schema()[d].sample(rng);
    return point;
  }
};

struct IgnoresTheDirection {
  static hone::Proposal propose(const hone::History& history, hone::Rng& rng) {
    if (history.best() != nullptr && history.best()->value < 0) rng.bits();
    return history.schema().sample(rng);
  }
};

struct FollowsTheFirstObjective {
  static hone::Proposal propose(const hone::History& history, hone::Rng& rng) {
    if (history.best() == nullptr) return hone::Proposal::any();
    return hone::mutate(history.schema(), history.best()->point, 0.2, rng);
  }
};

}  // namespace

TEST_CASE("the conformance suite catches faulty searchers") {
  CHECK(breaks(KeepsItsOwnGenerator{}, "resuming"));
  CHECK(breaks(WaitsForResults{}, "running trials"));
  CHECK(breaks(SetsInactiveParameters{}, "small spaces"));
  CHECK(breaks(IgnoresTheDirection{}, "same seed"));
  CHECK(breaks(FollowsTheFirstObjective{}, "several objectives"));
}
