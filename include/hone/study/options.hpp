// The options of a search.
#pragma once

#include <cstdint>
#include <optional>
#include <vector>

#include <hone/core/executor.hpp>
#include <hone/core/problem.hpp>
#include <hone/core/pruner.hpp>
#include <hone/core/record.hpp>
#include <hone/core/stop_token.hpp>
#include <hone/study/any_journal.hpp>
#include <hone/study/callback.hpp>
#include <hone/study/starting_point.hpp>

namespace hone {

// What a search prints, always on stderr.
enum class Progress : std::uint8_t {
  automatic,  // `line` on a terminal, and otherwise nothing. With ask and tell, nothing.
  silent,
  line,    // once a second has passed: trials done, the best value, the rate and the time left
  trials,  // a row for each trial, with a star on a new best
  folds,   // and under it one for each fold of `tune`
};

// Takes any integer, where a plain field would refuse a signed variable between braces.
struct Seed {
  std::uint64_t value = 0;

  Seed() = default;
  Seed(detail::Integer auto seed) : value(static_cast<std::uint64_t>(seed)) {}
};

struct Options {
  Directions direction{};

  // For the whole study. Left out: the whole grid for Grid, unlimited with max_time, and otherwise 100.
  std::optional<std::int64_t> max_trials{};

  // For this run. No trial starts after it, and running ones are asked to stop.
  std::optional<Seconds> max_time{};

  // Stops once the best value is at least this good.
  std::optional<double> target{};

  // Stops after this many trials in a row without a new best.
  std::optional<std::int64_t> patience{};

  // Stops after this many failures in a row. Left out: 50, and no limit for Grid.
  std::optional<std::int64_t> max_failures{};

  StopToken stop{};

  // Called with each trial as it ends, never by two threads at once.
  Callback on_trial{};

  Progress progress = Progress::automatic;

  Seed seed{};
  std::vector<StartingPoint> start{};

  // Lets a point be tried again, for a noisy objective. The best point is then the one with the best mean.
  bool repeats = false;

  AnyPruner pruner{};

  // What else the results depend on, such as a version of your model. A journal refuses to resume if it has changed.
  NamedValues fingerprint{};

  AnyExecutor executor{};
  // The name of a file, a Journal, or a StudyJournal of your own.
  AnyJournal journal{};
};

}  // namespace hone
