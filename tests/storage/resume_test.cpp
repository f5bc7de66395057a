// What a resumed study makes of failures, a changed rule and unfinished trials.
#include <atomic>
#include <cstddef>
#include <stdexcept>
#include <string>
#include <vector>

#include <hone/journal.hpp>
#include <hone/minimize.hpp>
#include <hone/searchers/grid.hpp>

#include "support/catch.hpp"
#include "support/system.hpp"

namespace resuming {

double valley(double x) { return (x - 0.3) * (x - 0.3); }
double bad_path(double /*x*/) { throw std::runtime_error("no such file"); }
double disk_gone(double /*x*/) { throw hone::FatalError("disk gone"); }

std::vector<double> counted_points(const hone::Trials<double>& trials) {
  std::vector<double> points;
  for (const auto& trial : trials) {
    if (!trial.set_aside) points.push_back(trial.params);
  }
  return points;
}

TEST_CASE("once a bug is mended, the search goes on as if it had never been there") {
  const ScratchFolder folder;
  const auto run = [&](double (*objective)(double), int trials) {
    return hone::minimize(objective, hone::Real{0, 1},
                          {.max_trials = trials, .start = {0.9}, .journal = hone::Journal{folder / "j"}});
  };
  std::size_t failures = 0;
  SECTION("a streak") {
    run(valley, 5);
    run(bad_path, 99);
    failures = 50;
  }
  SECTION("a streak from the starting point on, twice") {
    run(bad_path, 99);
    CHECK_THROWS_WITH(run(bad_path, 99).best(), mentions("no such file"));
    failures = 100;
  }
  SECTION("a whole budget") {
    run(bad_path, 12);
    failures = 12;
  }
  SECTION("a FatalError") {
    run(valley, 5);
    CHECK_THROWS_AS(run(disk_gone, 12), hone::FatalError);
    failures = 1;
  }
  const auto mended = run(valley, 12);
  CHECK(counted_points(mended) ==
        counted_points(hone::minimize(valley, hone::Real{0, 1}, {.max_trials = 12, .start = {0.9}})));
  CHECK(mended.size() == 12 + failures);
  const auto loaded = hone::load_trials(folder / "j");
  CHECK(loaded.history().counted() == 12);
  CHECK(hone::import_trials(loaded, hone::Real{0, 2}).misfits.size() == failures);
}

TEST_CASE("a few failures that did not end the search stay facts") {
  const ScratchFolder folder;
  const hone::Journal journal{folder / "j"};
  hone::minimize(valley, hone::Real{0, 1}, {.max_trials = 3, .journal = journal});
  hone::minimize(bad_path, hone::Real{0, 1}, {.max_trials = 8, .journal = journal});
  CHECK(hone::minimize(valley, hone::Real{0, 1}, {.max_trials = 10, .journal = journal})
            .count(hone::TrialState::complete) == 5);
}

TEST_CASE("a point that a new rule forbids neither wins nor runs again, until the rule goes") {
  const ScratchFolder folder;
  const hone::Journal journal{folder / "j"};
  const hone::Space all{hone::Choice{9, 8, 1, 2}};
  std::atomic<bool> stop = false;
  const auto objective = [&](int x, hone::TrialContext& trial) { return stop = x == 8, trial.stop_requested(), x; };
  hone::maximize(objective, all, hone::Grid{}, {.stop = stop, .journal = journal});
  const auto few = all.where([](int x) { return x < 5; });
  CHECK_THROWS_WITH(hone::maximize(objective, few, hone::Grid{}, {.max_trials = 1, .journal = journal}).best(),
                    mentions("1 are ruled out by `where`"));
  const auto ruled = hone::maximize(objective, few, hone::Grid{}, {.journal = journal});
  CHECK((ruled.best().params == 2 && hone::status_of(ruled[0]) == "forbidden" && ruled[1].set_aside));
  CHECK(hone::load_trials(folder / "j").best().value == 2);
  const auto freed = hone::maximize(objective, all, hone::Grid{}, {.journal = journal});
  CHECK((freed.best().params == 9 && freed.count(hone::TrialState::complete) == 4));
}

TEST_CASE("a fingerprint entry is compared even if hone has one of the same name") {
  const ScratchFolder folder;
  const auto run = [&](int version) {
    hone::minimize(valley, hone::Real{0, 1},
                   {.max_trials = 1, .fingerprint = {{"searcher", version}}, .journal = hone::Journal{folder / "j"}});
  };
  run(1);
  run(1);
  CHECK_THROWS_WITH(run(2), mentions("searcher was 1 and is now 2"));
}

TEST_CASE("a trial that goes on from a checkpoint keeps its curve and what it had measured") {
  const ScratchFolder folder;
  const auto run = [&](int from, int stop_after) {
    std::atomic<bool> stop = false;
    const auto objective = [&](double x, hone::TrialContext& trial) {
      if (from == 1) trial.constrain("memory", 3, 2);
      for (int epoch = from; epoch <= 6 && !trial.stop_requested(); stop = epoch++ == stop_after)
        trial.report(epoch, from);
      return x;
    };
    return hone::minimize(objective, hone::Real{0, 1},
                          {.max_trials = 1, .stop = stop, .journal = hone::Journal{folder / "j"}})[0];
  };
  run(1, 4);
  const auto trial = run(3, 0);  // the checkpoint is from before the last two epochs
  CHECK(trial.curve == std::vector<hone::Report>{{1, 1}, {2, 1}, {3, 3}, {4, 3}, {5, 3}, {6, 3}});
  CHECK((trial.broken == "memory" && trial.extras.get<int>("memory") == 3 && !trial.succeeded()));
  CHECK(hone::load_trials(folder / "j")[0].curve == trial.curve);
}

TEST_CASE("a file's name serves as the journal, in any of its types") {
  const ScratchFolder folder;
  const std::string name = (folder / "j").string();
  int calls = 0;
  int budget = 0;
  for (const hone::AnyJournal& journal :
       std::vector<hone::AnyJournal>{name.c_str(), name, std::string_view(name), folder / "j", hone::Journal{name}}) {
    hone::minimize([&](double x) { return ++calls, x; }, hone::Real{0, 1},
                   {.max_trials = ++budget, .journal = journal});
  }
  CHECK(calls == 5);
  CHECK(hone::load_trials(name).size() == 5);
  CHECK_THROWS_WITH(hone::minimize(valley, hone::Real{0, 1}, {.journal = "no/such/folder.jsonl"}),
                    mentions("cannot open no/such"));
}

TEST_CASE("the fold scores of a journal from the first release are read into their typed field") {
  const auto trials = hone::load_trials(HONE_TESTS_DIR "/validation/without_estimator.jsonl");
  REQUIRE(trials[0].validation);
  CHECK(*trials[0].validation ==
        hone::Validation{
            .score = 0.878629387036856,
            .test = {{"f1", 0.878629387036856, 0.008163065793332702, {0.8867924528301887, 0.8704663212435233}}},
            .fit_seconds = {0.004667235, 0.005619245},
            .score_seconds = {0.031253318, 0.019771044}});
  CHECK(trials[0].extras.get<double>("mean_test_f1") == 0.878629387036856);
}

}  // namespace resuming
