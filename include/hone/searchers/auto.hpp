#pragma once

#include <algorithm>
#include <cstddef>
#include <utility>

#include <hone/core/on_use.hpp>
#include <hone/core/searcher.hpp>
#include <hone/searchers/gp.hpp>
#include <hone/searchers/tpe.hpp>

namespace hone {

// The default searcher: Gp while trials are few, handing ever more of them to Tpe as a search grows long.
struct Auto {
  // The trials of a related study, as for Gp.
  EarlierTrials earlier{};

  template <class Use>
  class State {
   public:
    State(const Auto& settings, const Problem& problem)
        : careful_(Gp<>{.initial_trials = opening_trials, .earlier = settings.earlier}.start<Use>(problem)),
          quick_(Tpe{}.start(problem)) {}

    Proposal propose(const History& history, Rng& rng) {
      return suits_gp(history, rng) ? careful_.propose(history, rng) : quick_.propose(history, rng);
    }

   private:
    static constexpr int opening_trials = 3;  // Gp's, which cost nothing

    // Gp's cost grows with the trials and the parameters, and with many objectives a mix beats either. So its share
    // of the proposals falls with each, and never by a step that one more parameter or objective could fall off.
    static bool suits_gp(const History& history, Rng& rng) {
      const double trials = detail::to_double(history.counted());
      const double parameters = detail::to_double(history.schema().size());
      const double objectives = detail::to_double(history.objectives());
      const double share = (trials < 200 ? 1 : std::min(0.5, 500 / trials)) *
                           (trials < opening_trials ? 1 : 1000 / std::max(parameters, 1000.0)) *
                           (2.5 / std::max(objectives, 2.5));
      return share == 1 || rng.chance(share);
    }

    detail::GpSearch<Later<float, Use>> careful_;
    Tpe::State quick_;
  };

  template <class Use = OnUse>
  State<Use> start(const Problem& problem) const {
    return {*this, problem};
  }

  Description describe() const { return {"Auto", {{"earlier", earlier.size()}}}; }
};

}  // namespace hone
