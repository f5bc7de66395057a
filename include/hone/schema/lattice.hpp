// Enumerating the points of a space, as a grid search does.
#pragma once

#include <cstddef>
#include <cstdint>
#include <vector>

#include <hone/schema/point.hpp>
#include <hone/schema/schema.hpp>
#include <hone/support/config.hpp>

namespace hone::detail {

// Walks through a schema's points without storing them, the last dimension turning fastest.
// A continuous range contributes `resolution` values, evenly spaced on its own scale.
class Lattice {
 public:
  Lattice(const Schema& schema, std::uint64_t resolution);

  const Point& point() const { return point_; }

  // False, and back at the first point, after the last.
  bool advance();

  // A space can be so large, and so constrained, that a walk to its next allowed point would never end.
  static constexpr std::uint64_t longest_gap = 50'000'000;

 private:
  void rewind_from(std::size_t first);

  // A uniform range includes both ends. A normal one has none, and gives the middles of equally likely slices.
  Coordinate coordinate(const Dimension& dimension, std::uint64_t tick) const;

  const Schema* schema_;
  std::uint64_t resolution_;
  std::vector<std::uint64_t> ticks_;
  Point point_;
};

}  // namespace hone::detail

#ifndef HONE_COMPILED
#include <hone/schema/lattice_impl.hpp>
#endif
