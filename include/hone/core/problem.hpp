#pragma once

#include <cstddef>
#include <cstdint>
#include <functional>
#include <initializer_list>
#include <optional>
#include <string_view>
#include <utility>
#include <vector>

#include <hone/core/point.hpp>
#include <hone/core/schema.hpp>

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
  Directions(std::vector<Direction> list) : list_(std::move(list)) {}

  const std::vector<Direction>& stated() const { return list_; }

  Direction operator[](std::size_t objective) const {
    return list_.empty() ? Direction::minimize : list_[list_.size() == 1 ? 0 : objective];
  }

  // Turns a value into a loss, for which lower is better, and back.
  double sign(std::size_t objective = 0) const { return (*this)[objective] == Direction::minimize ? 1 : -1; }

 private:
  std::vector<Direction> list_;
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
