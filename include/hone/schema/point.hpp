// One setting of all parameters, without their C++ types.
#pragma once

#include <bit>
#include <cstddef>
#include <cstdint>

#include <hone/support/random.hpp>
#include <hone/support/small_vector.hpp>

namespace hone {

// Where a point lies along one dimension: a level, counted from 0, if that is discrete, otherwise the number itself.
// A default one is unset, as in an inactive dimension.
class Coordinate {
 public:
  constexpr Coordinate() = default;
  static constexpr Coordinate at_level(std::uint64_t level) { return Coordinate(level); }

  // The two zeros are one point.
  static constexpr Coordinate at_real(double x) {
    const auto bits = std::bit_cast<std::uint64_t>(x);
    return Coordinate(bits << 1 == 0 ? 0 : bits);
  }

  constexpr std::uint64_t level() const { return bits_; }
  constexpr double real() const { return std::bit_cast<double>(bits_); }

  friend constexpr bool operator==(Coordinate, Coordinate) = default;

 private:
  constexpr explicit Coordinate(std::uint64_t bits) : bits_(bits) {}

  std::uint64_t bits_ = ~std::uint64_t{0};
};

// One coordinate for each dimension of a Schema. Inactive ones are unset, so equal parameters give equal points.
using Point = detail::SmallVector<Coordinate, 6>;

namespace detail {

struct PointHash {
  std::size_t operator()(const Point& point) const {
    std::uint64_t hash = 0;
    for (const Coordinate coordinate : point) hash = mix(hash, coordinate.level());
    return hash;
  }
};

}  // namespace detail

}  // namespace hone
