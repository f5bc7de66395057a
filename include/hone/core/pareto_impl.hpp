#pragma once

#include <iterator>
#include <map>
#include <numeric>
#include <utility>

#include <hone/core/pareto.hpp>
#include <hone/support/config.hpp>
#include <hone/support/order.hpp>

namespace hone {

namespace detail {

HONE_INLINE Values losses_of(const History& history, const Record& trial) {
  Values losses(trial.values.size());
  for (std::size_t k = 0; k < losses.size(); ++k) losses[k] = history.loss(trial, k);
  return losses;
}

// A Pareto front in two dimensions: y falls as x rises.
class Staircase {
 public:
  bool covers(double x, double y) const {
    const auto after = steps_.upper_bound(x);
    return after != steps_.begin() && std::prev(after)->second <= y;
  }

  // Returns the area that the point adds below the corner (right, top).
  double add(double x, double y, double right = 0, double top = 0) {
    if (covers(x, y)) return 0;
    auto step = steps_.lower_bound(x);
    double ceiling = step == steps_.begin() ? top : std::prev(step)->second;
    double left = x;
    double area = 0;
    for (; step != steps_.end() && step->second >= y; step = steps_.erase(step)) {
      area += (step->first - left) * (ceiling - y);
      left = step->first;
      ceiling = step->second;
    }
    area += ((step == steps_.end() ? right : step->first) - left) * (ceiling - y);
    steps_.emplace_hint(step, x, y);
    return area;
  }

 private:
  std::map<double, double> steps_;
};

// A front that is fed in lexicographic order, so that the first objective needs no comparing.
class SortedFront {
 public:
  bool covers(std::span<const Values> all, std::size_t index) const {
    const Values& losses = all[index];
    if (losses.size() <= 3) return stairs_.covers(second(losses), last(losses));
    for (std::size_t i = members_.size(); i-- > 0;) {
      if (weakly_dominates(all[members_[i]], losses)) return true;
    }
    return false;
  }

  void add(const Values& losses, std::size_t index) {
    if (losses.size() <= 3) {
      stairs_.add(second(losses), last(losses));
    } else {
      members_.push_back(index);
    }
  }

 private:
  static double second(const Values& losses) { return losses[losses.size() / 2]; }
  static double last(const Values& losses) { return losses[losses.size() - 1]; }

  Staircase stairs_;
  std::vector<std::size_t> members_;
};

}  // namespace detail

HONE_INLINE std::vector<std::vector<std::size_t>> pareto_fronts(std::span<const Values> losses, std::size_t most) {
  std::vector<std::size_t> order(losses.size());
  std::iota(order.begin(), order.end(), std::size_t{0});
  for (std::size_t k = losses.empty() ? 0 : losses.front().size();
       k-- > 0;) {  // ties keep their order, so this is lexicographic
    order = detail::permuted(order, detail::order_by(order.size(), [&](std::size_t i) { return losses[order[i]][k]; }));
  }
  std::vector<detail::SortedFront> sorted_fronts;
  std::vector<std::vector<std::size_t>> fronts;
  std::size_t rank = 0;
  for (std::size_t i = 0; i < order.size(); ++i) {
    const Values& next = losses[order[i]];
    if (i == 0 || next != losses[order[i - 1]]) {
      const auto covering = [&](const detail::SortedFront& front) { return front.covers(losses, order[i]); };
      rank = detail::to_size(std::partition_point(sorted_fronts.begin(), sorted_fronts.end(), covering) -
                             sorted_fronts.begin());
    }
    if (rank == most) continue;
    if (rank == fronts.size()) {
      sorted_fronts.emplace_back();
      fronts.emplace_back();
    }
    sorted_fronts[rank].add(next, order[i]);
    fronts[rank].push_back(order[i]);
  }
  return fronts;
}

namespace detail {

HONE_INLINE std::vector<std::size_t> non_dominated(std::span<const Values> losses) {
  return losses.empty() ? std::vector<std::size_t>() : std::move(pareto_fronts(losses, 1).front());
}

}  // namespace detail

HONE_INLINE double hypervolume(std::span<const Values> losses, const Values& reference) {
  std::vector<Values> inside;
  for (const std::size_t i : detail::non_dominated(losses)) {
    if (detail::weakly_dominates(losses[i], reference) && (inside.empty() || inside.back() != losses[i]))
      inside.push_back(losses[i]);
  }
  const std::size_t last = reference.size() - 1;
  const auto without_first = [&](const Values& values) { return Values(std::span(values.data() + 1, last)); };
  detail::Staircase stairs;
  double volume = 0;
  for (std::size_t i = 0; i < inside.size(); ++i) {
    const Values& point = inside[i];
    double section = 1;  // across the first objective: what this point covers and the earlier ones do not
    if (last == 1) {
      section = (i == 0 ? reference : inside[i - 1])[1] - point[1];
    } else if (last == 2) {
      section = stairs.add(point[1], point[2], reference[1], reference[2]);
    } else if (last > 2) {
      std::vector<Values> overlaps;
      for (std::size_t earlier = 0; earlier < i; ++earlier) {
        Values& overlap = overlaps.emplace_back(last);
        for (std::size_t k = 1; k <= last; ++k) overlap[k - 1] = std::max(point[k], inside[earlier][k]);
      }
      for (std::size_t k = 1; k <= last; ++k) section *= reference[k] - point[k];
      section -= hypervolume(overlaps, without_first(reference));
    }
    volume += section * (reference[0] - point[0]);
  }
  return volume;
}

}  // namespace hone
