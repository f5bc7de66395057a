// search JOURNAL [TRIAL]: under mpirun, every rank says whether it has the trials of a serial search.
// The coordinator is killed when that trial ends.
#include <csignal>
#include <cstddef>
#include <set>
#include <string>

#include <hone/executors/mpi.hpp>
#include <hone/journal.hpp>
#include <hone/searchers/random.hpp>

#include "support/rich_study.hpp"

int main(int argc, char** argv) {
  int heard = 0;
  const auto on_trial = [&](const hone::Record& trial) {
    ++heard;
    if (argc > 2 && trial.number == std::stoul(argv[2])) std::raise(SIGKILL);
  };
  try {
    const auto trials =
        rich_study({.max_trials = 60, .on_trial = on_trial, .executor = hone::Mpi{}, .journal = hone::Journal{argv[1]}},
                   hone::Random{});
    std::set<int> workers;
    for (const auto& trial : trials) workers.insert(trial.worker);
    const bool same = essence(trials) == essence(rich_study({.max_trials = 60}, hone::Random{}));
    fmt::print("same={} workers={}\n", same, workers.size());
    if (hone::Mpi{}.is_coordinator()) fmt::print("heard={}\n", heard);
  } catch (const hone::Error& error) {
    fmt::print("error: {}\n", error.what());
  }
}
