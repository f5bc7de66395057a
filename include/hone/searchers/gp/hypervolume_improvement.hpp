// Expected hypervolume improvement, which is expected improvement for several objectives.
#pragma once

#include <algorithm>
#include <cmath>
#include <cstddef>
#include <vector>

#include <hone/core/pareto.hpp>
#include <hone/support/order.hpp>
#include <hone/surrogates/normal_tail.hpp>

namespace hone::detail {

// The volume that a point is expected to add to what a front dominates. What the front does not dominate is cut into
// boxes. The objectives are independent, so the expected volume gained in a box is a product over them.
class HypervolumeImprovement {
 public:
  // There are about size^(objectives - 1) boxes, so a larger front than this should be thinned.
  static std::size_t largest_front(std::size_t objectives) {
    constexpr double most_boxes = 2000;
    return to_size(std::max(2.0, std::pow(most_boxes, 1 / to_double(std::max<std::size_t>(objectives, 2) - 1))));
  }

  HypervolumeImprovement(const std::vector<Values>& front, const Values& reference) : objectives_(reference.size()) {
    std::vector<std::size_t> inside;
    for (std::size_t i = 0; i < front.size(); ++i) {
      if (weakly_dominates(front[i], reference)) inside.push_back(i);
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
    std::vector<double> improvements(edges_.size());  // the expected improvement over each edge
    for (std::size_t k = 0; k < objectives_; ++k) {
      for (std::size_t e = k * count_ + 1; e < (k + 1) * count_; ++e) {
        const double z = (edges_[e] - means[k]) / deviations[k];
        improvements[e] = deviations[k] * quick_unit_improvement(z);
      }
    }
    double gain = 0;
    for (std::size_t side = 0; side < boxes_.size();) {
      double volume = 1;
      for (std::size_t k = 0; k < objectives_; ++k, side += 2)
        volume *= improvements[boxes_[side + 1]] - improvements[boxes_[side]];
      gain += volume;
    }
    return std::log(std::max(gain, 1e-300));
  }

 private:
  // In the far left tail it only keeps the order, with a curve that joins the true one and does not underflow.
  static double quick_unit_improvement(double z) {
    return z > far_tail ? z : z > -far_tail ? unit_improvement(z) : 5e-15 / (z * z);
  }

  std::size_t edge_at(std::size_t k, double loss) const {
    const double* first = &edges_[k * count_];
    return to_size(std::lower_bound(first, first + count_, loss) - edges_.data());
  }

  // Cuts a slab into boxes. `sides` holds its two edges in each of the first few objectives, and `members` the
  // points of the front that are no worse than the slab in those.
  void slice(const std::vector<Values>& front, const std::vector<std::size_t>& members,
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
