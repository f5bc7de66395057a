#pragma once

#include <algorithm>

#include <hone/schema/schema.hpp>
#include <hone/support/config.hpp>
#include <hone/support/error.hpp>

namespace hone {

HONE_INLINE void Schema::add(Dimension dimension) {
  if (const auto& condition = dimension.condition) {
    detail::require(condition->parent < size() && dimensions_[condition->parent].discrete(),
                    "parameter '{}' must depend on an earlier parameter that is discrete", dimension.path);
    for (const std::uint64_t level : condition->levels) {
      detail::require(level <= dimensions_[condition->parent].last_level() && level != Coordinate().level(),
                      "parameter '{}' depends on a value that its parent cannot have", dimension.path);
    }
  }
  detail::require(!find(dimension.path), "two parameters are named '{}'", dimension.path);
  by_path_.insert(place_of(dimension.path), size());
  dimensions_.push_back(std::move(dimension));
}

HONE_INLINE std::optional<std::size_t> Schema::find(std::string_view path) const {
  const auto place = place_of(path);
  return place == by_path_.end() || dimensions_[*place].path != path ? std::nullopt : std::optional(*place);
}

HONE_INLINE std::size_t Schema::index_of(std::string_view path) const {
  if (const auto found = find(path)) return *found;
  std::string known;
  for (const Dimension& dimension : dimensions_) detail::append_item(known, fmt::format("'{}'", dimension.path));
  detail::fail("there is no parameter '{}'; the space has {}", path, known.empty() ? "none" : std::string_view(known));
}

HONE_INLINE Point Schema::sample(Rng& rng) const {
  return build([&](std::size_t d) { return dimensions_[d].sample(rng); });
}

HONE_INLINE void Schema::complete(Point& point, Rng& rng) const {
  for (std::size_t d = 0; d < size(); ++d) {
    if (!active(point, d)) {
      point[d] = {};
    } else if (!dimensions_[d].holds(point[d])) {
      point[d] = dimensions_[d].sample(rng);
    }
  }
}

HONE_INLINE bool Schema::contains(const Point& point) const {
  if (point.size() != size()) return false;
  for (std::size_t d = 0; d < size(); ++d) {
    if (!(active(point, d) ? dimensions_[d].holds(point[d]) : point[d] == Coordinate())) return false;
  }
  return true;
}

HONE_INLINE std::uint64_t Schema::count(std::uint64_t resolution) const {
  std::vector<std::uint64_t> points(size());  // of a dimension and all that depend on it
  std::uint64_t total = 1;
  for (std::size_t d = size(); d-- > 0;) {
    const Dimension& dimension = dimensions_[d];
    points[d] =
        saturating_sum(points[d], dimension.discrete() ? saturating_sum(dimension.last_level(), 1) : resolution);
    if (!dimension.condition) {
      total = saturating_product(total, points[d]);
      continue;
    }
    // Each parent level that activates this dimension multiplies its count with those of the later dimensions that
    // the same level activates. One combination was counted already.
    const std::size_t parent = dimension.condition->parent;
    for (const std::uint64_t level : dimension.condition->levels) {
      std::uint64_t added = points[d] - 1;
      for (std::size_t later = d + 1; later < size() && added > 0; ++later) {
        const std::optional<Condition>& other = dimensions_[later].condition;
        if (other && other->parent == parent && other->holds_at(level))
          added = saturating_product(added, points[later]);
      }
      points[parent] = saturating_sum(points[parent], added);
    }
  }
  return total;
}

HONE_INLINE NamedValues Schema::values(const Point& point) const {
  NamedValues named;
  for (std::size_t d = 0; d < size(); ++d) {
    if (active(point, d)) named.emplace_back(std::string(dimensions_[d].path), dimensions_[d].value(point[d]));
  }
  return named;
}

HONE_INLINE std::string Schema::describe(const Point& point) const {
  std::string text;
  for (std::size_t d = 0; d < size(); ++d) {
    if (active(point, d))
      detail::append_item(text, fmt::format("{}={}", dimensions_[d].path, dimensions_[d].value(point[d]).text()));
  }
  return text;
}

HONE_INLINE Coordinate Schema::locate(std::size_t d, const Value& value) const {
  if (const auto found = dimensions_[d].find(value)) return *found;
  throw Error(dimensions_[d].misfit(value.quoted()));
}

HONE_INLINE Point Schema::locate(const NamedValues& named) const {
  Point point(size());
  detail::SmallVector<bool, 8> given(size());
  for (const auto& [path, value] : named) {
    const std::size_t d = index_of(path);
    detail::require(!given[d], "parameter '{}' is given twice", path);
    given[d] = true;
    point[d] = locate(d, value);
  }
  for (std::size_t d = size(); d-- > 0;) {
    if (!given[d] || active(point, d)) continue;
    const auto& [parent, levels] = *dimensions_[d].condition;
    if (given[parent]) {
      detail::fail("parameter '{}' is given, but is inactive when '{}' is {}", dimensions_[d].path,
                   dimensions_[parent].path, dimensions_[parent].value(point[parent]).quoted());
    }
    point[parent] = Coordinate::at_level(levels.front());
    given[parent] = true;
  }
  return point;
}

HONE_INLINE std::vector<std::size_t>::const_iterator Schema::place_of(std::string_view path) const {
  return std::partition_point(by_path_.begin(), by_path_.end(),
                              [&](std::size_t d) { return dimensions_[d].path < path; });
}

}  // namespace hone
