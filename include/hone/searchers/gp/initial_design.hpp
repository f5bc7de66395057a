// The points that a search tries before it has a model.
#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <numeric>
#include <span>
#include <vector>

#include <hone/core/problem.hpp>
#include <hone/schema/point.hpp>
#include <hone/searchers/gp/tuning.hpp>
#include <hone/support/random.hpp>

namespace hone::detail {

// The centre, then a Latin hypercube around it, which widens with their number.
// Options take turns, so that as many as possible get one.
inline std::vector<Point> initial_design(const Problem& problem, std::size_t count, const GpTuning& tuning) {
  const Schema& schema = problem.schema;
  std::vector<Point> points;
  while (points.size() < count) points.emplace_back(schema.size());
  const double spread = std::min(1.0, tuning.design_width + tuning.design_growth * to_double(count));
  std::vector<std::size_t> slices(count);
  for (std::size_t d = 0; d < schema.size() && count > 0; ++d) {
    const Dimension& dimension = schema[d];
    Rng rng(mix(problem.seed, d), ~std::uint64_t{0});
    std::iota(slices.begin(), slices.end(), std::size_t{0});
    rng.shuffle(std::span(slices).subspan(1));
    std::uint64_t option = dimension.sample(rng).level();
    for (std::size_t i = 0; i < count; ++i) {
      if (!schema.active(points[i], d)) continue;
      if (dimension.categorical()) {
        points[i][d] = Coordinate::at_level(option++ % (dimension.last_level() + 1));
      } else {
        // Between two middle levels, the centre may fall either way.
        const double offset = i == 0 ? 1e-9 * rng.uniform(-1, 1) * (dimension.discrete() ? 1 : 0)
                                     : spread * ((to_double(slices[i]) - rng.uniform()) / to_double(count - 1) - 0.5);
        points[i][d] = dimension.from_unit(0.5 + offset);
      }
    }
  }
  return points;
}

}  // namespace hone::detail
