#include <algorithm>
#include <array>
#include <atomic>
#include <chrono>
#include <cmath>
#include <limits>
#include <set>
#include <stdexcept>
#include <string>
#include <thread>
#include <vector>

#include <hone/minimize.hpp>
#include <hone/searchers/grid.hpp>
#include <hone/searchers/random.hpp>

#include "support/catch.hpp"

namespace {

using namespace std::chrono_literals;

double identity(int x) { return x; }
double always_throws(int /*x*/) { throw std::runtime_error("bad path"); }

hone::Trials<int> count_up(const hone::Options& options, double (*objective)(int) = identity) {
  return hone::optimize(objective, hone::Int{1, 1000}, hone::Grid{}, options);
}

struct Knobs {
  double rate = 0.5;
  bool on = false;
};

hone::Space<Knobs> knobs() {
  return hone::Space{hone::param("on", &Knobs::on, hone::Bool{}),
                     hone::param("rate", &Knobs::rate, hone::Real{0, 1}).when("on", true)};
}

struct PrunesAboveTen {
  static bool should_prune(const hone::History& /*history*/, const hone::Record& trial) {
    return trial.curve.back().value > 10;
  }
};

}  // namespace

TEST_CASE("each rule stops the search, and says so") {
  using enum hone::StopReason;
  const auto stops = [](const hone::Options& options, hone::StopReason reason, std::size_t size) {
    const auto trials = count_up(options);
    CHECK(to_string(trials.stop_reason()) == to_string(reason));
    CHECK(trials.size() == size);
  };
  stops({}, exhausted, 1000);
  stops({.max_trials = 7}, max_trials, 7);
  stops({.max_time = 0s}, max_time, 0);
  stops({.direction = hone::Direction::maximize, .target = 5}, target, 5);
  stops({.patience = 3}, no_progress, 4);
  stops({.on_trial =
             [](const hone::Trial<int>& trial) { return trial.params == 6 ? hone::Next::stop : hone::Next::proceed; }},
        callback, 6);
  std::atomic<bool> flag = false;
  stops({.stop = flag, .on_trial = [&](const hone::Record& trial) { flag = trial.number == 1; }}, requested, 2);
}

TEST_CASE("the default budget is 100 trials, or unlimited with max_time") {
  CHECK(hone::minimize(identity, hone::Int{1, 300}, hone::Random{}).size() == 100);
  CHECK(hone::minimize(identity, hone::Int{1, 300}, hone::Random{}, {.max_time = 1h}).size() == 300);
}

TEST_CASE("bad options are refused by name") {
  CHECK_THROWS_WITH(count_up({.max_trials = -1}), mentions("max_trials is -1"));
  CHECK_THROWS_WITH(count_up({.max_time = -1s}), mentions("max_time is -1"));
  CHECK_THROWS_WITH(count_up({.target = std::nan("")}), mentions("target"));
  CHECK_THROWS_WITH(count_up({.patience = 0}), mentions("patience is 0"));
  CHECK_THROWS_WITH(count_up({.on_trial = [](const hone::Trial<double>&) {}}), mentions("on_trial"));
  CHECK_THROWS_WITH(hone::minimize(identity, hone::Int{1, 3}, hone::Grid{}, {.direction = hone::Direction::maximize}),
                    mentions("contradicts"));
}

TEST_CASE("when everything fails, a sampled search gives up, a grid does not, and best() says why") {
  const auto sampled = hone::minimize(always_throws, hone::Int{1, 5000}, hone::Random{}, {.max_trials = 1000});
  CHECK((sampled.size() == 50 && sampled.stop_reason() == hone::StopReason::failures && !sampled.has_best()));
  CHECK_THROWS_WITH(sampled.best(), mentions("50 of 50 failed") && mentions("bad path"));
  CHECK(count_up({}, always_throws).size() == 1000);
  CHECK(count_up({.max_failures = 3}, always_throws).size() == 3);
  CHECK_THROWS_WITH(count_up({.max_trials = 0}).best(), mentions("none was run"));
}

