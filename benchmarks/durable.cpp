// durable FOLDER: what the journal and the executors cost. Wall time, since waiting is the point.
#include <chrono>
#include <ctime>
#include <filesystem>
#include <functional>
#include <thread>

#include <hone/executors.hpp>
#include <hone/journal.hpp>
#include <hone/minimize.hpp>
#include <hone/searchers/random.hpp>

#include "support/cube.hpp"

namespace {

using namespace std::chrono_literals;
using Objective = std::function<double(const hone::Params&)>;

double wall_seconds(const std::function<void()>& work) {
  const auto start = std::chrono::steady_clock::now();
  work();
  return hone::Seconds(std::chrono::steady_clock::now() - start).count();
}

double random_search_seconds(const hone::Options& options, const Objective& objective = bench::shifted_sphere) {
  return wall_seconds([&] { hone::minimize(objective, bench::cube(5), hone::Random{}, options); });
}

// A millisecond of this thread's own CPU time, so that sharing a core cannot look like a gain.
double spin(const hone::Params& params) {
  const auto used = [] {
    timespec time{};
    clock_gettime(CLOCK_THREAD_CPUTIME_ID, &time);
    return std::chrono::seconds(time.tv_sec) + std::chrono::nanoseconds(time.tv_nsec);
  };
  for (const auto end = used() + 1ms; used() < end;) {
  }
  return bench::shifted_sphere(params);
}

double busy_share(int workers, int rounds) {
  const Objective nap = [](const hone::Params& params) {
    return std::this_thread::sleep_for(1s), bench::shifted_sphere(params);
  };
  return rounds / wall_seconds([&] {
           hone::minimize(nap, bench::cube(8), {.max_trials = workers * rounds, .executor = hone::Threads{workers}});
         });
}

}  // namespace

int main(int /*argc*/, char** argv) {
  constexpr int trials = 100'000;
  const hone::Options journalled{.max_trials = trials,
                                 .journal = hone::Journal{std::filesystem::path(argv[1]) / "hone.jsonl"}};
  const double plain = random_search_seconds({.max_trials = trials});
  const double written = random_search_seconds(journalled);
  const double reopened = random_search_seconds(journalled);
  const double forked = random_search_seconds({.max_trials = trials, .executor = hone::Processes{1}});
  const double speedup = random_search_seconds({.max_trials = 2000}, spin) /
                         random_search_seconds({.max_trials = 2000, .executor = hone::Threads{2}}, spin);
  fmt::print(R"({{"journal": {}, "reopen": {}, "processes": {}, "speedup": {}, "busy": {}}})",
             (written - plain) / trials, reopened, (forked - plain) / trials, speedup, busy_share(64, 10));
}
