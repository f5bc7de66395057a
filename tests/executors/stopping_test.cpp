// Every wait ends, and nothing is left running.
#include <atomic>
#include <chrono>
#include <csignal>
#include <filesystem>
#include <optional>
#include <sstream>
#include <string>
#include <sys/resource.h>
#include <thread>

#include <hone/executors.hpp>
#include <hone/executors/inherited_files.hpp>
#include <hone/executors/socket.hpp>
#include <hone/journal.hpp>
#include <hone/searchers/grid.hpp>
#include <hone/searchers/tpe.hpp>

#include "support/searchers.hpp"
#include "support/system.hpp"

namespace {

struct OnceFileExists {
  std::filesystem::path path;
  bool stop_requested() const { return std::filesystem::exists(path); }
};

}  // namespace

TEST_CASE("a hung trial is killed after the grace, and runs again on resuming") {
  const bool by_time = GENERATE(false, true);
  const ScratchFolder folder;
  hone::Options options{.executor = hone::Processes{.workers = 1, .stop_grace = std::chrono::milliseconds(50)},
                        .journal = hone::Journal{folder / "j"}};
  if (by_time) options.max_time = std::chrono::seconds(1);
  if (!by_time) options.stop = OnceFileExists{folder / "stop"};
  const auto trials = hone::Study(hone::Int{0, 2}, hone::Grid{}, options).run([&](int, hone::TrialContext& trial) {
    trial.report(1, 5);
    save_text(folder / "stop", "");
    return ::pause();
  });
  CHECK(trials.stop_reason() == (by_time ? hone::StopReason::max_time : hone::StopReason::requested));
  REQUIRE(trials.size() == 1);
  CHECK(trials[0].state == hone::TrialState::interrupted);
  CHECK_THAT(trials[0].error, mentions("still running 0.05 s after"));
  if (!by_time) CHECK(trials[0].curve.size() == 1);
  const auto resumed =
      hone::Study(hone::Int{0, 2}, hone::Grid{}, {.journal = options.journal}).run([](int n) { return n; });
  CHECK(resumed.count(hone::TrialState::complete) == 3);
}

TEST_CASE("a trial that ends within the grace keeps its result") {
  const ScratchFolder folder;
  const auto grace = GENERATE(std::optional<hone::Seconds>(), std::optional<hone::Seconds>(60));
  const hone::Options options{.stop = OnceFileExists{folder / "stop"},
                              .executor = hone::Processes{.workers = 1, .stop_grace = grace}};
  const auto trials = hone::Study(hone::Int{3, 9}, hone::Grid{}, options).run([&](int n) {
    save_text(folder / "stop", "");
    std::this_thread::sleep_for(std::chrono::milliseconds(150));
    return n;
  });
  CHECK((trials.size() == 1 && trials.best().value == 3));
  CHECK_THROWS_WITH(
      search(bowl, unit_cube(1), hone::Grid{}, {.executor = hone::Processes{.stop_grace = hone::Seconds(-1)}}),
      mentions("stop_grace is -1"));
}

TEST_CASE("a wait for half a message, or for room to send one, can be given up") {
  auto [ours, theirs] = hone::detail::Socket::pair();
  int asked = 0;
  ours.wait_only_while([&] { return ++asked < 2; });
  SECTION("receiving") {
    const std::string message = hone::detail::to_wire(std::string("the whole message"));
    REQUIRE(::write(theirs.get(), message.data(), 12) == 12);
    CHECK(ours.receive().empty());
  }
  SECTION("sending") { ours.send(std::string(1 << 24, 'x')); }
  CHECK(asked == 2);
  CHECK(theirs.receive().empty());
}

TEST_CASE("a stop request ends the search though the helper process is suspended") {
  const ScratchFolder folder;
  const hone::Options options{.stop = OnceFileExists{folder / "stop"},
                              .executor = hone::Processes{.workers = 1, .stop_grace = hone::Seconds(0)}};
  const auto objective = [&](const hone::Params&) {
    ::kill(::getppid(), SIGSTOP);
    save_text(folder / "stop", "");
    return 1.0 * ::pause();
  };
  CHECK_THROWS_WITH(search(objective, unit_cube(1), hone::Grid{}, options), mentions("does not answer"));
}

TEST_CASE("after a stop request the rest of a batch does not start, and a resume runs it") {
  const ScratchFolder folder;
  std::atomic<bool> stop = false;
  int calls = 0;
  const auto objective = [&](int n) { return stop = ++calls == 3, n; };
  const hone::Options options{
      .stop = stop, .executor = hone::Threads{.workers = 1, .batch = 10}, .journal = hone::Journal{folder / "j"}};
  const auto stopped = hone::Study(hone::Int{0, 9}, hone::Grid{}, options).run(objective);
  CHECK((calls == 3 && stopped.count(hone::TrialState::interrupted) == 7));
  stop = false;
  CHECK(hone::Study(hone::Int{0, 9}, hone::Grid{}, options).run(objective).count(hone::TrialState::complete) == 10);
  CHECK(calls == 10);
}

