// Ways from a point to others like it. Each gives a valid point, which the history may still not admit.
#pragma once

#include <cmath>
#include <cstddef>
#include <cstdint>
#include <vector>

#include <hone/schema/dimension.hpp>
#include <hone/schema/point.hpp>
#include <hone/schema/schema.hpp>
#include <hone/support/random.hpp>

namespace hone {

// The active dimensions that have more than one value.
inline std::vector<std::size_t> movable_dimensions(const Schema& schema, const Point& point) {
  std::vector<std::size_t> movable;
  movable.reserve(schema.size());
  for (std::size_t d = 0; d < schema.size(); ++d) {
    if (schema.active(point, d) && !schema[d].constant()) movable.push_back(d);
  }
  return movable;
}

// Folds a position that is just outside the unit interval back into it.
inline double reflect_unit(double unit) { return 1 - std::abs(1 - std::abs(unit)); }

// Another option, or a number about `width` away in the unit interval. A discrete number moves at least one level.
inline Coordinate nudge(const Dimension& dimension, Coordinate from, double width, Rng& rng) {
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

// The point with one coordinate replaced. Parameters that this activates are drawn from their priors.
inline Point with_coordinate(const Schema& schema, Point point, std::size_t d, Coordinate to, Rng& rng) {
  point[d] = to;
  if (schema[d].discrete()) schema.complete(point, rng);
  return point;
}

// Nudges one parameter, and on average `extra` more.
inline Point mutate(const Schema& schema, Point point, double width, Rng& rng, double extra = 0) {
  const std::vector<std::size_t> movable = movable_dimensions(schema, point);
  if (movable.empty()) return point;
  const std::size_t certain = movable[rng.below(movable.size())];
  for (const std::size_t d : movable) {
    if (d == certain || (extra > 0 && rng.chance(extra / detail::to_double(movable.size() - 1)))) {
      point[d] = nudge(schema[d], point[d], width, rng);
    }
  }
  schema.complete(point, rng);
  return point;
}

// Each parameter from one parent or the other. A branch that only one of them has comes whole, with its parameters.
inline Point crossover(const Schema& schema, const Point& mother, const Point& father, Rng& rng) {
  return schema.build([&](std::size_t d) {
    const bool from_mother = schema.active(mother, d) && (!schema.active(father, d) || rng.chance(0.5));
    return from_mother ? mother[d] : father[d];
  });
}

// Points that differ in one parameter: up to `each` for a parameter, which is every other value if it has so few.
inline std::vector<Point> neighbours(const Schema& schema, const Point& point, double width, std::size_t each,
                                     Rng& rng) {
  std::vector<Point> found;
  for (const std::size_t d : movable_dimensions(schema, point)) {
    const Dimension& dimension = schema[d];
    const bool few = dimension.discrete() && dimension.last_level() <= each;
    for (std::uint64_t i = 0; i < (few ? dimension.last_level() : each); ++i) {
      const Coordinate to =
          few ? Coordinate::at_level(i < point[d].level() ? i : i + 1) : nudge(dimension, point[d], width, rng);
      found.push_back(with_coordinate(schema, point, d, to, rng));
    }
  }
  return found;
}

}  // namespace hone
