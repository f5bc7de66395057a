// One order of merit for finished trials, with any number of objectives.
#pragma once

#include <algorithm>
#include <cmath>
#include <cstddef>
#include <span>
#include <vector>

#include <hone/core/history.hpp>
#include <hone/core/pareto.hpp>
#include <hone/support/numeric.hpp>
#include <hone/support/order.hpp>

namespace hone::detail {

// How much each member of a Pareto front is worth keeping, given their losses scaled to the unit cube.
using FrontMerit = std::vector<double> (*)(std::span<const Values> front);

inline void scale_to_unit_cube(std::span<Values> rows) {
  for (std::size_t k = 0; k < rows.front().size(); ++k) {
    double low = huge;
    double high = -huge;
    for (const Values& row : rows) {
      low = std::min(low, row[k]);
      high = std::max(high, row[k]);
    }
    const double width = half_gap(high, low);
    for (Values& row : rows) row[k] = width > 0 ? half_gap(row[k], low) / width : 0;
  }
}

// NSGA-II's crowding distance (Deb et al. 2002): the sides of the box between a member's neighbours, added up. The ends
// get the most.
inline std::vector<double> crowding_distances(std::span<const Values> front) {
  std::vector<double> distances(front.size());
  for (std::size_t k = 0; k < front.front().size(); ++k) {
    const auto order = order_by(front.size(), [&](std::size_t i) { return front[i][k]; });
    if (front[order.front()][k] == front[order.back()][k]) continue;
    for (std::size_t i = 1; i + 1 < order.size(); ++i) {
      distances[order[i]] += front[order[i + 1]][k] - front[order[i - 1]][k];
    }
    distances[order.front()] = distances[order.back()] = huge;
  }
  return distances;
}

// How far the closest rival would have to improve to match a member in every objective (shift-based density
// estimation; Li, Yang and Liu 2014). Unlike crowding, it does not reward a member that stands apart because it lags.
inline std::vector<double> leads_over_rivals(std::span<const Values> front) {
  std::vector<double> leads(front.size(), huge);
  for (std::size_t i = 0; i < front.size(); ++i) {
    for (std::size_t rival = 0; rival < front.size(); ++rival) {
      double squares = 0;
      for (std::size_t k = 0; k < front[i].size(); ++k) {
        squares += square(std::max(0.0, front[rival][k] - front[i][k]));
      }
      if (squares > 0 || rival < i) leads[i] = std::min(leads[i], std::sqrt(squares));  // the first of equals counts
    }
  }
  return leads;
}

// Orders the successes, which must come first, by Pareto front, and within one by `merit`.
inline void rank_by_front(const History& history, std::vector<Standing>& standings,
                          FrontMerit merit = leads_over_rivals) {
  std::size_t successes = 0;
  while (successes < standings.size() && standings[successes].tier == Standing::Tier::succeeded) ++successes;
  std::vector<Values> losses(successes);
  for (std::size_t i = 0; i < successes; ++i) losses[i] = losses_of(history, history[standings[i].number]);
  const std::vector<Standing> given = standings;
  auto next = standings.begin();
  for (const auto& front : pareto_fronts(losses)) {
    std::vector<Values> members = permuted(losses, front);
    scale_to_unit_cube(members);
    const std::vector<double> merits = merit(members);
    for (const std::size_t i : order_by(front.size(), [&](std::size_t member) { return -merits[member]; })) {
      *next++ = given[front[i]];
    }
  }
}

// Sorts best first, with any number of objectives.
inline void rank(const History& history, std::vector<Standing>& standings, FrontMerit merit = leads_over_rivals) {
  std::sort(standings.begin(), standings.end());
  if (history.objectives() > 1) rank_by_front(history, standings, merit);
}

inline bool has_trial(const std::vector<Standing>& standings, std::size_t number) {
  return std::any_of(standings.begin(), standings.end(), [=](const Standing& each) { return each.number == number; });
}

// True if only their numbers tell two trials apart.
inline bool tied(const History& history, const Standing& a, const Standing& b) {
  return a.tier == b.tier && a.shortfall == b.shortfall &&
         (a.tier == Standing::Tier::failed || history[a.number].values == history[b.number].values);
}

// For standings in order, the rank of each from 0, where ties share the mean of their ranks.
inline std::vector<double> tied_ranks(const History& history, std::span<const Standing> ranked) {
  std::vector<double> found;
  while (found.size() < ranked.size()) {
    const std::size_t first = found.size();
    std::size_t last = first;
    while (last + 1 < ranked.size() && tied(history, ranked[first], ranked[last + 1])) ++last;
    found.resize(last + 1, to_double(first + last) / 2);
  }
  return found;
}

}  // namespace hone::detail
