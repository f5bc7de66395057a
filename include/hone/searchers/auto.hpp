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
        : careful_(Gp<>{.earlier = settings.earlier}.start<Use>(problem)), quick_(Tpe{}.start(problem)) {}

    Proposal propose(const History& history, Rng& rng) {
      return suits_gp(history, rng) ? careful_.propose(history, rng) : quick_.propose(history, rng);
    }

   private:
    // Gp's cost grows with the parameters, and steeply with the objectives.
    static bool suits_gp(const History& history, Rng& rng) {
      if (history.schema().size() > 200 || history.objectives() > 4) return false;
      const double trials = detail::to_double(history.size());
      return trials < 200 || rng.chance(std::min(0.5, 500 / trials));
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
