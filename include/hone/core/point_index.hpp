// A hash table from points to trials.
#pragma once

#include <algorithm>
#include <cstddef>
#include <vector>

#include <hone/core/record.hpp>
#include <hone/schema/point.hpp>

namespace hone::detail {

// Finds the first trial at a point. Open addressing costs one cache miss a look-up, where a node table costs three.
class PointIndex {
 public:
  const Record* find(const Point& point) const {
    return slots_.empty() ? nullptr : slots_[place(PointHash{}(point), point)].trial;
  }

  // The trial must stay where it is. Returns the first at its point.
  const Record& insert(const Record& trial) {
    if (2 * size_ >= slots_.size()) {
      std::vector<Slot> full(std::max<std::size_t>(64, 2 * slots_.size()));
      full.swap(slots_);
      for (const Slot& slot : full) {
        if (slot.trial != nullptr) slots_[place(slot.hash, slot.trial->point)] = slot;
      }
    }
    const std::size_t hash = PointHash{}(trial.point);
    Slot& slot = slots_[place(hash, trial.point)];
    if (slot.trial == nullptr) {
      slot = {hash, &trial};
      ++size_;
    }
    return *slot.trial;
  }

 private:
  struct Slot {
    std::size_t hash = 0;
    const Record* trial = nullptr;
  };

  std::size_t place(std::size_t hash, const Point& point) const {
    const std::size_t mask = slots_.size() - 1;
    std::size_t at = hash & mask;
    while (slots_[at].trial != nullptr && (slots_[at].hash != hash || slots_[at].trial->point != point))
      at = (at + 1) & mask;
    return at;
  }

  std::vector<Slot> slots_;
  std::size_t size_ = 0;
};

}  // namespace hone::detail
