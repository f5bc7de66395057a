// Which trial wins where runs fail, break constraints or differ by rounding.
#include <cstddef>
#include <stdexcept>
#include <utility>
#include <vector>

#include <hone/minimize.hpp>
#include <hone/searchers/grid.hpp>

#include "support/catch.hpp"

namespace winner {

// Setting 0 scores 1. Setting 1 scores 0.5, but `spoil` ruins so many of its ten runs.
auto ten_runs_each(int spoilt, void (*spoil)(hone::TrialContext&), const auto& score) {
  int runs = 0;
  const auto objective = [&](int setting, hone::TrialContext& trial) {
    if (setting == 1 && ++runs > 10 - spoilt) spoil(trial);
    return score(setting == 0 ? 1 : 0.5);
  };
  return hone::minimize(objective, hone::Int{0, 1}, hone::Grid{.passes = 10}, {.repeats = true});
}

void crash(hone::TrialContext& /*trial*/) { throw std::runtime_error("crashed"); }
void overflow(hone::TrialContext& trial) { trial.constrain("memory", 2, 1); }

TEST_CASE("with repeats, a setting may fail now and then, but not in half of its runs, nor ever break a limit") {
  const auto one = [](double x) { return x; };
  CHECK(ten_runs_each(4, crash, one).best().params == 1);
  CHECK(ten_runs_each(5, crash, one).best().params == 0);
  CHECK(ten_runs_each(1, overflow, one).best().params == 0);
  const auto trials = ten_runs_each(9, crash, one);
  CHECK((trials.top(2)[1].params == 1 && trials.ranks()[1] == 11 && trials.ranks()[3] == 12));

  const auto two = [](double x) { return std::pair(x, x); };
  for (const auto& [spoilt, winner] : {std::pair{4, 1}, {5, 0}}) {
    const auto front = ten_runs_each(spoilt, crash, two).pareto_front();
    CHECK((front.size() == 1 && front[0].params == winner));
  }
}

TEST_CASE("scores that differ only by the order of a sum share a rank, and the earliest wins") {
  const std::vector<double> means{(0.1 + 0.2 + 0.3) / 3, (0.3 + 0.2 + 0.1) / 3, 0.2 + 1e-13};
  REQUIRE(means[1] < means[0]);
  const hone::Int<std::size_t> which{0, 2};
  const auto trials = hone::minimize([&](std::size_t i) { return means[i]; }, which, hone::Grid{});
  CHECK((trials.best().number == 0 && trials.top(1)[0].number == 0));
  CHECK(trials.ranks() == std::vector<std::size_t>{1, 1, 3});
  CHECK(hone::minimize([&](std::size_t i) { return std::pair(means[i], i); }, which, hone::Grid{})
            .pareto_front()
            .size() == 1);
}

TEST_CASE("the means of many runs in different orders are one score") {
  const auto objective = [](int setting, hone::TrialContext& trial) {
    const std::size_t run = trial.number() / 4;
    const std::vector<std::size_t> orders{run, 4999 - run, run * 7 % 5000, run * 13 % 5000};
    return 1 / (1 + hone::detail::to_double(orders[hone::detail::to_size(setting)]));
  };
  const auto trials = hone::minimize(objective, hone::Int{0, 3}, hone::Grid{.passes = 5000}, {.repeats = true});
  CHECK(trials.ranks() == std::vector<std::size_t>(20'000, 1));
  CHECK(trials.best().number == 0);
}

}  // namespace winner
