// What several searchers do alike.
#pragma once

#include <concepts>
#include <cstddef>
#include <string_view>

#include <hone/core/error.hpp>
#include <hone/core/history.hpp>
#include <hone/core/numeric.hpp>
#include <hone/core/searcher.hpp>

namespace hone::detail {

// Refuses a searcher's settings, by name.
struct SettingsCheck {
  std::string_view searcher;

  void at_least(std::string_view setting, double value, double least) const {
    require(is_finite(value) && value >= least, "{}: {} is {}, but must be at least {}", searcher, setting, value,
            least);
  }

  // Both ends excluded.
  void inside(std::string_view setting, double value, double low, double high) const {
    require(is_finite(value) && value > low && value < high, "{}: {} is {}, but must be between {} and {}", searcher,
            setting, value, low, high);
  }

  void probability(std::string_view setting, double value) const {
    require(is_finite(value) && value >= 0 && value <= 1, "{}: {} is {}, but must be from 0 to 1", searcher, setting,
            value);
  }

  void one_objective(const History& history) const {
    require(history.objectives() <= 1, "{} needs one objective, but there are {}; Genetic and Tpe take several",
            searcher, history.objectives());
  }
};

// The first draw that the history admits. `draw` is told how many were refused, so that it can reach further.
template <std::invocable<int> Draw>
Proposal first_admitted(const History& history, Draw&& draw) {
  for (int refused = 0; refused < 32; ++refused) {
    if (Point point = draw(refused); history.admits(point)) return point;
  }
  return Proposal::any();
}

}  // namespace hone::detail
