// leave HOW RANK JOURNAL: under mpirun, that rank leaves the search in that way. Whoever finishes it says so.
#include <chrono>
#include <cstdlib>
#include <string>
#include <sys/wait.h>
#include <thread>
#include <unistd.h>

#include <hone/executors/mpi.hpp>
#include <hone/journal.hpp>
#include <hone/searchers/grid.hpp>
#include <hone/space/numbers.hpp>
#include <hone/study/study.hpp>

int main(int /*argc*/, char** argv) try {
  hone::Mpi ranks;
  ranks.is_coordinator();
  int rank = 0;
  MPI_Comm_rank(MPI_COMM_WORLD, &rank);
  const std::string how = argv[1];
  const bool chosen = rank == std::stoi(argv[2]);
  if (how == "apart") MPI_Comm_split(MPI_COMM_WORLD, chosen ? 1 : 0, -rank, &ranks.communicator);
  if (chosen && (how == "return" || how == "apart")) return 0;
  if (how == "hang") ranks.stop_grace = std::chrono::milliseconds(100);

  const auto objective = [&](int n) {
    if (chosen && how == "exit") std::exit(1);
    if (chosen && how == "hang") std::this_thread::sleep_for(std::chrono::hours(1));
    if (chosen && how == "fork") {
      if (::fork() == 0) std::exit(0);
      ::wait(nullptr);
    }
    return n;
  };
  const auto on_trial = [&](const hone::Record&) {
    if (chosen && how == "exit") std::exit(1);
    if (how == "throw") throw 1;
  };
  hone::Options options{.on_trial = on_trial, .executor = ranks, .journal = hone::Journal{argv[3]}};
  if (how == "hang") options.max_time = std::chrono::seconds(3);
  fmt::print("trials={}\n", hone::Study(hone::Int{1, 9}, hone::Grid{}, options).run(objective).size());
  if (chosen && how == "linger") {
    std::this_thread::sleep_for(std::chrono::milliseconds(300));
    fmt::print("lingered\n");
  }
  if (chosen && how == "finalize") MPI_Finalize();
} catch (const hone::Error& error) {
  fmt::print("error: {}\n", error.what());
} catch (int) {
  fmt::print("caught\n");
}