TEST_CASE("a result that is not finite, or any exception, fails its trial with the reason") {
  const auto trials = count_up({.max_trials = 4}, [](int x) -> double {
    if (x == 3) throw 3;
    return x == 1 ? -std::numeric_limits<double>::infinity() : x == 2 ? std::nan("") : x;
  });
  CHECK(trials[0].error == "the objective returned -inf");
  CHECK(trials[1].error == "the objective returned nan");
  CHECK_THAT(trials[2].error, mentions("not a std::exception"));
  CHECK(trials.best().params == 4);
}

TEST_CASE("a FatalError ends the search, and the study keeps its trials") {
  hone::Study study{hone::Int{1, 9}, hone::Grid{}};
  CHECK_THROWS_AS(study.run([](int x) { return x < 3 ? x : throw hone::FatalError("disk gone"); }), hone::FatalError);
  CHECK((study.trials().size() == 3 && study.trials()[2].error == "disk gone"));
}

TEST_CASE("the best is the value that the objective saw, with the user's sign, and ties go to the earliest") {
  CHECK(hone::minimize(identity, hone::Choice{2, 3, 1}, hone::Grid{}).best().params == 1);
  const auto& best = hone::maximize([](int x) { return std::min(x, 3); }, hone::Int{1, 9}, hone::Grid{}).best();
  CHECK((best.params == 3 && best.value == 3));
  const auto top = count_up({.direction = hone::Direction::maximize, .max_trials = 5}).top(2);
  CHECK((top.size() == 2 && top[0].params == 5 && top[1].params == 4));
  CHECK(count_up({.max_trials = 2}).top(9).size() == 2);
  CHECK_THROWS_WITH(count_up({.max_trials = 2})[2], mentions("no trial 2"));
}

TEST_CASE("with repeats, the best is the best mean") {
  const std::array scores{0.0, 4.0, 9.0, 4.0, 9.0, 7.0};
  const auto noisy = [&](int /*x*/, hone::TrialContext& trial) { return scores.at(trial.number()); };
  const auto trials = hone::minimize(noisy, hone::Int{1, 2}, hone::Grid{.passes = 3}, {.repeats = true});
  CHECK((trials.best().params == 2 && trials.mean_value(trials.best()) == 5));
  CHECK(trials.top(9).size() == 2);
}

TEST_CASE("starting points come first, and known ones cost no call") {
  int calls = 0;
  const auto rate = [&](const Knobs& k) { return ++calls, k.rate; };
  const auto trials =
      hone::minimize(rate, knobs(), hone::Random{},
                     {.max_trials = 5,
                      .start = {Knobs{0.25, true}, hone::known(Knobs{0.75, true}, -1), hone::named({{"rate", 1}}),
                                Knobs{0.75, true}, hone::named({{"on", true}})}});
  CHECK((calls == 4 && trials.best().number == 0 && trials.best().value == -1));
  CHECK((trials[1].value == 0.25 && trials[2].value == 1 && trials[3].params.on && trials[3].value != 0.25));
}

TEST_CASE("a bad starting point is refused on entry") {
  const auto enter = [](const hone::StartingPoint& start) {
    hone::Study{knobs().where([](const Knobs& k) { return k.rate != 0; }), hone::Random{}, {.start = {start}}};
  };
  CHECK_THROWS_WITH(enter(hone::named({{"rat", 0.1}})), mentions("starting point 1") && mentions("no parameter 'rat'"));
  CHECK_THROWS_WITH(enter(hone::named({{"on", "true"}})), mentions(R"('on' is "true")"));
  CHECK_THROWS_WITH(enter(hone::named({{"on", false}, {"rate", 0.1}})), mentions("inactive"));
  CHECK_THROWS_WITH(enter(Knobs{2, true}), mentions("'rate' is 2"));
  CHECK_THROWS_WITH(enter(Knobs{0, true}), mentions("where"));
  CHECK_THROWS_WITH(enter(std::vector{1}), mentions("type"));
  CHECK_THROWS_WITH(enter(hone::known(hone::named({{"on", true}}), 1)), mentions("every active parameter"));
}

