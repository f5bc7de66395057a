#pragma once

#include <algorithm>
#include <cmath>
#include <cstddef>
#include <numeric>
#include <span>
#include <vector>

#include <hone/core/pareto.hpp>
#include <hone/support/order.hpp>
#include <hone/surrogates/acquisitions.hpp>

namespace hone::detail {

// Expected improvement for several objectives: the volume that a point is expected to add to a front's.
// What the front does not dominate is cut into boxes, and in each the objectives are independent.
class HypervolumeGain {
 public:
  // The boxes grow as a power of the front's size, so a large front is thinned. The first of it are kept.
  static std::size_t largest_front(std::size_t objectives) {
    return to_size(std::max(2.0, std::pow(2000.0, 1 / to_double(std::max<std::size_t>(objectives, 2) - 1))));
  }

  HypervolumeGain(const std::vector<Values>& front, const Values& reference) : objectives_(reference.size()) {
    std::vector<std::size_t> inside;
    for (std::size_t i = 0; i < front.size(); ++i) {
      if (covers(front[i], reference)) inside.push_back(i);
    }
    count_ = inside.size() + 2;
    for (std::size_t k = 0; k < objectives_; ++k) {
      edges_.push_back(-huge);
      for (const std::size_t i : order_by(inside.size(), [&](std::size_t each) { return front[inside[each]][k]; }))
        edges_.push_back(front[inside[i]][k]);
      edges_.push_back(reference[k]);
    }
    std::vector<std::size_t> sides;
    slice(front, inside, sides);
  }

  // For each objective, the mean and the deviation of a normal loss.
  double log_expected(const Values& means, const Values& deviations) const {
    std::vector<double> reach(edges_.size());  // how far below each edge the loss is expected to lie
    for (std::size_t k = 0; k < objectives_; ++k) {
      for (std::size_t e = k * count_ + 1; e < (k + 1) * count_; ++e) {
        const double z = (edges_[e] - means[k]) / deviations[k];
        reach[e] = deviations[k] * (z > 8 ? z : z > -8 ? unit_improvement(z) : 5e-15 / (z * z));
      }
    }
    double gain = 0;
    for (std::size_t side = 0; side < boxes_.size();) {
      double volume = 1;
      for (std::size_t k = 0; k < objectives_; ++k, side += 2) volume *= reach[boxes_[side + 1]] - reach[boxes_[side]];
      gain += volume;
    }
    return std::log(std::max(gain, 1e-300));
  }

 private:
  std::size_t edge_at(std::size_t k, double loss) const {
    const double* first = &edges_[k * count_];
    return to_size(std::lower_bound(first, first + count_, loss) - edges_.data());
  }

  // `members` are the points that are no worse than the slab `sides` in the objectives that it has fixed.
  [[gnu::noinline]] void slice(const std::vector<Values>& front, const std::vector<std::size_t>& members,
                               std::vector<std::size_t>& sides) {
    const std::size_t k = sides.size() / 2;
    if (k == objectives_) {
      for (const std::size_t edge : sides) boxes_.push_back(edge);
      return;
    }
    const auto order = permuted(members, order_by(members.size(), [&](std::size_t i) { return front[members[i]][k]; }));
    std::vector<std::size_t> below;
    for (std::size_t slab = 0, from = k * count_; slab <= (k + 1 == objectives_ ? 0 : order.size()); ++slab) {
      if (slab > 0) below.push_back(order[slab - 1]);
      const std::size_t to = slab < order.size() ? edge_at(k, front[order[slab]][k]) : (k + 1) * count_ - 1;
      if (to == from) continue;
      sides.push_back(from);
      sides.push_back(from = to);
      slice(front, below, sides);
      sides.pop_back();
      sides.pop_back();
    }
  }

  std::size_t objectives_;
  std::size_t count_ = 0;           // of each objective's edges
  std::vector<double> edges_;       // objective after objective, ascending
  std::vector<std::size_t> boxes_;  // from one edge to another in each objective, box after box
};

}  // namespace hone::detail
