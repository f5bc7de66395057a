// A hash table from points to trials.
#pragma once

#include <cstddef>
#include <vector>

#include <hone/core/record.hpp>
#include <hone/schema/point.hpp>
#include <hone/support/config.hpp>

namespace hone::detail {

// Finds the first trial at a point. Open addressing costs one cache miss a look-up, where a node table costs three.
class PointIndex {
 public:
  const Record* find(const Point& point) const;

  // The trial must stay where it is. Returns the first at its point.
  const Record& insert(const Record& trial);

 private:
  struct Slot {
    std::size_t hash = 0;
    const Record* trial = nullptr;
  };

  std::size_t place(std::size_t hash, const Point& point) const;

  std::vector<Slot> slots_;
  std::size_t size_ = 0;
};

}  // namespace hone::detail

#ifndef HONE_COMPILED
#include <hone/core/point_index_impl.hpp>
#endif
