// The one rule for what a trial counts for. Whatever ranks, prunes or learns asks here, and never reads a state itself.
//
//   trial                                  may win   sets a bar   teaches a model
//   complete, feasible and allowed         yes       yes          its values
//   complete, but infeasible or forbidden  no        no           its values, though it ranks behind every success
//   pruned                                 no        if feasible  that it is worse than the complete ones
//   failed                                 no        no           that it is the worst
//   set aside, running or interrupted      no        no           nothing
//
// A constraint that was measured teaches however the trial ended. With repeats, see leaderboard.hpp too.
#pragma once

#include <algorithm>
#include <cmath>
#include <compare>
#include <cstddef>
#include <cstdint>
#include <string_view>
#include <vector>

#include <hone/core/record.hpp>
#include <hone/support/config.hpp>
#include <hone/support/numeric.hpp>

namespace hone {

// Orders finished trials, best first: successes by loss, other complete ones by how far they broke a constraint,
// pruned ones by how far they got, then failures. Ties go to the earlier trial.
struct Standing {
  enum class Tier : std::uint8_t { succeeded, infeasible, pruned, failed };

  Tier tier = Tier::failed;
  double shortfall = 0;
  double loss = 0;
  std::size_t number = 0;

  friend std::partial_ordering operator<=>(const Standing&, const Standing&) = default;
};

namespace detail {

// The trial must have finished. `sign` turns its first value into a loss.
inline Standing standing_of(const Record& trial, double sign) {
  using enum Standing::Tier;
  if (trial.state != TrialState::complete && trial.state != TrialState::pruned) return {failed, 0, 0, trial.number};
  const double loss = sign * trial.values[0];
  if (trial.succeeded()) return {succeeded, 0, loss, trial.number};
  if (trial.state == TrialState::complete) return {infeasible, std::max(trial.excess, 0.0), loss, trial.number};
  return {pruned, trial.feasible() ? -to_double(trial.curve.back().step) : trial.excess, loss, trial.number};
}

}  // namespace detail

// Whether a pruner may compare other trials with this one: it can win, or could have if it had not been pruned.
inline bool sets_a_bar(const Record& trial) {
  return trial.succeeded() || (trial.state == TrialState::pruned && trial.feasible() && !trial.forbidden);
}

// What became of a trial, in the word that tables and reports use: its state, or else why it cannot win.
std::string_view status_of(const Record& trial);

namespace detail {

// Summing the same scores in another order changes the last bits of their mean, and that must not pick a winner.
inline bool same_score(double a, double b) { return std::abs(half_gap(a, b)) <= 5e-15 * std::abs(a); }

// Makes losses that are the same score exactly equal.
std::vector<double> without_rounding(std::vector<double> losses);

}  // namespace detail
}  // namespace hone

#ifndef HONE_COMPILED
#include <hone/core/standing_impl.hpp>
#endif
