// A trial without its C++ type.
#pragma once

#include <array>
#include <chrono>
#include <cstddef>
#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include <hone/core/extras.hpp>
#include <hone/core/numeric.hpp>
#include <hone/core/point.hpp>
#include <hone/core/small_vector.hpp>

namespace hone {

using Seconds = std::chrono::duration<double>;

enum class TrialState : std::uint8_t { running, complete, pruned, failed, interrupted };

constexpr std::string_view to_string(TrialState state) {
  return std::array{"running", "complete", "pruned", "failed", "interrupted"}[static_cast<std::size_t>(state)];
}

// One for each objective.
using Values = detail::SmallVector<double, 1>;

struct Report {
  std::int64_t step = 0;
  double value = 0;

  friend bool operator==(const Report&, const Report&) = default;
};

// What an evaluation came to. This is all that crosses back from a worker.
struct Outcome {
  TrialState state = TrialState::running;
  bool fatal = false;  // the failure ends the whole search
  Values values{};     // with the user's sign; a pruned trial has its last report here
  std::string error{};
  std::vector<Report> curve{};
  Extras extras{};
  double excess = -huge;  // the most by which a measured constraint passed its limit, as a share of the limit
  Seconds duration{};

  bool feasible() const { return excess <= 0; }

  // Only such a trial can be the best.
  bool succeeded() const { return state == TrialState::complete && feasible(); }
};

struct Record : Outcome {
  std::size_t number = 0;
  Point point{};
  double value = not_a_number;  // the first of `values`, if the trial is complete or pruned
  Seconds started{};            // since the study began
  int worker = 0;
};

}  // namespace hone
