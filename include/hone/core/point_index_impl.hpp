#pragma once

#include <algorithm>

#include <hone/core/point_index.hpp>
#include <hone/support/config.hpp>

namespace hone::detail {

HONE_INLINE const Record* PointIndex::find(const Point& point) const {
  return slots_.empty() ? nullptr : slots_[place(PointHash{}(point), point)].trial;
}

HONE_INLINE const Record& PointIndex::insert(const Record& trial) {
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

HONE_INLINE std::size_t PointIndex::place(std::size_t hash, const Point& point) const {
  const std::size_t mask = slots_.size() - 1;
  std::size_t at = hash & mask;
  while (slots_[at].trial != nullptr && (slots_[at].hash != hash || slots_[at].trial->point != point))
    at = (at + 1) & mask;
  return at;
}

}  // namespace hone::detail
