// What workers inherit from the program, and what an objective's own children inherit from a worker.
#include <algorithm>
#include <cstdio>
#include <fcntl.h>
#include <filesystem>
#include <fstream>
#include <stdexcept>
#include <string>
#include <vector>

#include <hone/executors/processes.hpp>
#include <hone/searchers/grid.hpp>
#include <hone/support/posix.hpp>

#include "support/searchers.hpp"
#include "support/system.hpp"

namespace {

template <class F>
hone::Trials<int> on_two_workers(int last, const F& objective) {
  return hone::Study(hone::Int{0, last}, hone::Grid{}, {.executor = hone::Processes{2}}).run(objective);
}

std::vector<std::string> sorted_lines_of(const std::filesystem::path& path) {
  std::vector<std::string> lines;
  std::ifstream in(path);
  for (std::string line; std::getline(in, line);) lines.push_back(line);
  std::ranges::sort(lines);
  return lines;
}

}  // namespace

TEST_CASE("each worker reads an open file from where the program stood, and leaves the program there") {
  const int flags = GENERATE(O_RDONLY, O_RDONLY | O_CLOEXEC, O_RDWR, O_RDWR | O_APPEND);
  const bool deleted = GENERATE(false, true);
  const ScratchFolder folder;
  save_text(folder / "data", "0123456789");
  const hone::detail::Descriptor file(::open((folder / "data").c_str(), flags));
  if (deleted) std::filesystem::remove(folder / "data");
  const auto next_digit = [&] {
    char digit = 0;
    return ::read(file.get(), &digit, 1) == 1 ? digit - '0' : -1;
  };
  next_digit();
  const auto trials = on_two_workers(1, [&](int, hone::TrialContext& trial) {
    trial.set("closes", ::fcntl(file.get(), F_GETFD) == FD_CLOEXEC);
    return next_digit();
  });
  CHECK((trials[0].worker != trials[1].worker && trials[0].value == 1 && trials[1].value == 1));
  CHECK(trials[0].extras.get<bool>("closes") == ((flags & O_CLOEXEC) != 0));
  CHECK(next_digit() == 1);
}

TEST_CASE("workers read a file that the program has just written and not rewound") {
  const ScratchFolder folder;
  std::fstream file(folder / "data", std::ios::in | std::ios::out | std::ios::trunc);
  for (int line = 0; line < 100'000; ++line) file << "1\n";
  file.flush();
  const auto count = [&](int) {
    file.clear();
    file.seekg(0);
    int sum = 0;
    for (int one = 0; file >> one;) sum += one;
    return sum;
  };
  for (const auto& trial : on_two_workers(9, count)) CHECK(trial.value == 100'000);
  file.seekp(0) << "2" << std::flush;  // it is out of append mode again
  CHECK(count(0) == 100'001);
}

TEST_CASE("a replacement worker reads from where the first one did") {
  const ScratchFolder folder;
  save_text(folder / "data", "7 8 9");
  std::ifstream file(folder / "data");
  const auto objective = [&](int n) {
    int first = 0;
    file >> first;
    if (n == 0) std::abort();
    return first;
  };
  CHECK(hone::Study(hone::Int{0, 1}, hone::Grid{}, {.executor = hone::Processes{1}}).run(objective)[1].value == 7);
}

TEST_CASE("a log that was opened before the search gets every line once") {
  const ScratchFolder folder;
  const std::vector<std::string> lines{"0", "1", "2", "3", "4", "5", "after", "before"};
  for (const char* mode : {"w", "w+", "a", "a+"}) {
    CAPTURE(mode);
    std::FILE* log = std::fopen((folder / mode).c_str(), mode);
    std::fputs("before\n", log);
    on_two_workers(5, [&](int n) { return std::fprintf(log, "%d\n", n); });
    std::fputs("after\n", log);
    std::fclose(log);
    CHECK(sorted_lines_of(folder / mode) == lines);
  }
  std::ofstream log(folder / "stream");  // as in the manual
  log << std::unitbuf << "before\n";
  on_two_workers(5, [&](int n) { return log << fmt::format("{}\n", n), n; });
  log << "after\n";
  CHECK(sorted_lines_of(folder / "stream") == lines);
}

TEST_CASE("a child that the objective forks gives neither a result nor a report") {
  const auto objective = [](int n, hone::TrialContext& trial) {
    const pid_t child = ::fork();
    if (child == 0) {
      trial.report(5, 100);
      return n % 2 == 0 ? -1 : throw std::runtime_error("exec failed");
    }
    int status = 0;
    ::waitpid(child, &status, 0);
    trial.set("exit code", WEXITSTATUS(status));
    trial.report(1, n);
    return n;
  };
  const auto trials = on_two_workers(5, objective);
  REQUIRE(trials.count(hone::TrialState::complete) == 6);
  for (const auto& trial : trials) {
    CHECK((trial.value == trial.params && trial.curve.size() == 1));
    CHECK(trial.extras.get<int>("exit code") == trial.params % 2);
  }
}
