// Hyperband (Li and others 2018).
#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <vector>

#include <hone/pruners/successive_halving.hpp>
#include <hone/support/config.hpp>

namespace hone {

// Successive halving in several brackets, each of which starts judging a rung later than the one before. So a trial
// that learns slowly has a chance. Trials are dealt to the brackets so that each spends about the same.
struct Hyperband {
  std::int64_t min_steps = 1;
  std::optional<std::int64_t> max_steps{};  // if empty, the last step of the first complete trial
  int reduction = 3;

  static constexpr bool needs_one_objective = true;

  struct Memory {
    detail::FinishedTrials seen_for_last_step;
    detail::FinishedTrials finished;
    std::optional<std::int64_t> last_step;
    std::vector<double> shares;
    std::vector<detail::Rungs> brackets;
    detail::Incumbent incumbent;
  } memory{};

  bool should_prune(const History& history, const Record& trial);

 private:
  bool open_brackets(const History& history);

  std::size_t bracket_of(const History& history, const Record& trial) const;
};

}  // namespace hone

#ifndef HONE_COMPILED
#include <hone/pruners/hyperband_impl.hpp>
#endif
