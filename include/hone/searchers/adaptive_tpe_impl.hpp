// How `AdaptiveTpe` proposes points.
#pragma once

#include <algorithm>
#include <cmath>
#include <cstddef>
#include <utility>
#include <vector>

#include <hone/searchers/adaptive_tpe.hpp>
#include <hone/searchers/common.hpp>
#include <hone/searchers/sobol.hpp>
#include <hone/support/settings.hpp>
#include <hone/surrogates/density_ratio.hpp>
#include <hone/surrogates/influence.hpp>
#include <hone/surrogates/leaders.hpp>
#include <hone/surrogates/unit_table.hpp>

namespace hone {
namespace detail {

class AdaptiveTpeSearch {
 public:
  AdaptiveTpeSearch(const AdaptiveTpe& settings, const Problem& problem)
      : settings_(settings), sobol_(Sobol::start(problem)) {}

  Proposal propose(const History& history, Rng& rng) {
    if (std::cmp_less(history.finished().size(), settings_.initial_trials)) return sobol_.propose(history, rng);
    table_.update(history);
    leaders_.update(history);
    if (leaders_.good().empty()) return Proposal::any();
    const double stall = stall_of(history);
    const std::vector<std::size_t> good = leaders_.good(std::lerp(fresh.quantile, stalled.quantile, stall));
    const int candidates = static_cast<int>(std::lerp(fresh.candidates, stalled.candidates, stall));
    const DensityRatio model(history, table_, good, breadth);

    const Schema& schema = history.schema();
    const Point& base = history[good[history.objectives() > 1 ? rng.below(good.size()) : 0]].point;
    const std::vector<double> chances = rng.chance(holding_share) ? holding_chances(history) : std::vector<double>();
    std::vector<std::size_t> held;
    int drawn = 0;
    return model.best_of(candidates, [&] {
      if (drawn == 0 || drawn >= candidates) held = choose(chances, rng);  // afresh if that left few new points
      ++drawn;
      Point point = model.sample(rng);
      for (const std::size_t d : held) {
        if (schema.active(base, d)) point[d] = base[d];
      }
      schema.complete(point, rng);
      return point;
    });
  }

 private:
  // TPE's settings move from the first to the second as the search stalls.
  struct Greed {
    double quantile;
    double candidates;
  };
  static constexpr Greed fresh{0.1, 80};
  static constexpr Greed stalled{0.25, 40};
  static constexpr double half_stall = 10;    // trials since the best
  static constexpr std::size_t memory = 200;  // in trials
  static constexpr double breadth = 2;        // kernels are broad, since few parameters move

  // The share of trials that hold parameters at their best values, and the chance that each is held.
  static constexpr double holding_share = 0.75;
  static constexpr double hold_least_important = 0.7;
  static constexpr double hold_most_important = 0.5;

  // 0 just after a new best, and towards 1 long after.
  double stall_of(const History& history) const {
    const auto latest = history.finished().rbegin();
    const auto oldest = latest + to_index(std::min(memory, history.finished().size()));
    const double idle = to_double(std::find(latest, oldest, leaders_.best().front().number) - latest);
    return idle / (idle + half_stall);
  }

  std::vector<double> holding_chances(const History& history) const {
    std::vector<double> chances = influences(history, table_, leaders_.with_latest(history, memory));
    double most = 1e-9;
    for (const double influence : chances) most = std::max(most, influence);
    for (double& chance : chances) chance = std::lerp(hold_least_important, hold_most_important, chance / most);
    return chances;
  }

  // The dimensions to hold, which are never all of them.
  static std::vector<std::size_t> choose(const std::vector<double>& chances, Rng& rng) {
    std::vector<std::size_t> chosen;
    do {
      chosen.clear();
      for (std::size_t d = 0; d < chances.size(); ++d) {
        if (rng.chance(chances[d])) chosen.push_back(d);
      }
    } while (!chosen.empty() && chosen.size() == chances.size());
    return chosen;
  }

  AdaptiveTpe settings_;
  AnySearcher::State sobol_;
  UnitTable table_;
  Leaders leaders_{DensityRatio::most_good};
};

}  // namespace detail

HONE_INLINE AnySearcher::State AdaptiveTpe::start(const Problem& problem) const {
  detail::check_at_least("AdaptiveTpe", "initial_trials", initial_trials, 0);
  return detail::start_search<detail::AdaptiveTpeSearch>(*this, problem);
}

HONE_INLINE Description AdaptiveTpe::describe() const { return {"AdaptiveTpe", {{"initial_trials", initial_trials}}}; }

}  // namespace hone
