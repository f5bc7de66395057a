// How `Tpe` proposes points.
#pragma once

#include <cstddef>
#include <utility>
#include <vector>

#include <hone/searchers/common.hpp>
#include <hone/searchers/tpe.hpp>
#include <hone/support/settings.hpp>
#include <hone/surrogates/density_ratio.hpp>
#include <hone/surrogates/leaders.hpp>
#include <hone/surrogates/unit_table.hpp>

namespace hone {
namespace detail {

class TpeSearch {
 public:
  explicit TpeSearch(const Tpe& settings) : settings_(settings) {}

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

}  // namespace detail

HONE_INLINE AnySearcher::State Tpe::start(const Problem& /*problem*/) const {
  detail::check_at_least("Tpe", "initial_trials", initial_trials, 0);
  detail::check_between("Tpe", "quantile", quantile, 0, 1);
  detail::check_at_least("Tpe", "candidates", candidates, 1);
  return detail::start_search<detail::TpeSearch>(*this);
}

HONE_INLINE Description Tpe::describe() const {
  return {"Tpe", {{"initial_trials", initial_trials}, {"quantile", quantile}, {"candidates", candidates}}};
}

}  // namespace hone
