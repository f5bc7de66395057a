#pragma once

#include <algorithm>
#include <cmath>

#include <hone/schema/lattice.hpp>
#include <hone/schema/range.hpp>
#include <hone/support/config.hpp>

namespace hone::detail {

HONE_INLINE Lattice::Lattice(const Schema& schema, std::uint64_t resolution)
    : schema_(&schema), resolution_(resolution), ticks_(schema.size()), point_(schema.size()) {
  rewind_from(0);
}

HONE_INLINE bool Lattice::advance() {
  for (std::size_t d = schema_->size(); d-- > 0;) {
    const Dimension& dimension = (*schema_)[d];
    if (!schema_->active(point_, d) || ticks_[d] == (dimension.discrete() ? dimension.last_level() : resolution_ - 1)) {
      continue;
    }
    point_[d] = coordinate(dimension, ++ticks_[d]);
    rewind_from(d + 1);
    return true;
  }
  rewind_from(0);
  return false;
}

HONE_INLINE void Lattice::rewind_from(std::size_t first) {
  for (std::size_t d = first; d < schema_->size(); ++d) {
    ticks_[d] = 0;
    point_[d] = schema_->active(point_, d) ? coordinate((*schema_)[d], 0) : Coordinate();
  }
}

HONE_INLINE Coordinate Lattice::coordinate(const Dimension& dimension, std::uint64_t tick) const {
  if (dimension.discrete()) return Coordinate::at_level(tick);
  const auto& range = std::get<RealRange>(dimension.range());
  const double place = to_double(tick);
  const double count = to_double(resolution_);
  const double x =
      dimension.from_unit(range.normal || resolution_ == 1 ? (place + 0.5) / count : place / (count - 1)).real();
  if (x == range.low || x == range.high) return Coordinate::at_real(x);
  return dimension.nearest(nearest_decimal(x, range.log ? x : std::max(std::abs(range.low), std::abs(range.high))));
}

}  // namespace hone::detail