TEST_CASE("in a worker, one thread can poll for a stop while another reports", "[threads]") {
  const auto objective = [](int n, hone::TrialContext& trial) {
    std::atomic<bool> done = false;
    std::thread watcher([&] {
      while (!done && !trial.stop_requested()) std::this_thread::yield();
    });
    const auto end = std::chrono::steady_clock::now() + std::chrono::milliseconds(400);
    for (int step = 0; std::chrono::steady_clock::now() < end; ++step) trial.report(step, n);
    done = true;
    watcher.join();
    return n;
  };
  const hone::Options options{.executor =
                                  GENERATE(as<hone::AnyExecutor>{}, hone::Serial{},
                                           hone::Processes{.workers = 2, .trial_timeout = std::chrono::seconds(30)})};
  CHECK(hone::Study(hone::Int{0, 1}, hone::Grid{}, options).run(objective).count(hone::TrialState::complete) == 2);
}

TEST_CASE("a trial's child ends when the program and its helper get a signal, with or without the worker") {
  const int signal = GENERATE(SIGTERM, SIGHUP, SIGKILL);
  const bool worker_too = GENERATE(false, true);
  const ScratchFolder folder;
  const auto objective = [&](const hone::Params&) {
    const pid_t child = ::fork();
    if (child == 0) ::execlp("sleep", "sleep", "60", nullptr);
    save_text(folder / "ids", fmt::format("{} {} {}", ::getppid(), ::getpid(), child));
    return 1.0 * ::pause();
  };
  Child program([&] {
    std::signal(SIGTERM, SIG_DFL);
    std::signal(SIGHUP, SIG_DFL);
    return search(objective, unit_cube(1), hone::Grid{}, {.max_trials = 1, .executor = hone::Processes{1}}), 0;
  });
  REQUIRE(eventually([&] { return !contents_of(folder / "ids").empty(); }));
  pid_t helper = 0;
  pid_t worker = 0;
  pid_t child = 0;
  REQUIRE(std::istringstream(contents_of(folder / "ids")) >> helper >> worker >> child);
  program.send(SIGSTOP);  // so that it cannot tidy up in between
  if (worker_too) ::kill(worker, signal);
  ::kill(helper, signal);
  program.send(signal);
  program.send(SIGCONT);
  CHECK(program.wait() == -signal);
  for (const pid_t id : {helper, worker, child}) CHECK(eventually([&] { return !is_running(id); }));
}

TEST_CASE("a worker that is terminated while the search is stopping leaves an interrupted trial") {
  const ScratchFolder folder;
  const hone::Options options{.stop = OnceFileExists{folder / "stop"}, .executor = hone::Processes{1}};
  const auto trials = hone::Study(hone::Int{0, 5}, hone::Grid{}, options).run([&](int n) {
    if (n == 1) save_text(folder / "stop", "");
    return std::raise(SIGTERM);
  });
  REQUIRE(trials.size() == 2);
  CHECK((trials[0].state == hone::TrialState::failed && trials[1].state == hone::TrialState::interrupted));
}

TEST_CASE("workers end with the program, though another child of it lives on") {
  const ScratchFolder folder;
  const auto objective = [&](int n) {
    if (n == 1) save_text(folder / "worker", std::to_string(::getpid()));
    return n == 0 ? 0 : ::pause();
  };
  const auto fork_a_child = [&](const hone::Record&) {
    if (::fork() != 0) return;
    while (std::filesystem::exists(folder / ".")) std::this_thread::sleep_for(std::chrono::milliseconds(20));
    ::_exit(0);
  };
  const hone::Options options{.on_trial = fork_a_child, .executor = hone::Processes{1}};
  Child program([&] { return hone::Study(hone::Int{0, 1}, hone::Grid{}, options).run(objective), 0; });
  REQUIRE(eventually([&] { return !contents_of(folder / "worker").empty(); }));
  program.send(SIGKILL);
  CHECK(eventually([&] { return !is_running(std::stoi(contents_of(folder / "worker"))); }));
}

TEST_CASE("as many workers as the limit on open files allows all work, and more are an error") {
  const ScratchFolder folder;
  Child program([&] {
    const rlim_t most = hone::detail::open_descriptors().size() + 12;
    const rlimit limit{most, most};
    ::setrlimit(RLIMIT_NOFILE, &limit);
    for (int workers = 1;; ++workers) {
      try {
        const auto trials =
            search(bowl, unit_cube(1), hone::Tpe{}, {.max_trials = workers, .executor = hone::Processes{workers}});
        if (trials.count(hone::TrialState::complete) != trials.size()) return 0;
      } catch (const hone::Error& error) {
        save_text(folder / "error", error.what());
        return workers;
      }
    }
  });
  CHECK(program.wait() == 9);
  CHECK_THAT(contents_of(folder / "error"), mentions("workers is 9") && mentions("ulimit -n"));
}
