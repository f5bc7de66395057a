// Enumerating the points of a space, as a grid search does.
#pragma once

#include <algorithm>
#include <cmath>
#include <cstddef>
#include <cstdint>
#include <variant>
#include <vector>

#include <hone/schema/point.hpp>
#include <hone/schema/range.hpp>
#include <hone/schema/schema.hpp>

namespace hone {

// Walks through a schema's points without storing them, the last dimension turning fastest.
// A continuous range contributes `resolution` values, evenly spaced on its own scale.
class Lattice {
 public:
  Lattice(const Schema& schema, std::uint64_t resolution)
      : schema_(&schema), resolution_(resolution), ticks_(schema.size()), point_(schema.size()) {
    rewind_from(0);
  }

  const Point& point() const { return point_; }

  // False, and back at the first point, after the last.
  bool advance() {
    for (std::size_t d = schema_->size(); d-- > 0;) {
      const Dimension& dimension = (*schema_)[d];
      if (!schema_->active(point_, d) ||
          ticks_[d] == (dimension.discrete() ? dimension.last_level() : resolution_ - 1)) {
        continue;
      }
      point_[d] = coordinate(dimension, ++ticks_[d]);
      rewind_from(d + 1);
      return true;
    }
    rewind_from(0);
    return false;
  }

  // A space can be so large, and so constrained, that a walk to its next allowed point would never end.
  static constexpr std::uint64_t longest_gap = 50'000'000;

 private:
  void rewind_from(std::size_t first) {
    for (std::size_t d = first; d < schema_->size(); ++d) {
      ticks_[d] = 0;
      point_[d] = schema_->active(point_, d) ? coordinate((*schema_)[d], 0) : Coordinate();
    }
  }

  // A uniform range includes both ends. A normal one has none, and gives the middles of equally likely slices.
  Coordinate coordinate(const Dimension& dimension, std::uint64_t tick) const {
    if (dimension.discrete()) return Coordinate::at_level(tick);
    const auto& range = std::get<RealRange>(dimension.range());
    const double place = detail::to_double(tick);
    const double count = detail::to_double(resolution_);
    const double x =
        dimension.from_unit(range.bell || resolution_ == 1 ? (place + 0.5) / count : place / (count - 1)).real();
    if (x == range.low || x == range.high) return Coordinate::at_real(x);
    return dimension.nearest(
        detail::nearest_decimal(x, range.log ? x : std::max(std::abs(range.low), std::abs(range.high))));
  }

  const Schema* schema_;
  std::uint64_t resolution_;
  std::vector<std::uint64_t> ticks_;
  Point point_;
};

}  // namespace hone
