// Streaks of failures, and the clock.
#include <atomic>
#include <chrono>
#include <stdexcept>
#include <string>
#include <thread>
#include <vector>

#include <hone/minimize.hpp>
#include <hone/searchers.hpp>

#include "support/catch.hpp"

namespace stopping {

using namespace std::chrono_literals;

TEST_CASE("any 50 failures in a row end a sampled search") {
  const auto objective = [](double x, hone::TrialContext& trial) {
    return trial.number() < 7 ? x : hone::not_a_number;
  };
  const auto trials = hone::minimize(objective, hone::Real{0, 1}, hone::Tpe{}, {.max_trials = 500});
  CHECK((trials.size() == 57 && trials.stop_reason() == hone::StopReason::failures));
}

TEST_CASE("failures that only end in a row, between trials that still run, are no streak") {
  hone::Study study{hone::Real{0, 1}, hone::Random{}, {.max_failures = 3}};
  std::vector<hone::Trial<double>> asked;
  while (asked.size() < 8) asked.push_back(*study.ask());
  for (const unsigned number : {0U, 2U, 4U, 6U, 7U}) study.fail(asked[number], "quick");
  CHECK(study.ask());
  study.fail(asked[3], "slow");
  CHECK((!study.ask() && study.trials().stop_reason() == hone::StopReason::failures));
}

TEST_CASE("failures that are given with starting points are no streak") {
  hone::Options options{.max_trials = 70};
  for (int i = 0; i < 60; ++i) options.start.push_back(hone::known(i / 100.0, hone::not_a_number));
  CHECK(hone::minimize([](double x) { return x; }, hone::Real{0, 1}, hone::Random{}, options).size() == 70);
}

TEST_CASE("thrown text is kept as the message") {
  const auto trials = hone::minimize([](bool b) -> double { b ? throw std::string("a string") : throw "a literal"; },
                                     hone::Bool{}, hone::Grid{});
  CHECK((trials[0].error == "a literal" && trials[1].error == "a string"));
}

TEST_CASE("max_time counts from the first trial, and not from when the study was made") {
  hone::Study study{hone::Real{0, 1}, hone::Random{}, {.max_time = 500ms}};
  std::this_thread::sleep_for(600ms);
  CHECK(study.ask());
}

TEST_CASE("no searcher goes on looking for an allowed point once it must stop") {
  const auto searcher = GENERATE(as<hone::AnySearcher>{}, hone::Grid{}, hone::Random{}, hone::Sobol{}, hone::Auto{},
                                 hone::Tpe{}, hone::CmaEs{}, hone::Mcts{});
  const bool by_clock = GENERATE(true, false);
  std::atomic<bool> stop = false;
  int calls = 0;
  const auto space = hone::Space{hone::Int{1, 1'000'000}}.where([&](int /*x*/) {
    if (++calls == 5 && by_clock) std::this_thread::sleep_for(60ms);
    stop = calls >= 5 && !by_clock;
    return false;
  });
  const auto trials =
      hone::minimize([](int x) { return x; }, space, searcher, {.max_time = by_clock ? 50ms : 1h, .stop = stop});
  CHECK(trials.stop_reason() == (by_clock ? hone::StopReason::max_time : hone::StopReason::requested));
  CHECK(calls <= 5);
  CHECK_FALSE(trials.history().admits(hone::Point{hone::Coordinate::at_level(0)}));  // it answers again afterwards
}

}  // namespace stopping
