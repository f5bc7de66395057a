#pragma once

#include <algorithm>
#include <cstddef>
#include <utility>
#include <vector>

#include <hone/core/point.hpp>

namespace hone::detail {

// A set of points that live elsewhere. Open addressing costs one cache miss a look-up, where a node table costs three.
class PointIndex {
 public:
  bool contains(const Point& point) const {
    return !slots_.empty() && slots_[place(PointHash{}(point), point)].point != nullptr;
  }

  // The point must stay where it is.
  void insert(const Point& point) {
    if (2 * ++size_ > slots_.size()) {
      for (const Slot& slot : std::exchange(slots_, std::vector<Slot>(std::max<std::size_t>(64, 2 * slots_.size())))) {
        if (slot.point != nullptr) slots_[place(slot.hash, *slot.point)] = slot;
      }
    }
    const std::size_t hash = PointHash{}(point);
    slots_[place(hash, point)] = {hash, &point};
  }

 private:
  struct Slot {
    std::size_t hash = 0;
    const Point* point = nullptr;
  };

  std::size_t place(std::size_t hash, const Point& point) const {
    const std::size_t mask = slots_.size() - 1;
    std::size_t at = hash & mask;
    while (slots_[at].point != nullptr && (slots_[at].hash != hash || *slots_[at].point != point)) at = (at + 1) & mask;
    return at;
  }

  std::vector<Slot> slots_;
  std::size_t size_ = 0;
};

}  // namespace hone::detail
