// Ways from a point to others like it. Each gives a valid point, which the history may still not admit.
#pragma once

#include <cmath>
#include <cstddef>
#include <vector>

#include <hone/schema/dimension.hpp>
#include <hone/schema/point.hpp>
#include <hone/schema/schema.hpp>
#include <hone/support/config.hpp>
#include <hone/support/random.hpp>

namespace hone {

namespace detail {

// The active dimensions that have more than one value.
std::vector<std::size_t> movable_dimensions(const Schema& schema, const Point& point);

// Folds a position that is just outside the unit interval back into it.
inline double reflect_unit(double unit) { return 1 - std::abs(1 - std::abs(unit)); }

// Another option, or a number about `width` away in the unit interval. A discrete number moves at least one level.
Coordinate nudge(const Dimension& dimension, Coordinate from, double width, Rng& rng);

// The point with one coordinate replaced. Parameters that this activates are drawn from their priors.
Point with_coordinate(const Schema& schema, Point point, std::size_t d, Coordinate to, Rng& rng);

}  // namespace detail

// Nudges one parameter, and on average `extra` more.
Point mutate(const Schema& schema, Point point, double width, Rng& rng, double extra = 0);

// Each parameter from one parent or the other. A branch that only one of them has comes whole, with its parameters.
Point crossover(const Schema& schema, const Point& mother, const Point& father, Rng& rng);

// Points that differ in one parameter: up to `each` for a parameter, which is every other value if it has so few.
std::vector<Point> neighbours(const Schema& schema, const Point& point, double width, std::size_t each, Rng& rng);

}  // namespace hone

#ifndef HONE_COMPILED
#include <hone/core/mutation_impl.hpp>
#endif
