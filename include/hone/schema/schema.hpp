// A search space, without its C++ type.
#pragma once

#include <algorithm>
#include <concepts>
#include <cstddef>
#include <cstdint>
#include <limits>
#include <optional>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include <hone/schema/dimension.hpp>
#include <hone/schema/point.hpp>
#include <hone/schema/value.hpp>
#include <hone/support/error.hpp>
#include <hone/support/random.hpp>

namespace hone {

// Parameters by path: {{"rate", 0.01}, {"optimizer", "adam"}}.
using NamedValues = std::vector<std::pair<std::string, Value>>;

// The size of a space with a continuous range, or with more points than 64 bits can count.
inline constexpr std::uint64_t uncountable = std::numeric_limits<std::uint64_t>::max();

// A space without its C++ type: a flat list of dimensions, in which parents come before their children.
class Schema {
 public:
  void add(Dimension dimension) {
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

  std::size_t size() const { return dimensions_.size(); }
  const Dimension& operator[](std::size_t d) const { return dimensions_[d]; }
  auto begin() const { return dimensions_.begin(); }
  auto end() const { return dimensions_.end(); }

  std::optional<std::size_t> find(std::string_view path) const {
    const auto place = place_of(path);
    return place == by_path_.end() || dimensions_[*place].path != path ? std::nullopt : std::optional(*place);
  }

  std::size_t index_of(std::string_view path) const {
    if (const auto found = find(path)) return *found;
    std::string known;
    for (const Dimension& dimension : dimensions_) detail::append_item(known, fmt::format("'{}'", dimension.path));
    detail::fail("there is no parameter '{}'; the space has {}", path,
                 known.empty() ? "none" : std::string_view(known));
  }

  bool active(const Point& point, std::size_t d) const {
    return !dimensions_[d].condition || dimensions_[d].condition->holds(point.data());
  }

  Point sample(Rng& rng) const {
    return build([&](std::size_t d) { return dimensions_[d].sample(rng); });
  }

  // A point with `choose(d)` in each dimension that turns out to be active.
  template <std::invocable<std::size_t> Choose>
  Point build(Choose&& choose) const {
    Point point(size());
    for (std::size_t d = 0; d < size(); ++d) {
      if (active(point, d)) point[d] = choose(d);
    }
    return point;
  }

  // After a parent has changed: unsets what is now inactive, and samples what is active but unset.
  void complete(Point& point, Rng& rng) const {
    for (std::size_t d = 0; d < size(); ++d) {
      if (!active(point, d)) {
        point[d] = {};
      } else if (!dimensions_[d].holds(point[d])) {
        point[d] = dimensions_[d].sample(rng);
      }
    }
  }

  bool contains(const Point& point) const {
    if (point.size() != size()) return false;
    for (std::size_t d = 0; d < size(); ++d) {
      if (!(active(point, d) ? dimensions_[d].holds(point[d]) : point[d] == Coordinate())) return false;
    }
    return true;
  }

  // The number of points, counting active parameters only, if a continuous range has `resolution` values.
  std::uint64_t count(std::uint64_t resolution = uncountable) const {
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

  // The active parameters.
  NamedValues values(const Point& point) const {
    NamedValues named;
    for (std::size_t d = 0; d < size(); ++d) {
      if (active(point, d)) named.emplace_back(std::string(dimensions_[d].path), dimensions_[d].value(point[d]));
    }
    return named;
  }

  // rate=0.01, optimizer=adam
  std::string describe(const Point& point) const {
    std::string text;
    for (std::size_t d = 0; d < size(); ++d) {
      if (active(point, d))
        detail::append_item(text, fmt::format("{}={}", dimensions_[d].path, dimensions_[d].value(point[d]).text()));
    }
    return text;
  }

  Coordinate locate(std::size_t d, const Value& value) const {
    if (const auto found = dimensions_[d].find(value)) return *found;
    throw Error(dimensions_[d].misfit(value.quoted()));
  }

  // The inverse of `values`. What is not named stays unset, unless a named parameter depends on it.
  Point locate(const NamedValues& named) const {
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

 private:
  std::vector<std::size_t>::const_iterator place_of(std::string_view path) const {
    return std::partition_point(by_path_.begin(), by_path_.end(),
                                [&](std::size_t d) { return dimensions_[d].path < path; });
  }

  static std::uint64_t saturating_sum(std::uint64_t a, std::uint64_t b) {
    return a > uncountable - b ? uncountable : a + b;
  }
  static std::uint64_t saturating_product(std::uint64_t a, std::uint64_t b) {
    return a > uncountable / b ? uncountable : a * b;
  }

  std::vector<Dimension> dimensions_;
  std::vector<std::size_t> by_path_;
};

}  // namespace hone
