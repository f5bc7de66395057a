#pragma once

#include <cstddef>
#include <cstdint>

#include <hone/space/index_vector.hpp>
#include <hone/support/config.hpp>
#include <hone/support/error.hpp>

namespace hone::detail {

HONE_INLINE IndexVector to_indices(const Schema& schema, const Point& point) {
  IndexVector indices;
  for (std::size_t d = 0; d < schema.size(); ++d) {
    if (schema.active(point, d))
      indices.push_back(schema[d].categorical() ? point[d].level() : schema[d].value(point[d]));
  }
  return indices;
}

HONE_INLINE Point from_indices(const Schema& schema, const IndexVector& indices) {
  std::size_t used = 0;
  Point point = schema.build([&](std::size_t d) {
    require(used < indices.size(), "the index vector ends before parameter '{}'", schema[d].path);
    const Value& entry = indices[used++];
    if (!schema[d].categorical()) return schema.locate(d, entry);
    const auto level = entry.template as<std::uint64_t>();
    require(level && *level <= schema[d].last_level(), "parameter '{}' has index {}, but its options go from 0 to {}",
            schema[d].path, entry.quoted(), schema[d].last_level());
    return Coordinate::at_level(*level);
  });
  require(used == indices.size(), "the index vector has {} entries, but only {} parameters are active", indices.size(),
          used);
  return point;
}

}  // namespace hone::detail
