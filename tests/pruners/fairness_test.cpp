// Whom a trial is compared with, at which step, and when it is too late to stop it.
#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <stdexcept>
#include <utility>
#include <vector>

#include <hone/core/curve.hpp>
#include <hone/minimize.hpp>
#include <hone/pruners.hpp>
#include <hone/searchers/grid.hpp>
#include <hone/searchers/random.hpp>

#include "support/catch.hpp"

namespace fairness {

auto every_pruner() {
  return Catch::Generators::values<hone::AnyPruner>({hone::MedianPruner{}, hone::SuccessiveHalving{}, hone::Hyperband{},
                                                     hone::Patience{.reports = 2, .min_delta = 0.05}, hone::Racing{}});
}

// False if it was stopped.
bool settles_at(double level, hone::TrialContext& trial, double sign = 1) {
  for (int epoch = 1; epoch <= 12; ++epoch) {
    if (trial.stop_requested()) return false;
    trial.report(epoch, sign * (level + 1.0 / epoch));
  }
  return true;
}

TEST_CASE("a curve is read between its reports, and not beyond them") {
  const std::vector<hone::Report> curve{{10, 4}, {20, 2}, {30, hone::not_a_number}};
  CHECK(hone::loss_at(curve, 15, 1) == 3);
  CHECK(hone::loss_at(curve, 20, -1) == -2);
  CHECK(hone::loss_at(curve, 25, -1) == hone::detail::huge);
  CHECK((!hone::loss_at(curve, 9, 1) && !hone::loss_at(curve, 31, 1)));
}

TEST_CASE("trials that are too large to win do not get the others pruned, whenever their size is measured") {
  const hone::AnyPruner pruner = GENERATE(every_pruner());
  const double sign = GENERATE(1.0, -1.0);
  const bool measured_first = GENERATE(true, false);
  const auto objective = [&](double size, hone::TrialContext& trial) {
    if (measured_first) trial.constrain("size", size, 0.3);
    if (settles_at(-size, trial, sign)) trial.constrain("size", size, 0.3);
    return -sign * size;
  };
  const auto trials = hone::optimize(objective, hone::Real{0, 1},
                                     {.direction = sign > 0 ? hone::Direction::minimize : hone::Direction::maximize,
                                      .max_trials = 30,
                                      .pruner = pruner});
  CHECK(trials.best().params == Approx(0.29).margin(0.01));
  CHECK(trials[0].broken == "size");
}

TEST_CASE("a trial that crashes after a fine start sets no bar") {
  const auto objective = [](int k, hone::TrialContext& trial) {
    settles_at(k < 8 ? -9 : -0.1 * k, trial);
    return k < 8 ? throw std::runtime_error("cannot save") : -0.1 * k;
  };
  CHECK(hone::minimize(objective, hone::Int{0, 20}, hone::Grid{}, {.pruner = GENERATE(every_pruner())}).best().params ==
        20);
}

TEST_CASE("with repeats, pruning neither hides a setting's bad runs nor lets its lucky ones rule") {
  const hone::AnyPruner pruner = GENERATE(every_pruner());
  const int passes = GENERATE(3, 6, 30);
  for (const int lucky_run : {0, 1, 2}) {
    int runs = 0;
    const auto objective = [&](bool steady, hone::TrialContext& trial) {
      const double level = steady ? 1 : runs++ % 3 == lucky_run ? 0 : 5;
      return settles_at(level, trial), level;
    };
    CHECK(hone::minimize(objective, hone::Bool{}, hone::Grid{.passes = passes}, {.repeats = true, .pruner = pruner})
              .best()
              .params);
  }
}

TEST_CASE("trials that report at steps of their own are compared at equal progress") {
  const hone::AnyPruner pruner =
      GENERATE(as<hone::AnyPruner>{}, hone::MedianPruner{}, hone::SuccessiveHalving{.min_steps = 100},
               hone::Hyperband{.min_steps = 100}, hone::Racing{});
  const auto objective = [](double level, hone::TrialContext& trial) {
    const auto stride = hone::detail::to_index(37 + trial.seed() % 200);
    for (std::int64_t seen = stride; seen <= 3000 && !trial.stop_requested(); seen += stride)
      trial.report(seen, level - hone::detail::to_double(seen) / 500);
    return level;
  };
  for (int seed = 0; seed < 5; ++seed) {
    const auto trials = hone::minimize(objective, hone::Real{0, 1}, hone::Random{}, {.seed = seed, .pruner = pruner});
    CHECK(trials.count(hone::TrialState::pruned) > 30);
    CHECK(trials.best().params == std::ranges::min(trials, {}, &hone::Trial<double>::params).params);
  }
}

TEST_CASE("a trial that has done its last epoch is complete, however that epoch went") {
  struct AboveFive {
    static bool should_prune(const hone::History& /*history*/, const hone::Record& trial) {
      return trial.curve.back().value > 5;
    }
  };
  // Each has so many epochs, and goes wrong in one.
  const std::vector<std::pair<int, int>> plans{{9, 0}, {3, 0}, {9, 9}, {3, 3}, {9, 3}, {20, 15}};
  const auto objective = [&](std::size_t which, hone::TrialContext& trial) {
    for (int epoch = 1; epoch <= plans[which].first; ++epoch) {
      trial.report(epoch, epoch == plans[which].second ? 9 : 1);
      if (trial.stop_requested()) break;
    }
    return 1;
  };
  const auto trials = hone::minimize(objective, hone::Int<std::size_t>{0, 5}, hone::Grid{}, {.pruner = AboveFive{}});
  CHECK((trials[2].succeeded() && trials[3].succeeded()));
  CHECK((trials[4].state == hone::TrialState::pruned && trials[4].curve.size() == 4));
  CHECK((trials[5].state == hone::TrialState::pruned && trials[5].curve.size() == 15));
}

TEST_CASE("a lone report before the work is judged, and a trial that asks only at its end is not stopped there") {
  const auto screened = [](int k, hone::TrialContext& trial) { return trial.report(1, k), trial.stop_requested(), k; };
  const hone::Options options{.pruner = hone::SuccessiveHalving{}};
  CHECK(hone::minimize(screened, hone::Int{0, 2}, hone::Grid{}, options).count(hone::TrialState::pruned) == 2);
  const auto late = [](int k, hone::TrialContext& trial) {
    for (int epoch = 1; epoch <= 5; ++epoch) trial.report(epoch, k);
    return trial.stop_requested(), k;
  };
  CHECK(hone::minimize(late, hone::Int{0, 2}, hone::Grid{}, options).count(hone::TrialState::complete) == 3);
}

TEST_CASE("a pruner is refused with several objectives, as soon as that shows") {
  const hone::Options options{.pruner = GENERATE(every_pruner())};
  int calls = 0;
  CHECK_THROWS_WITH(hone::minimize([&](double x) { return ++calls, std::pair(x, -x); }, hone::Real{0, 1}, options),
                    mentions("the pruner needs one objective, but there are 2"));
  CHECK(calls == 0);
  CHECK_THROWS_WITH(hone::minimize([&](double x) { return ++calls, std::vector{x, -x}; }, hone::Real{0, 1}, options),
                    mentions("needs one objective"));
  CHECK(calls == 1);
}

// The best report is the first, so looking back for it at each step would be quadratic.
TEST_CASE("very long curves are judged, and a study counts the trials that never asked") {
  const auto objective = [](int k, hone::TrialContext& trial) {
    for (int step = 1; step <= 100'000; ++step) trial.report(step, step == 1 ? -k : k);
    return k;
  };
  const hone::Int<int> three{0, 2};
  CHECK(hone::minimize(objective, three, hone::Grid{}, {.pruner = hone::MedianPruner{.min_trials = 1}}).unheeded() ==
        3);
  CHECK(hone::minimize(objective, three, hone::Grid{}).unheeded() == 0);
}

}  // namespace fairness
