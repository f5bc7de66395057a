// How `Auto` proposes points.
#pragma once

#include <algorithm>

#include <hone/searchers/auto.hpp>
#include <hone/searchers/common.hpp>
#include <hone/searchers/gp.hpp>
#include <hone/searchers/tpe.hpp>

namespace hone {
namespace detail {

class AutoSearch {
 public:
  AutoSearch(const Auto& settings, const Problem& problem)
      : gp_(Gp<>{.initial_trials = initial_trials, .earlier = settings.earlier}.start(problem)),
        tpe_(Tpe{}.start(problem)) {}

  Proposal propose(const History& history, Rng& rng) {
    return suits_gp(history, rng) ? gp_.propose(history, rng) : tpe_.propose(history, rng);
  }

 private:
  static constexpr int initial_trials = 3;  // Gp's, which need no model

  // Gp makes every proposal up to these, and a falling share beyond.
  static constexpr double few_trials = 200;
  static constexpr double few_parameters = 1000;
  static constexpr double few_objectives = 2.5;
  static constexpr double late_gp_trials = 500;  // its share of n trials is this over n, and at most a half

  // Gp's cost grows with the trials and the parameters, and with many objectives a mix beats either. So its share
  // of the proposals falls with each, and gradually, so that one more parameter or objective changes little.
  static bool suits_gp(const History& history, Rng& rng) {
    const double trials = to_double(history.counted());
    const double parameters = to_double(history.schema().size());
    const double objectives = to_double(history.objectives());
    const double share = (trials < few_trials ? 1 : std::min(0.5, late_gp_trials / trials)) *
                         (trials < initial_trials ? 1 : few_parameters / std::max(parameters, few_parameters)) *
                         (few_objectives / std::max(objectives, few_objectives));
    return share == 1 || rng.chance(share);
  }

  AnySearcher::State gp_;
  AnySearcher::State tpe_;
};

}  // namespace detail

HONE_INLINE AnySearcher::State Auto::start(const Problem& problem) const {
  return detail::start_search<detail::AutoSearch>(*this, problem);
}

HONE_INLINE Description Auto::describe() const { return {"Auto", {{"earlier", earlier.size()}}}; }

}  // namespace hone
