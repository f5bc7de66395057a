#pragma once

#include <algorithm>
#include <cstddef>
#include <optional>
#include <utility>
#include <vector>

#include <hone/core/mutation.hpp>
#include <hone/core/on_use.hpp>
#include <hone/core/searcher.hpp>
#include <hone/support/settings.hpp>
#include <hone/surrogates/leaders.hpp>
#include <hone/surrogates/rank_forest.hpp>
#include <hone/surrogates/unit_table.hpp>

namespace hone {

// Fits a random forest to the trials, and climbs its expected improvement one parameter at a time.
struct Smac {
  // Random trials before the model takes over.
  int initial_trials = 8;

  int trees = 10;

  // Climbs from the best trials. One more starts from the most promising of some random points.
  int local_searches = 4;

  // The share of later trials that are random, in case the model is wrong.
  double random_share = 0.05;

  template <class = OnUse>
  class State;
  template <class Use = OnUse>
  State<Use> start(const Problem& problem) const;

  Description describe() const {
    return {"Smac",
            {{"initial_trials", initial_trials},
             {"trees", trees},
             {"local_searches", local_searches},
             {"random_share", random_share}}};
  }
};

template <class>
class Smac::State {
 public:
  explicit State(const Smac& settings) : settings_(settings) {}

  Proposal propose(const History& history, Rng& rng) {
    if (std::cmp_less(history.finished().size(), settings_.initial_trials) || rng.chance(settings_.random_share)) {
      return Proposal::any();
    }
    table_.update(history);
    leaders_.update(history);
    std::vector<std::size_t> starts = leaders_.good();
    if (starts.empty() || history.schema().size() == 0) return Proposal::any();
    if (history.objectives() > 1) rng.shuffle(starts);
    starts.resize(std::min(starts.size(), detail::to_size(settings_.local_searches)));
    const RankForest forest(history, table_, leaders_.with_latest(history, most_latest), settings_.trees, rng);

    Candidate best;
    for (int draw = 0; draw < random_points; ++draw) consider(history, forest, history.schema().sample(rng), best);
    if (best.point) best = climb(history, forest, *best.point, best, rng);
    for (const std::size_t number : starts) {
      Candidate peak = climb(history, forest, history[number].point, {}, rng);
      if (peak.promise > best.promise) best = std::move(peak);
    }
    return best.point ? Proposal(*std::move(best.point)) : Proposal::any();
  }

 private:
  struct Candidate {
    std::optional<Point> point;
    double promise = -huge;
  };

  // The forest learns from the leaders and the latest trials only, which levels the cost off.
  static constexpr std::size_t most_leaders = 32;
  static constexpr std::size_t most_latest = 256;

  static constexpr int random_points = 50;
  static constexpr int longest_climb = 4;

  static bool consider(const History& history, const RankForest<>& forest, Point point, Candidate& best) {
    const double promise = forest.promise(point);
    if (promise <= best.promise || !history.admits(point)) return false;
    best = {std::move(point), promise};
    return true;
  }

  static Candidate climb(const History& history, const RankForest<>& forest, Point from, Candidate best, Rng& rng) {
    for (int step = 0; step < longest_climb; ++step) {
      bool moved = false;
      for (Point& neighbour : neighbours(history.schema(), from, 0.25, 4, rng)) {
        moved = consider(history, forest, std::move(neighbour), best) || moved;
      }
      if (!moved) break;
      from = *best.point;
    }
    return best;
  }

  Smac settings_;
  UnitTable table_;
  Leaders leaders_{most_leaders};
};

template <class Use>
Smac::State<Use> Smac::start(const Problem& /*problem*/) const {
  detail::check_at_least("Smac", "initial_trials", initial_trials, 0);
  detail::check_at_least("Smac", "trees", trees, 2);
  detail::check_at_least("Smac", "local_searches", local_searches, 0);
  detail::check_share("Smac", "random_share", random_share);
  return State<Use>(*this);
}

}  // namespace hone
