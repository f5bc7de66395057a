// How `Smac` proposes points.
#pragma once

#include <algorithm>
#include <cstddef>
#include <optional>
#include <utility>
#include <vector>

#include <hone/core/mutation.hpp>
#include <hone/searchers/common.hpp>
#include <hone/searchers/smac.hpp>
#include <hone/support/settings.hpp>
#include <hone/surrogates/leaders.hpp>
#include <hone/surrogates/rank_forest.hpp>
#include <hone/surrogates/unit_table.hpp>

namespace hone {
namespace detail {

class SmacSearch {
 public:
  explicit SmacSearch(const Smac& settings) : settings_(settings) {}

  Proposal propose(const History& history, Rng& rng) {
    if (std::cmp_less(history.finished().size(), settings_.initial_trials) || rng.chance(settings_.random_share)) {
      return Proposal::any();
    }
    table_.update(history);
    leaders_.update(history);
    std::vector<std::size_t> starts = leaders_.good();
    if (starts.empty() || history.schema().size() == 0) return Proposal::any();
    if (history.objectives() > 1) rng.shuffle(starts);
    starts.resize(std::min(starts.size(), to_size(settings_.local_searches)));
    const RankForest forest(history, table_, leaders_.with_latest(history, most_latest), settings_.trees, rng);

    Candidate best;
    for (int draw = 0; draw < random_points; ++draw) consider(history, forest, history.schema().sample(rng), best);
    if (best.point) best = climb(history, forest, *best.point, best, rng);
    for (const std::size_t number : starts) {
      Candidate peak = climb(history, forest, history[number].point, {}, rng);
      if (peak.score > best.score) best = std::move(peak);
    }
    return best.point ? Proposal(*std::move(best.point)) : Proposal::any();
  }

 private:
  struct Candidate {
    std::optional<Point> point;
    double score = -huge;
  };

  // The forest learns from the leaders and the latest trials only, which levels the cost off.
  static constexpr std::size_t most_leaders = 32;
  static constexpr std::size_t most_latest = 256;

  static constexpr int random_points = 50;
  static constexpr int longest_climb = 4;
  static constexpr double neighbour_width = 0.25;    // as a share of the range
  static constexpr std::size_t neighbours_each = 4;  // for each parameter

  // True if the point replaces `best`.
  static bool consider(const History& history, const RankForest& forest, Point point, Candidate& best) {
    const double score = forest.acquisition(point);
    if (score <= best.score || !history.admits(point)) return false;
    best = {std::move(point), score};
    return true;
  }

  static Candidate climb(const History& history, const RankForest& forest, Point from, Candidate best, Rng& rng) {
    for (int step = 0; step < longest_climb; ++step) {
      bool moved = false;
      for (Point& neighbour : neighbours(history.schema(), from, neighbour_width, neighbours_each, rng)) {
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

}  // namespace detail

HONE_INLINE AnySearcher::State Smac::start(const Problem& /*problem*/) const {
  detail::check_at_least("Smac", "initial_trials", initial_trials, 0);
  detail::check_at_least("Smac", "trees", trees, 2);
  detail::check_at_least("Smac", "local_searches", local_searches, 0);
  detail::check_share("Smac", "random_share", random_share);
  return detail::start_search<detail::SmacSearch>(*this);
}

HONE_INLINE Description Smac::describe() const {
  return {"Smac",
          {{"initial_trials", initial_trials},
           {"trees", trees},
           {"local_searches", local_searches},
           {"random_share", random_share}}};
}

}  // namespace hone
