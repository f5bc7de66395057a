// A trial without its C++ type.
#pragma once

#include <array>
#include <chrono>
#include <cstddef>
#include <cstdint>
#include <memory>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include <hone/core/extras.hpp>
#include <hone/core/validation.hpp>
#include <hone/schema/point.hpp>
#include <hone/support/numeric.hpp>
#include <hone/support/small_vector.hpp>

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
  double excess = -detail::huge;  // the largest constraint violation, as a share of its limit; 0 or less is feasible
  Seconds duration{};
  std::string broken{};   // the name of that constraint, if it did pass its limit
  bool given = false;     // it came with a starting point, and this study did not evaluate it
  bool gave_up = false;   // the failure made a streak so long that the search ended
  bool unheeded = false;  // there was a pruner, but the objective never asked whether to stop

  std::shared_ptr<const Validation> validation{};  // its scores fold by fold, if it was cross-validated

  // Those of the first metric. Empty without cross-validation, with a single fold, and if the folds were pooled.
  std::span<const double> fold_scores() const {
    if (!validation || validation->test.empty() || validation->test.front().folds.size() < 2) return {};
    return validation->test.front().folds;
  }

  bool feasible() const { return excess <= 0; }
  bool measured_a_constraint() const { return excess != -detail::huge; }
};

struct Record : Outcome {
  std::size_t number = 0;
  Point point{};
  double value = not_a_number;  // the first of `values`, if the trial is complete or pruned
  Seconds started{};            // since the study began
  int worker = 0;
  bool forbidden = false;  // the space's `where` has come to rule its point out
  bool set_aside = false;  // it says nothing about its point, and counts for nothing: see docs/journal.md

  // Only such a trial can be the best. standing.hpp has the whole rule.
  bool succeeded() const { return state == TrialState::complete && feasible() && !forbidden; }
};

// The trials that a resumed study has marked, by number.
struct Exclusions {
  std::vector<std::size_t> set_aside{};
  std::vector<std::size_t> forbidden{};

  friend bool operator==(const Exclusions&, const Exclusions&) = default;
};

}  // namespace hone
