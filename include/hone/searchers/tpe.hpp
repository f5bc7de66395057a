#pragma once

#include <cstddef>
#include <utility>
#include <vector>

#include <hone/core/error.hpp>
#include <hone/core/searcher.hpp>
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
};

class Tpe::State {
 public:
  explicit State(const Tpe& settings) : settings_(settings) {}

  Proposal propose(const History& history, Rng& rng) {
    if (std::cmp_less(history.finished().size(), settings_.initial_trials)) return Proposal::any();
    table_.update(history);
    leaders_.update(history);
    const std::vector<std::size_t> good = good_trials(history);
    if (good.empty()) return Proposal::any();
    const DensityRatio model(history, table_, good);
    return model.best_of(settings_.candidates, [&] { return model.sample(rng); });
  }

 private:
  std::vector<std::size_t> good_trials(const History& history) const {
    const double wanted = settings_.quantile * detail::to_double(history.finished().size());
    std::vector<std::size_t> good;
    for (const Standing& standing : leaders_.best()) {
      if (detail::to_double(good.size()) < wanted && leaders_.stands_out(standing)) good.push_back(standing.number);
    }
    return good;
  }

  Tpe settings_;
  UnitTable table_;
  Leaders leaders_{DensityRatio::most_good};
};

inline Tpe::State Tpe::start(const Problem& /*problem*/) const {
  detail::require(initial_trials >= 0, "Tpe: initial_trials is {}, but must be at least 0", initial_trials);
  detail::require(is_finite(quantile) && quantile > 0 && quantile < 1,
                  "Tpe: quantile is {}, but must be between 0 and 1", quantile);
  detail::require(candidates >= 1, "Tpe: candidates is {}, but must be at least 1", candidates);
  return State(*this);
}

}  // namespace hone
