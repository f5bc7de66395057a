// Keeps the k nearest of the candidates that a search offers.
#pragma once

#include <algorithm>
#include <cstddef>
#include <span>
#include <utility>
#include <vector>

#include <hone/support/eigen.hpp>
#include <hone/support/numeric.hpp>

namespace hone::detail {

struct Neighbor {
  double squared_distance;
  Eigen::Index row;

  bool operator<(const Neighbor& other) const {
    return squared_distance == other.squared_distance ? row < other.row : squared_distance < other.squared_distance;
  }
};

// Quicksort, or with `wanted` quickselect, on a branchless Lomuto partition. std::sort and std::nth_element branch on
// each comparison, and half of those branches are mispredicted.
inline void order_neighbors(Neighbor* first, Neighbor* last, const Neighbor* wanted, int depth_left = 64) {
  while (last - first > 1) {
    if (--depth_left == 0) return std::sort(first, last);
    std::swap(first[(last - first) / 2], last[-1]);
    const Neighbor pivot = last[-1];
    Neighbor* middle = first;
    for (Neighbor* next = first; next != last - 1; ++next) {
      const bool nearer = *next < pivot;
      std::swap(next->squared_distance, middle->squared_distance);  // by field, to avoid store-forwarding stalls
      std::swap(next->row, middle->row);
      middle += nearer;
    }
    std::swap(*middle, last[-1]);
    if (wanted == nullptr) order_neighbors(first, middle, nullptr, depth_left);
    if (wanted == middle) return;
    if (wanted != nullptr && wanted < middle) {
      last = middle;
    } else {
      first = middle + 1;
    }
  }
}

// The nearest `count` of the candidates offered so far.
class NearestSoFar {
 public:
  explicit NearestSoFar(std::size_t count) : count_(count) {}

  void clear() {
    kept_.clear();
    bound_ = {huge, 0};
  }

  // The squared distance beyond which no candidate is kept.
  double reach() const { return bound_.squared_distance; }

  void offer(const Neighbor& candidate) {
    if (kept_.size() >= count_ && !(candidate < bound_)) return;
    kept_.push_back(candidate);
    // Trimming in batches costs constant time a candidate, where a heap costs a logarithm.
    if (kept_.size() == count_ || kept_.size() > count_ + count_ / 2) trim();
  }

  std::span<const Neighbor> nearest_first() {
    trim();
    order_neighbors(kept_.data(), kept_.data() + count_, nullptr);
    return kept_;
  }

 private:
  void trim() {
    order_neighbors(kept_.data(), kept_.data() + kept_.size(), &kept_[count_ - 1]);
    kept_.resize(count_);
    bound_ = kept_.back();
  }

  std::size_t count_;
  std::vector<Neighbor> kept_;
  Neighbor bound_{huge, 0};
};

}  // namespace hone::detail
