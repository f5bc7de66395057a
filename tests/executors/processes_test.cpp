#include <chrono>
#include <csignal>
#include <cstdlib>
#include <string>
#include <vector>

#include <hone/executors/processes.hpp>
#include <hone/journal.hpp>
#include <hone/searchers/grid.hpp>

#include "support/rich_study.hpp"
#include "support/searchers.hpp"
#include "support/system.hpp"

TEST_CASE("reports, extras, constraints and pruning cross the process boundary") {
  CHECK(essence(rich_study({.max_trials = 30, .executor = hone::Processes{1}})) ==
        essence(rich_study({.max_trials = 30})));
}

TEST_CASE("a crash, an exit or a hang is a failed trial that names its cause") {
  const auto fragile = [](const hone::Params& p, hone::TrialContext& trial) {
    const int n = p.get<int>("n");
    trial.report(0, n);
    if (n == 0) std::raise(SIGSEGV);
    if (n == 1) std::abort();
    if (n == 2) std::exit(7);
    if (n == 3 || (n == 4 && ::fork() == 0)) ::pause();
    if (n == 4) std::raise(SIGKILL);  // while its own child holds the socket open
    trial.set("bulk", std::vector(300'000, 1.0));
    return n;
  };
  const hone::Options options{.executor = hone::Processes{.workers = 3, .trial_timeout = std::chrono::seconds(2)}};
  const auto trials = hone::Study(hone::Space{hone::param("n", hone::Int{0, 7})}, hone::Grid{}, options).run(fragile);
  CHECK_THAT(trials[0].error, mentions("SIGSEGV"));
  CHECK_THAT(trials[1].error, mentions("SIGABRT"));
  CHECK_THAT(trials[2].error, mentions("exited with code 7"));
  CHECK_THAT(trials[3].error, mentions("timed out after 2 s"));
  CHECK_THAT(trials[4].error, mentions("SIGKILL"));
  CHECK((trials[1].curve.size() == 1 && trials.count(hone::TrialState::complete) == 3));
  CHECK(trials.best().extras.get<std::vector<double>>("bulk").size() == 300'000);
}

TEST_CASE("no descendant outlives the search, even a killed one, or keeps its journal locked") {
  const bool killed = GENERATE(false, true);
  const ScratchFolder folder;
  const auto objective = [&](const hone::Params&) {
    const pid_t grandchild = ::fork();
    if (grandchild == 0) ::pause();
    save_text(folder / "ids", fmt::format("{} {} {} ", ::getppid(), ::getpid(), grandchild));
    return killed ? ::pause() : 0.0;
  };
  const hone::Options options{.max_trials = 1, .executor = hone::Processes{2}, .journal = hone::Journal{folder / "j"}};
  Child program([&] { return search(objective, unit_cube(1), hone::Grid{}, options), ::pause(); });
  REQUIRE(eventually([&] { return !contents_of(folder / "ids").empty(); }));
  if (killed) {
    program.send(SIGKILL);
    program.wait();
    CHECK(search(bowl, unit_cube(1), hone::Grid{}, options).has_best());
  }
  std::istringstream ids(contents_of(folder / "ids"));
  for (pid_t id = 0; ids >> id;) CHECK(eventually([&] { return !is_running(id); }));
}

TEST_CASE("buffered output appears once, and a FatalError in a worker reaches the caller") {
  const ScratchFolder folder;
  std::FILE* log = std::fopen((folder / "log").c_str(), "w");
  std::fputs("before ", log);
  const auto objective = [&](const hone::Params&) -> double {
    std::fputs("trial ", log);
    throw hone::FatalError("no data");
  };
  CHECK_THROWS_WITH(search(objective, unit_cube(1), hone::Grid{}, {.executor = hone::Processes{1}}), "no data");
  std::fclose(log);
  CHECK(contents_of(folder / "log") == "before trial ");
}

TEST_CASE("a resumed trial whose worker dies keeps what it had reported and measured") {
  const ScratchFolder folder;
  const auto run = [&](const hone::Options& options, const std::function<double(int, hone::TrialContext&)>& objective) {
    return hone::Study(hone::Int{0, 0}, hone::Grid{}, options).run(objective)[0];
  };
  std::atomic<bool> stop = false;
  run({.stop = stop, .journal = folder / "j"}, [&](int, hone::TrialContext& trial) {
    trial.report(1, 10);
    trial.constrain("memory", 3, 2);
    stop = true;
    return trial.stop_requested();
  });
  const auto died = run({.executor = hone::Processes{1}, .journal = folder / "j"}, [](int, hone::TrialContext& trial) {
    trial.report(2, 20);
    return std::raise(SIGKILL);
  });
  CHECK(died.state == hone::TrialState::failed);
  CHECK(died.curve == std::vector<hone::Report>{{1, 10}, {2, 20}});
  CHECK(died.broken == "memory");
  CHECK(died.extras.get<double>("memory") == 3);
}
