// What is to be optimised.
#pragma once

#include <concepts>
#include <cstddef>
#include <cstdint>
#include <functional>
#include <initializer_list>
#include <optional>
#include <span>
#include <string_view>
#include <vector>

#include <hone/schema/point.hpp>
#include <hone/schema/schema.hpp>
#include <hone/support/small_vector.hpp>

namespace hone {

enum class Direction : std::uint8_t { minimize, maximize };

constexpr std::string_view to_string(Direction direction) {
  return direction == Direction::minimize ? "minimize" : "maximize";
}

// One direction for all that the objective returns, or one for each value. Unstated, it is to minimize.
class Directions {
 public:
  Directions() = default;
  Directions(Direction direction) : list_{direction} {}
  Directions(std::initializer_list<Direction> list) : list_(list) {}
  template <std::same_as<Direction> D>
  Directions(const std::vector<D>& list) : list_(std::span(list)) {}

  const auto& stated() const { return list_; }

  Direction operator[](std::size_t objective) const {
    return list_.empty() ? Direction::minimize : list_[list_.size() == 1 ? 0 : objective];
  }

  // Turns a value into a loss, for which lower is better, and back.
  double sign(std::size_t objective = 0) const { return (*this)[objective] == Direction::minimize ? 1 : -1; }

 private:
  detail::SmallVector<Direction, 8> list_;
};

// All that is known about a search before its first trial.
struct Problem {
  Schema schema{};
  std::function<bool(const Point&)> rule{};  // the space's `where`, if it has one
  Directions directions{};
  std::uint64_t seed = 0;
  bool repeats = false;
  std::optional<Point> guess{};  // the space's base value; what of it lies outside the space is unset

  bool allows(const Point& point) const { return !rule || rule(point); }
};

}  // namespace hone
