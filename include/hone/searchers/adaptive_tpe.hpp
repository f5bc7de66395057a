#pragma once

#include <algorithm>
#include <cmath>
#include <cstddef>
#include <utility>
#include <vector>

#include <hone/core/on_use.hpp>
#include <hone/core/searcher.hpp>
#include <hone/searchers/sobol.hpp>
#include <hone/support/settings.hpp>
#include <hone/surrogates/density_ratio.hpp>
#include <hone/surrogates/influence.hpp>
#include <hone/surrogates/leaders.hpp>
#include <hone/surrogates/unit_table.hpp>

namespace hone {

// TPE that sets itself from the history. While the best trial is fresh it is greedy, with few good trials and many
// candidates, and it broadens as the search stalls. Most trials also hold some parameters at their best values,
// the unimportant ones most often, which leaves the model fewer to get right at once.
struct AdaptiveTpe {
  // Trials from a Sobol sequence before the model takes over.
  int initial_trials = 8;

  template <class = OnUse>
  class State;
  template <class Use = OnUse>
  State<Use> start(const Problem& problem) const;

  Description describe() const { return {"AdaptiveTpe", {{"initial_trials", initial_trials}}}; }
};

template <class>
class AdaptiveTpe::State {
 public:
  State(const AdaptiveTpe& settings, const Problem& problem) : settings_(settings), opening_(problem) {}

  Proposal propose(const History& history, Rng& rng) {
    if (std::cmp_less(history.finished().size(), settings_.initial_trials)) return opening_.propose(history, rng);
    table_.update(history);
    leaders_.update(history);
    if (leaders_.good().empty()) return Proposal::any();
    const double stall = stall_of(history);
    const std::vector<std::size_t> good = leaders_.good(std::lerp(0.1, 0.25, stall));
    const int candidates = static_cast<int>(std::lerp(80, 40, stall));
    const DensityRatio model(history, table_, good, 2);  // broad, since few parameters move

    const Schema& schema = history.schema();
    const Point& base = history[good[history.objectives() > 1 ? rng.below(good.size()) : 0]].point;
    const std::vector<double> chances = rng.chance(0.75) ? holding_chances(history) : std::vector<double>();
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
  static constexpr std::size_t memory = 200;  // in trials

  // 0 just after a new best, and a half ten trials later.
  double stall_of(const History& history) const {
    const auto latest = history.finished().rbegin();
    const auto oldest = latest + detail::to_index(std::min(memory, history.finished().size()));
    const double idle = detail::to_double(std::find(latest, oldest, leaders_.best().front().number) - latest);
    return idle / (idle + 10);
  }

  std::vector<double> holding_chances(const History& history) const {
    std::vector<double> chances = influences(history, table_, leaders_.with_latest(history, memory));
    double most = 1e-9;
    for (const double influence : chances) most = std::max(most, influence);
    for (double& chance : chances) chance = std::lerp(0.7, 0.5, chance / most);
    return chances;
  }

  // Never all of them.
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
  Sobol::State opening_;
  UnitTable table_;
  Leaders leaders_{DensityRatio::most_good};
};

template <class Use>
AdaptiveTpe::State<Use> AdaptiveTpe::start(const Problem& problem) const {
  detail::check_at_least("AdaptiveTpe", "initial_trials", initial_trials, 0);
  return {*this, problem};
}

}  // namespace hone
