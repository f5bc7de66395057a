#include <algorithm>
#include <cmath>
#include <cstddef>
#include <cstdint>
#include <utility>
#include <vector>

#include <hone/executors/threads.hpp>
#include <hone/minimize.hpp>
#include <hone/pruners.hpp>
#include <hone/searchers/grid.hpp>
#include <hone/searchers/tpe.hpp>

#include "support/catch.hpp"

namespace {

using Curves = std::vector<std::vector<double>>;
using Lengths = std::vector<std::size_t>;

// Runs each curve as a trial with steps from 1, and says how far each got.
Lengths lengths_under(const hone::AnyPruner& pruner, const Curves& curves, double sign = 1) {
  const auto objective = [&](int which, hone::TrialContext& context) {
    const std::vector<double>& curve = curves[hone::detail::to_size(which)];
    for (std::int64_t step = 0; const double value : curve) {
      if (context.stop_requested()) break;
      context.report(++step, sign * value);
    }
    return sign * curve.back();
  };
  const hone::Direction direction = sign > 0 ? hone::Direction::minimize : hone::Direction::maximize;
  Lengths lengths;
  for (const auto& trial : hone::optimize(objective, hone::Int{0, static_cast<int>(curves.size()) - 1}, hone::Grid{},
                                          {.direction = direction, .pruner = pruner})) {
    lengths.push_back(trial.curve.size());
  }
  return lengths;
}

Curves wavy_curves() {
  Curves curves(24);
  for (int trial = 0; auto& curve : curves) {
    for (int step = 1; step <= 10; ++step)
      curve.push_back(std::sin(trial * 2.4) + std::cos(trial * 1.7) * 3 / step + 4.0 / step);
    ++trial;
  }
  return curves;
}

Curves running_means(Curves folds) {
  for (auto& scores : folds) {
    double sum = 0;
    for (double count = 0; double& score : scores) score = (sum += score) / ++count;
  }
  return folds;
}

double descend(double level, hone::TrialContext& context) {
  double loss = 0;
  for (int step = 1; step <= 27 && !context.stop_requested(); ++step) {
    loss = std::abs(level - 0.7) + 1.0 / std::min(step, 9);
    context.report(step, loss);
  }
  return loss;
}

}  // namespace

TEST_CASE("the median rule and successive halving prune where Optuna 4.8.0's do") {
  const double sign = GENERATE(1.0, -1e9);
  CHECK(lengths_under(hone::MedianPruner{.min_trials = 3, .min_steps = 2}, wavy_curves(), sign) ==
        Lengths{10, 10, 10, 2, 2, 10, 2, 2, 2, 6, 10, 2, 2, 4, 2, 2, 2, 2, 2, 2, 10, 2, 2, 2});
  CHECK(lengths_under(hone::SuccessiveHalving{}, wavy_curves(), sign) ==
        Lengths{10, 9, 10, 1, 1, 3, 1, 1, 1, 3, 1, 1, 1, 9, 1, 1, 1, 3, 1, 1, 9, 1, 1, 1});
  CHECK(lengths_under(hone::SuccessiveHalving{.min_steps = 2, .reduction = 2}, wavy_curves(), sign) ==
        Lengths{10, 8, 10, 2, 2, 10, 4, 8, 2, 8, 10, 2, 8, 8, 2, 2, 4, 8, 2, 2, 10, 4, 2, 10});
}

TEST_CASE("Hyperband deals trials to brackets that start judging at each rung") {
  Curves ever_worse;
  for (int trial = 0; trial < 1000; ++trial) ever_worse.emplace_back(27, 1.0 * trial);
  const Lengths lengths = lengths_under(hone::Hyperband{.max_steps = 27}, ever_worse);
  // For 27 steps, the paper's formula gives brackets of 27, 12, 6 and 4 trials.
  for (const auto& [length, share] : {std::pair{1U, 27}, {3U, 12}, {9U, 6}, {27U, 4}}) {
    CHECK(hone::detail::to_double(std::ranges::count(lengths, length)) == Approx(1000.0 * share / 49).margin(40));
  }
  CHECK(lengths_under(hone::Hyperband{}, ever_worse) == lengths);
}

