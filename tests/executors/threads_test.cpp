#include <algorithm>
#include <atomic>
#include <chrono>
#include <csignal>
#include <latch>
#include <random>
#include <set>
#include <string>
#include <thread>

#include <hone/executors.hpp>
#include <hone/journal.hpp>
#include <hone/searchers/grid.hpp>
#include <hone/searchers/random.hpp>

#include "support/rich_study.hpp"
#include "support/searchers.hpp"
#include "support/system.hpp"

namespace {

double jittery_bowl(const hone::Params& params) {
  std::this_thread::sleep_for(std::chrono::microseconds(std::random_device()() % 1000));
  return bowl(params);
}

}  // namespace

TEST_CASE("workers run at once, each with its share of the budget", "[threads]") {
  std::latch all_here(3);
  const auto meet = [&](const hone::Params&, hone::TrialContext& trial) {
    all_here.arrive_and_wait();
    return 10 * trial.threads() + trial.worker();
  };
  std::set<double> seen;
  const hone::Options options{.max_trials = 3, .executor = hone::Threads{.workers = 3, .threads = 7}};
  for (const auto& trial : hone::Study(unit_cube(1), hone::Grid{}, options).run(meet)) seen.insert(trial.value);
  CHECK(seen == std::set{20.0, 21.0, 22.0});
  CHECK_THROWS_WITH(rich_study({.executor = hone::Threads{-1}}), mentions("workers is -1"));
}

TEST_CASE("Grid and Random give the same trials with any number of workers", "[threads]") {
  CHECK(essence(rich_study({.max_trials = 50, .executor = hone::Threads{4}}, hone::Random{})) ==
        essence(rich_study({.max_trials = 50}, hone::Random{})));
  CHECK(essence(search(jittery_bowl, unit_cube(2), hone::Grid{3}, {.executor = hone::Threads{4}})) ==
        essence(search(bowl, unit_cube(2), hone::Grid{3})));
}

TEST_CASE("batches depend on neither timing nor workers, and resume exactly from any line", "[threads]") {
  const ScratchFolder folder;
  const auto run = [&](int workers, int budget, const std::string& file) {
    return essence(search(jittery_bowl, unit_cube(2), hone::Tpe{.initial_trials = 3},
                          {.max_trials = budget,
                           .executor = hone::Threads{.workers = workers, .batch = 4},
                           .journal = hone::Journal{folder / file}}));
  };
  const auto straight = run(4, 19, "whole");
  CHECK(run(1, 19, "alone") == straight);
  CHECK(run(3, 13, "parts").size() == 13);
  CHECK(run(2, 19, "parts") == straight);
  const std::string whole = contents_of(folder / "whole");
  for (std::size_t end = whole.find('\n'); end != std::string::npos; end = whole.find('\n', end + 1)) {
    save_text(folder / "cut", whole.substr(0, end + 1));
    REQUIRE(run(4, 19, "cut") == straight);
    REQUIRE(std::ranges::count(contents_of(folder / "cut"), '[') ==
            std::ranges::count(whole, '['));  // none finished twice
  }
}

TEST_CASE("what a callback throws on a worker reaches the caller", "[threads]") {
  const auto complain = [](const hone::Record& trial) {
    if (trial.number == 5) throw std::runtime_error("enough");
  };
  CHECK_THROWS_WITH(rich_study({.on_trial = complain, .executor = hone::Threads{3}}), "enough");
}

TEST_CASE("of the trials that die together, only the guilty one is given up") {
  const ScratchFolder folder;
  const auto run = [&] {
    const auto slow_bomb = [](const hone::Params& p) {
      std::this_thread::sleep_for(std::chrono::milliseconds(p.get<int>("n") == 4 ? 10 : 40));
      return p.get<int>("n") == 4 ? std::raise(SIGKILL) : 1.0;
    };
    return search(slow_bomb, hone::Space{hone::param("n", hone::Int{0, 9})}, hone::Grid{},
                  {.executor = hone::Threads{2}, .journal = hone::Journal{folder / "j"}});
  };
  for (int attempt = 0; attempt < 3; ++attempt) CHECK(Child([&] { return run(), 0; }).wait() == -SIGKILL);
  const auto trials = run();
  CHECK((trials.count(hone::TrialState::complete) == 9 && trials[4].state == hone::TrialState::failed));
}

TEST_CASE("the first Ctrl-C ends a search cleanly, and the second the program") {
  const hone::AnyExecutor executor =
      GENERATE(hone::AnyExecutor(), hone::AnyExecutor(hone::Threads{4}), hone::AnyExecutor(hone::Processes{2}));
  const ScratchFolder folder;
  Child program([&] {
    const hone::InterruptGuard guard;
    const auto objective = [&](const hone::Params& p, hone::TrialContext& trial) {
      if (trial.number() == 0) return 5.0;
      save_text(folder / fmt::format("busy{}", trial.number()), "");
      eventually([&] { return trial.stop_requested(); });
      return bowl(p);
    };
    const auto trials = hone::Study(unit_cube(1), hone::Grid{},
                                    {.stop = guard, .executor = executor, .journal = hone::Journal{folder / "j"}})
                            .run(objective);
    save_text(folder / "result", fmt::format("{}, {}", to_string(trials.stop_reason()), trials.best().value));
    return ::pause();
  });
  REQUIRE(eventually(
      [&] { return std::filesystem::exists(folder / "busy1") && hone::load_trials(folder / "j").has_best(); }));
  program.send(SIGINT);
  CHECK(eventually([&] { return contents_of(folder / "result") == "a stop was requested, 5"; }));
  const auto saved = hone::load_trials(folder / "j");
  CHECK(saved.count(hone::TrialState::interrupted) == saved.size() - 1);
  program.send(SIGINT);
  CHECK(program.wait() == -SIGINT);
}

TEST_CASE("the guard puts the earlier handler back") {
  const auto earlier = std::signal(SIGINT, SIG_IGN);
  {
    const hone::InterruptGuard guard;
  }
  CHECK(std::signal(SIGINT, earlier) == SIG_IGN);
}

TEST_CASE("the usable cores follow affinity and the tightest quota") {
  const ScratchFolder root;
  save_text(root / "proc/self/cgroup", "0::/jobs/mine\n");
  save_text(root / "sys/fs/cgroup/jobs/mine/cpu.max", "max 100000\n");
  save_text(root / "sys/fs/cgroup/jobs/cpu.max", "250000 100000\n");
  save_text(root / "sys/fs/cgroup/cpu.max", "800000 100000\n");
  CHECK(hone::detail::quota_cores(root / "") == 2);
  save_text(root / "proc/self/cgroup", "5:cpuset:/\n4:cpu,cpuacct:/docker/abc\n");
  save_text(root / "sys/fs/cgroup/cpu/cpu.cfs_quota_us", "50000\n");
  save_text(root / "sys/fs/cgroup/cpu/cpu.cfs_period_us", "100000\n");
  CHECK(hone::detail::quota_cores(root / "") == 1);
  CHECK(Child([] {
          cpu_set_t one{};
          CPU_SET(hone::detail::to_size(::sched_getcpu()), &one);
          ::sched_setaffinity(0, sizeof one, &one);
          return hone::usable_cores();
        }).wait() == 1);
}
