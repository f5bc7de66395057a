// A search space, without its C++ type.
#pragma once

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
#include <hone/support/config.hpp>
#include <hone/support/random.hpp>

namespace hone {

// Parameters by path: {{"rate", 0.01}, {"optimizer", "adam"}}.
using NamedValues = std::vector<std::pair<std::string, Value>>;

// The size of a space with a continuous range, or with more points than 64 bits can count.
inline constexpr std::uint64_t uncountable = std::numeric_limits<std::uint64_t>::max();

// A space without its C++ type: a flat list of dimensions, in which parents come before their children.
class Schema {
 public:
  void add(Dimension dimension);

  std::size_t size() const { return dimensions_.size(); }
  const Dimension& operator[](std::size_t d) const { return dimensions_[d]; }
  auto begin() const { return dimensions_.begin(); }
  auto end() const { return dimensions_.end(); }

  std::optional<std::size_t> find(std::string_view path) const;

  std::size_t index_of(std::string_view path) const;

  bool active(const Point& point, std::size_t d) const {
    return !dimensions_[d].condition || dimensions_[d].condition->holds(point.data());
  }

  Point sample(Rng& rng) const;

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
  void complete(Point& point, Rng& rng) const;

  bool contains(const Point& point) const;

  // The number of points, counting active parameters only, if a continuous range has `resolution` values.
  std::uint64_t count(std::uint64_t resolution = uncountable) const;

  // The active parameters.
  NamedValues values(const Point& point) const;

  // rate=0.01, optimizer=adam
  std::string describe(const Point& point) const;

  Coordinate locate(std::size_t d, const Value& value) const;

  // The inverse of `values`. What is not named stays unset, unless a named parameter depends on it.
  Point locate(const NamedValues& named) const;

 private:
  std::vector<std::size_t>::const_iterator place_of(std::string_view path) const;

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

#ifndef HONE_COMPILED
#include <hone/schema/schema_impl.hpp>
#endif
