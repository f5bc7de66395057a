#pragma once

#include <algorithm>
#include <cmath>
#include <cstddef>
#include <numeric>
#include <span>
#include <utility>
#include <vector>

#include <hone/core/pareto.hpp>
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

  HypervolumeGain(std::vector<Values> front, const Values& reference) : edges_(reference.size()) {
    std::erase_if(front, [&](const Values& point) { return !covers(point, reference); });
    for (std::size_t k = 0; k < edges_.size(); ++k) {
      edges_[k] = {-huge, reference[k]};
      for (const Values& point : front) edges_[k].push_back(point[k]);
      std::ranges::sort(edges_[k]);
    }
    std::vector<Side> sides;
    slice(front, sides);
  }

  // For each objective, the mean and the deviation of a normal loss.
  double log_expected(const Values& means, const Values& deviations) const {
    const std::size_t count = edges_.front().size();
    std::vector<double> reach(edges_.size() * count);  // how far below each edge the loss is expected to lie
    for (std::size_t k = 0; k < edges_.size(); ++k) {
      for (std::size_t e = 1; e < count; ++e) {
        const double z = (edges_[k][e] - means[k]) / deviations[k];
        reach[k * count + e] = deviations[k] * (z > 8 ? z : z > -8 ? unit_improvement(z) : 5e-15 / (z * z));
      }
    }
    double gain = 0;
    for (auto side = boxes_.begin(); side != boxes_.end();) {
      double volume = 1;
      for (std::size_t k = 0; k < edges_.size(); ++k, ++side)
        volume *= reach[k * count + side->second] - reach[k * count + side->first];
      gain += volume;
    }
    return std::log(std::max(gain, 1e-300));
  }

 private:
  using Side = std::pair<std::size_t, std::size_t>;  // from one edge to another

  std::size_t edge_at(std::size_t k, double loss) const {
    return to_size(std::ranges::lower_bound(edges_[k], loss) - edges_[k].begin());
  }

  // `front` holds the points that are no worse than the slab `sides` in the objectives that it has fixed.
  void slice(std::vector<Values> front, std::vector<Side>& sides) {
    const std::size_t k = sides.size();
    if (k == edges_.size()) {
      boxes_.insert(boxes_.end(), sides.begin(), sides.end());
      return;
    }
    std::ranges::sort(front, {}, [k](const Values& point) { return point[k]; });
    const std::size_t slabs = k + 1 == edges_.size() ? 1 : front.size() + 1;
    for (std::size_t slab = 0, from = 0; slab < slabs; ++slab) {
      const std::size_t to = slab < front.size() ? edge_at(k, front[slab][k]) : edges_[k].size() - 1;
      if (to == from) continue;
      sides.emplace_back(std::exchange(from, to), to);
      slice({front.begin(), front.begin() + to_index(slab)}, sides);
      sides.pop_back();
    }
  }

  std::vector<std::vector<double>> edges_;  // by objective, ascending
  std::vector<Side> boxes_;                 // a side for each objective, box after box
};

}  // namespace hone::detail
