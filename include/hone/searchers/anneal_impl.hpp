// How `Anneal` proposes points.
#pragma once

#include <algorithm>
#include <cstddef>
#include <utility>
#include <vector>

#include <hone/searchers/anneal.hpp>
#include <hone/searchers/common.hpp>
#include <hone/support/settings.hpp>
#include <hone/surrogates/leaders.hpp>

namespace hone {
namespace detail {

class AnnealSearch {
 public:
  AnnealSearch(const Anneal& settings, const Schema& schema) : settings_(settings), uses_(schema.size()) {}

  Proposal propose(const History& history, Rng& rng) {
    if (std::cmp_less(history.finished().size(), settings_.initial_trials)) return Proposal::any();
    update(history);
    const Schema& schema = history.schema();
    const std::vector<std::size_t> good = leaders_.good();
    if (good.empty()) return Proposal::any();
    return first_admitted(history, [&](int refused) {
      const Point& centre = history[good[draw_rank(history, good.size(), rng)]].point;
      return schema.build([&](std::size_t d) {
        const double reach = std::min(1.0, 1 / (1 + settings_.shrink * uses_[d]) + widening * refused);
        if (schema.active(centre, d)) return draw_near(schema[d], centre[d], reach, rng);
        const auto user = std::ranges::find_if(good, [&](std::size_t n) { return schema.active(history[n].point, d); });
        return user == good.end() ? schema[d].sample(rng) : draw_near(schema[d], history[*user].point[d], reach, rng);
      });
    });
  }

 private:
  static constexpr std::size_t most_leaders = 32;
  static constexpr double front_rank_factor = 4;
  static constexpr double widening = 0.02;  // of the neighbourhood, for each draw that was refused

  void update(const History& history) {
    leaders_.update(history);
    for (; seen_ < history.finished().size(); ++seen_) {
      const Point& point = history[history.finished()[seen_]].point;
      for (std::size_t d = 0; d < uses_.size(); ++d) uses_[d] += history.schema().active(point, d) ? 1 : 0;
    }
  }

  // From a geometric distribution. A Pareto front has many best trials, so there the draw reaches further down.
  std::size_t draw_rank(const History& history, std::size_t count, Rng& rng) const {
    const double mean = settings_.mean_rank * (history.objectives() > 1 ? front_rank_factor : 1);
    std::size_t rank = 0;
    while (rank + 1 < count && !rng.chance(1 / mean)) ++rank;
    return rank;
  }

  // Uniformly from a window of width `reach`, shifted to lie within the bounds. A discrete value stands for a cell of
  // the unit interval, and the window is centred anywhere in that.
  static Coordinate draw_near(const Dimension& dimension, Coordinate centre, double reach, Rng& rng) {
    if (dimension.categorical()) return rng.chance(reach) ? dimension.sample(rng) : centre;
    double middle = dimension.to_unit(centre);
    if (dimension.discrete()) {
      const auto [from, to] = dimension.cell(centre);
      middle = rng.uniform(from, to);
    }
    return dimension.from_unit(std::clamp(middle - reach / 2, 0.0, 1 - reach) + reach * rng.uniform());
  }

  Anneal settings_;
  Leaders leaders_{most_leaders};
  std::vector<double> uses_;  // of each dimension, by finished trials
  std::size_t seen_ = 0;
};

}  // namespace detail

HONE_INLINE AnySearcher::State Anneal::start(const Problem& problem) const {
  detail::check_at_least("Anneal", "initial_trials", initial_trials, 0);
  detail::check_at_least("Anneal", "mean_rank", mean_rank, 1);
  detail::check_at_least("Anneal", "shrink", shrink, 0);
  return detail::start_search<detail::AnnealSearch>(*this, problem.schema);
}

HONE_INLINE Description Anneal::describe() const {
  return {"Anneal", {{"initial_trials", initial_trials}, {"mean_rank", mean_rank}, {"shrink", shrink}}};
}

}  // namespace hone
