// Whether a best value lies at an end of its range, and whether that end could move.
#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <limits>
#include <optional>
#include <string>
#include <utility>
#include <variant>
#include <vector>

#include <hone/core/problem.hpp>
#include <hone/schema/brief.hpp>

namespace hone::detail {

// The lowest and the highest value of a range that has them. Options count if all are numbers.
inline std::optional<std::pair<Coordinate, Coordinate>> ends_of(const Dimension& dimension) {
  if (const auto* categories = std::get_if<Categories>(&dimension.range())) {
    std::vector<double> numbers;
    for (const Value& label : categories->labels) {
      if (categories->unlabelled || !label.as<double>() || !is_finite(*label.as<double>())) return std::nullopt;
      numbers.push_back(*label.as<double>());
    }
    const auto [lowest, highest] = std::ranges::minmax_element(numbers);
    return std::pair(Coordinate::at_level(to_size(lowest - numbers.begin())),
                     Coordinate::at_level(to_size(highest - numbers.begin())));
  }
  if (const auto* range = std::get_if<RealRange>(&dimension.range()); range != nullptr && range->normal)
    return std::nullopt;
  if (dimension.discrete()) return std::pair(Coordinate::at_level(0), Coordinate::at_level(dimension.last_level()));
  return std::pair(dimension.from_unit(0), dimension.from_unit(1));
}

// Whether an end is most likely where the quantity itself ends: a length at 0, a count at 1, a share at 1, or an
// integer at the limit of its type.
inline bool is_natural_limit(const Dimension& dimension, const Value& low, const Value& high, bool upper) {
  const Value& end = upper ? high : low;
  if (end == Value(0) || end == Value(std::numeric_limits<std::int64_t>::min()) ||
      end == Value(std::numeric_limits<std::int64_t>::max()) || end == Value(std::numeric_limits<std::uint64_t>::max()))
    return true;
  if (end != Value(1)) return false;
  return upper ? low.as<double>().value_or(-1) >= 0 && !dimension.log() : end.kind() != Value::Kind::real;
}

// For a value at an end of its range or within 1% of it. It advises a wider range only where there can be one.
inline std::optional<std::string> edge_remark(const Problem& problem, Point point, std::size_t d) {
  const Dimension& dimension = problem.schema[d];
  const auto ends = ends_of(dimension);
  if (!ends || dimension.levels() < 3 || !problem.schema.active(point, d)) return std::nullopt;
  const Coordinate at = point[d];
  const auto [from, to] =
      dimension.discrete() ? dimension.cell(at) : std::pair(dimension.to_unit(at), dimension.to_unit(at));
  const bool at_end = at == ends->first || at == ends->second;
  if (!at_end && (dimension.categorical() || (to > 0.01 && from < 0.99))) return std::nullopt;

  const bool upper = at_end ? at == ends->second : from >= 0.99;
  const Value low = dimension.value(ends->first);
  const Value high = dimension.value(ends->second);
  point[d] = upper ? ends->second : ends->first;
  Rng rng;
  problem.schema.complete(point, rng);
  const bool fixed = is_natural_limit(dimension, low, high, upper) || !problem.allows(point);
  return fmt::format("{}={} is {} the {} end of its range, {} to {}{}", one_line(dimension.path),
                     brief(dimension.value(at)), at_end ? "at" : "near", upper ? "upper" : "lower", brief(low),
                     brief(high), fixed ? "" : "; a wider one may do better");
}

}  // namespace hone::detail