TEST_CASE("a trial keeps its curve, extras, duration and a seed of its own") {
  std::set<std::uint64_t> seeds;
  const auto objective = [&](int x, hone::TrialContext& trial) {
    seeds.insert(trial.seed());
    trial.report(1, 9);
    trial.report(x, 8);
    trial.set("name", "first");
    trial.set("name", "text");
    trial.set("folds", std::vector{1.0, 2.0});
    std::this_thread::sleep_for(2ms);
    return x;
  };
  const auto trials = hone::minimize(objective, hone::Int{1, 3}, hone::Grid{});
  CHECK_THAT(trials[0].error, mentions("steps must rise"));
  CHECK((seeds.size() == 3 && trials[1].duration >= 2ms && trials[2].started >= 2ms));
  CHECK(trials[1].curve == std::vector<hone::Report>{{1, 9}, {2, 8}});
  CHECK(trials[1].extras.get<std::string>("name") == "text");
  CHECK(trials[1].extras.get<std::vector<double>>("folds").size() == 2);
  CHECK_THROWS_WITH(trials[1].extras.get<double>("name"), mentions("does not fit"));
}

TEST_CASE("pruned, interrupted and infeasible trials never win") {
  std::atomic<bool> flag = false;
  const auto objective = [&](int x, hone::TrialContext& trial) {
    trial.report(0, x == 1 ? 11 : 0);
    trial.constrain("memory", x == 2 ? 101 : 100, 100);
    flag = x == 4;
    return trial.stop_requested() ? -1 : x;
  };
  const auto trials =
      hone::minimize(objective, hone::Int{1, 9}, hone::Grid{}, {.stop = flag, .pruner = PrunesAboveTen{}});
  CHECK((trials[0].state == hone::TrialState::pruned && trials[0].value == 11));
  CHECK((trials[1].state == hone::TrialState::complete && !trials[1].feasible()));
  CHECK(trials[3].state == hone::TrialState::interrupted);
  CHECK((trials.size() == 4 && trials.best().params == 3 && trials.stop_reason() == hone::StopReason::requested));
}

TEST_CASE("results may be told in any order, but only once and only to their own study") {
  hone::Study study{hone::Int{1, 3}, hone::Grid{}};
  const auto first = *study.ask();
  const auto second = *study.ask();
  const auto third = *study.ask();
  const auto snapshot = study.trials();
  CHECK(!study.ask());
  study.context(third).set("note", 1);
  study.tell(third, 0.5);
  study.fail(first, "no GPU");
  CHECK_THROWS_WITH(study.tell(third, 0.1), mentions("told already"));
  CHECK_THROWS_WITH((hone::Study{hone::Int{1, 3}, hone::Grid{}}.tell(second, 1)), mentions("another study"));
  CHECK((study.trials().best().extras.contains("note") && study.trials()[0].error == "no GPU"));
  CHECK((study.trials().count(hone::TrialState::running) == 1 && snapshot.count(hone::TrialState::running) == 3));
}

TEST_CASE("threads that share a study try each point once") {
  hone::Study study{hone::Int{1, 400}, hone::Grid{}};
  std::vector<std::thread> threads(4);
  for (std::thread& thread : threads) {
    thread = std::thread([&] {
      while (const auto trial = study.ask()) study.tell(*trial, trial->params);
    });
  }
  for (std::thread& thread : threads) thread.join();
  std::set<double> values;
  for (const auto& trial : study.trials()) values.insert(trial.value);
  CHECK((values.size() == 400 && study.trials().size() == 400));
}

TEST_CASE("a continuous space with no feasible point ends with its own reason") {
  const auto nothing = hone::Space{hone::Real{0, 1}}.where([](double x) { return x > 2; });
  hone::Study study{nothing, hone::Random{}};
  CHECK((!study.ask() && study.trials().stop_reason() == hone::StopReason::no_feasible_point));
}
