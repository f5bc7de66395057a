// Asynchronous successive halving (Li and others 2020).
#pragma once

#include <cstddef>
#include <cstdint>
#include <vector>

#include <hone/pruners/common.hpp>
#include <hone/support/config.hpp>

namespace hone {
namespace detail {

// Rungs stand at steps first, first * reduction, first * reduction^2 and so on.
struct RungSchedule {
  std::int64_t first;
  int reduction;

  // How many rungs are at or below the step.
  std::int64_t height(std::int64_t step) const;
};

// The finished trials that have reached each rung.
class Rungs {
 public:
  void enter(const RungSchedule& schedule, const Record& trial);

  // True if the trial's last report is its first at some rung, and too many of those that got there were ahead of it.
  bool eliminates(const RungSchedule& schedule, const History& history, const Record& trial) const;

 private:
  // Compares them at the furthest step that both have reached. Interpolating the trial's own curve must never count
  // against it.
  static bool is_ahead(const Record& rival, const Record& trial, double sign);

  std::vector<std::vector<std::size_t>> rivals_;
};

}  // namespace detail

// At each rung, a trial goes on only if it is among the best 1 / reduction of those that have reached that rung.
struct SuccessiveHalving {
  std::int64_t min_steps = 1;  // the first rung; each of the others is `reduction` times as far
  int reduction = 3;

  static constexpr bool needs_one_objective = true;

  struct Memory {
    detail::FinishedTrials finished;
    detail::Rungs rungs;
    detail::Incumbent incumbent;
  } memory{};

  bool should_prune(const History& history, const Record& trial);
};

}  // namespace hone

#ifndef HONE_COMPILED
#include <hone/pruners/successive_halving_impl.hpp>
#endif