TEST_CASE("patience prunes a trial that has stalled behind the best, and spares one that has stalled ahead") {
  const Curves curves{{5, 5, 5, 5, 5, 5}, {9, 8, 8, 8, 1, 1}, {4, 4, 4, 4, 4, 4}, {9, 8.9, 8.8, 8.7, 8.6, 8.5}};
  CHECK(lengths_under(hone::Patience{.reports = 2}, curves) == Lengths{6, 4, 6, 6});
  CHECK(lengths_under(hone::Patience{.reports = 2, .min_delta = 0.5}, curves, -1) == Lengths{6, 4, 6, 3});
  const hone::MedianPruner median{.min_trials = 1};
  CHECK(lengths_under(median, curves) == Lengths{6, 1, 6, 1});
  CHECK(lengths_under(hone::Patience{.reports = 2, .pruner = median}, curves) == Lengths{6, 4, 6, 6});
}

TEST_CASE("racing judges by differences from the best, however much the folds themselves differ") {
  const Curves folds{{10, 50, 30, 20, 40}, {10.1, 50, 30.2, 20, 40.1}, {11, 51, 31, 21, 41}, {10.05, 49, 29, 19, 39}};
  const double sign = GENERATE(1.0, -1e-9);
  CHECK(lengths_under(hone::Racing{}, running_means(folds), sign) == Lengths{5, 5, 1, 5});
  CHECK(lengths_under(hone::Racing{.min_folds = 3}, running_means(folds), sign)[2] == 3);
}

TEST_CASE("racing saves most folds and seldom loses the winner") {
  int lost = 0;
  std::size_t run = 0;
  for (std::uint64_t seed = 0; seed < 100; ++seed) {
    hone::Rng rng(seed);
    Curves folds(40);
    for (auto& scores : folds) {
      const double level = rng.normal();
      for (int fold = 0; fold < 10; ++fold) scores.push_back(fold % 3 + level + rng.normal() / 3);
    }
    const Curves means = running_means(folds);
    const Lengths lengths = lengths_under(hone::Racing{}, means);
    const auto winner = std::ranges::min_element(means, {}, [](const auto& curve) { return curve.back(); });
    lost += lengths[hone::detail::to_size(winner - means.begin())] < 10;
    for (const std::size_t length : lengths) run += length;
  }
  CHECK(lost <= 8);
  CHECK(run < 100 * 40 * 10 / 3);
}

TEST_CASE("under every pruner, the searcher learns, a pruned trial never wins, and batches repeat exactly") {
  const auto pruner = GENERATE(as<hone::AnyPruner>{}, hone::MedianPruner{}, hone::SuccessiveHalving{},
                               hone::Hyperband{}, hone::Patience{.reports = 3});
  const auto search = [&](int workers) {
    return hone::minimize(
        descend, hone::Real{0, 1}, hone::Tpe{},
        {.max_trials = 60, .pruner = pruner, .executor = hone::Threads{.workers = workers, .batch = 3}});
  };
  const auto trials = search(1);
  CHECK(trials.count(hone::TrialState::pruned) > 0);
  CHECK((trials.best().curve.size() == 27 && trials.best().params == Approx(0.7).margin(0.01)));
  for (const auto& again : search(3)) CHECK(again.curve == trials[again.number].curve);
}

TEST_CASE("a report that is not finite is the worst, and a bad setting ends the search by name") {
  const Curves curves{{1, 1, 1}, {hone::not_a_number, 0, 0}, {0.5, 0.5, 0.5}};
  CHECK(lengths_under(hone::SuccessiveHalving{}, curves) == Lengths{3, 1, 3});
  CHECK(lengths_under(hone::Racing{}, curves) == Lengths{3, 1, 3});
  CHECK_THROWS_WITH(lengths_under(hone::SuccessiveHalving{.reduction = 1}, curves), mentions("reduction is 1"));
  CHECK_THROWS_WITH(lengths_under(hone::Hyperband{.min_steps = 5, .max_steps = 2}, curves), mentions("max_steps is 2"));
  CHECK_THROWS_WITH(lengths_under(hone::Racing{.confidence = 1}, curves), mentions("confidence is 1"));
  CHECK_THROWS_WITH(lengths_under(hone::Patience{.reports = 0}, curves), mentions("reports is 0"));
  CHECK_THROWS_WITH(lengths_under(hone::MedianPruner{.min_trials = 0}, curves), mentions("min_trials is 0"));
}
