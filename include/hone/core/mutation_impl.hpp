#pragma once

#include <cstdint>

#include <hone/core/mutation.hpp>
#include <hone/support/config.hpp>

namespace hone {

namespace detail {

HONE_INLINE std::vector<std::size_t> movable_dimensions(const Schema& schema, const Point& point) {
  std::vector<std::size_t> movable;
  movable.reserve(schema.size());
  for (std::size_t d = 0; d < schema.size(); ++d) {
    if (schema.active(point, d) && !schema[d].constant()) movable.push_back(d);
  }
  return movable;
}

HONE_INLINE Coordinate nudge(const Dimension& dimension, Coordinate from, double width, Rng& rng) {
  if (dimension.constant()) return from;
  if (dimension.categorical()) {
    const auto [low, high] = dimension.cell(from);
    const double unit = rng.uniform() * (1 - (high - low));  // the prior, with the present option cut out
    return dimension.from_unit(unit < low ? unit : unit + (high - low));
  }
  const double step = width * rng.normal();
  const Coordinate to = dimension.from_unit(reflect_unit(dimension.to_unit(from) + step));
  if (!dimension.discrete() || to != from) return to;
  const bool up = from.level() == 0 || (step > 0 && from.level() < dimension.last_level());
  return Coordinate::at_level(up ? from.level() + 1 : from.level() - 1);
}

HONE_INLINE Point with_coordinate(const Schema& schema, Point point, std::size_t d, Coordinate to, Rng& rng) {
  point[d] = to;
  if (schema[d].discrete()) schema.complete(point, rng);
  return point;
}

}  // namespace detail

HONE_INLINE Point mutate(const Schema& schema, Point point, double width, Rng& rng, double extra) {
  const std::vector<std::size_t> movable = detail::movable_dimensions(schema, point);
  if (movable.empty()) return point;
  const std::size_t certain = movable[rng.below(movable.size())];
  for (const std::size_t d : movable) {
    if (d == certain || (extra > 0 && rng.chance(extra / detail::to_double(movable.size() - 1)))) {
      point[d] = detail::nudge(schema[d], point[d], width, rng);
    }
  }
  schema.complete(point, rng);
  return point;
}

HONE_INLINE Point crossover(const Schema& schema, const Point& mother, const Point& father, Rng& rng) {
  return schema.build([&](std::size_t d) {
    const bool from_mother = schema.active(mother, d) && (!schema.active(father, d) || rng.chance(0.5));
    return from_mother ? mother[d] : father[d];
  });
}

HONE_INLINE std::vector<Point> neighbours(const Schema& schema, const Point& point, double width, std::size_t each,
                                          Rng& rng) {
  std::vector<Point> found;
  for (const std::size_t d : detail::movable_dimensions(schema, point)) {
    const Dimension& dimension = schema[d];
    const bool few = dimension.discrete() && dimension.last_level() <= each;
    for (std::uint64_t i = 0; i < (few ? dimension.last_level() : each); ++i) {
      const Coordinate to =
          few ? Coordinate::at_level(i < point[d].level() ? i : i + 1) : detail::nudge(dimension, point[d], width, rng);
      found.push_back(detail::with_coordinate(schema, point, d, to, rng));
    }
  }
  return found;
}

}  // namespace hone
