#pragma once

#include <cstddef>
#include <utility>
#include <vector>

#include <hone/core/searcher.hpp>
#include <hone/support/settings.hpp>
#include <hone/surrogates/density_ratio.hpp>
#include <hone/surrogates/leaders.hpp>
#include <hone/surrogates/unit_table.hpp>

namespace hone {

// The tree-structured Parzen estimator: looks where good trials are dense and the others are not.
struct Tpe {
  // Random trials before the model takes over.
  int initial_trials = 8;

  // The share of trials that count as good, up to 25 of them.
  double quantile = 0.15;

  // Draws from the good trials' density, of which the most promising is tried.
  int candidates = 24;

  class State;
  State start(const Problem& problem) const;

  Description describe() const {
    return {"Tpe", {{"initial_trials", initial_trials}, {"quantile", quantile}, {"candidates", candidates}}};
  }
};

class Tpe::State {
 public:
  explicit State(const Tpe& settings) : settings_(settings) {}

  Proposal propose(const History& history, Rng& rng) {
    if (std::cmp_less(history.finished().size(), settings_.initial_trials)) return Proposal::any();
    table_.update(history);
    leaders_.update(history);
    const std::vector<std::size_t> good = leaders_.good(settings_.quantile);
    if (good.empty()) return Proposal::any();
    const DensityRatio model(history, table_, good);
    return model.best_of(settings_.candidates, [&] { return model.sample(rng); });
  }

 private:
  Tpe settings_;
  UnitTable table_;
  Leaders leaders_{DensityRatio::most_good};
};

inline Tpe::State Tpe::start(const Problem& /*problem*/) const {
  detail::check_at_least("Tpe", "initial_trials", initial_trials, 0);
  detail::check_between("Tpe", "quantile", quantile, 0, 1);
  detail::check_at_least("Tpe", "candidates", candidates, 1);
  return State(*this);
}

}  // namespace hone
