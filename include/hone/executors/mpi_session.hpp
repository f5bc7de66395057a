// Starting and ending MPI, so that no rank waits for one that has left.
#pragma once

#include <algorithm>
#include <chrono>
#include <cstdio>
#include <cstdlib>
#include <functional>
#include <numeric>
#include <string>
#include <string_view>
#include <thread>
#include <vector>

#include <mpi.h>

#include <hone/executors/remote.hpp>
#include <hone/support/error.hpp>

namespace hone::detail {

// MPI's own waiting spins, which would take a core from the trials.
inline void sleep_until_true(const std::function<bool()>& condition) {
  constexpr int eager_tries = 100;
  constexpr int longest_pause = 1000;  // microseconds
  for (int tries = 0; !condition(); tries = std::min(tries + 1, eager_tries + longest_pause)) {
    if (tries > eager_tries) std::this_thread::sleep_for(std::chrono::microseconds(tries - eager_tries));
  }
}

inline bool has_message(int from, MPI_Comm ranks, MPI_Status& status) {
  int arrived = 0;
  MPI_Iprobe(from, 0, ranks, &arrived, &status);
  return arrived != 0;
}

[[noreturn]] inline void abort_job(std::string_view cause) {
  std::fputs(fmt::format("hone ends the MPI job: {}\n", cause).c_str(), stderr);
  flush_output();
  MPI_Abort(MPI_COMM_WORLD, EXIT_FAILURE);
  std::_Exit(EXIT_FAILURE);
}

// MPI is started once for a process, so this is too.
class MpiSession {
 public:
  // Does nothing if MPI is running, apart from checking that the ranks have found each other.
  static const MpiSession& start(MPI_Comm used) {
    static const MpiSession session;
    if (used != MPI_COMM_SELF) check_world_size();
    return session;
  }

  // A copy of MPI_COMM_WORLD for MpiExitGuard. Null if the program started MPI, and so ends it.
  MPI_Comm notices() const { return notices_; }

 private:
  MpiSession() {
    int started = 0;
    MPI_Initialized(&started);
    if (started != 0) return;
    int provided = 0;
    MPI_Init_thread(nullptr, nullptr, MPI_THREAD_SERIALIZED, &provided);
    MPI_Comm_dup(MPI_COMM_WORLD, &notices_);
    // MPI_Finalize first deletes the attributes of MPI_COMM_SELF, whoever calls it.
    int key = MPI_KEYVAL_INVALID;
    MPI_Comm_create_keyval(MPI_COMM_NULL_COPY_FN, await_other_ranks, &key, nullptr);
    MPI_Comm_set_attr(MPI_COMM_SELF, key, static_cast<void*>(&notices_));
    static const ForkCheck fork_check;
    std::atexit([] {
      int ended = 0;
      MPI_Finalized(&ended);
      if (ended == 0 && !fork_check.in_forked_copy()) MPI_Finalize();
    });
  }

  // Waits until all ranks are leaving, or a notice shows that one of them needs this rank.
  static int await_other_ranks(MPI_Comm /*self*/, int /*key*/, void* attribute, void* /*unused*/) {
    MPI_Comm& notices = *static_cast<MPI_Comm*>(attribute);
    flush_output();
    MPI_Request barrier = MPI_REQUEST_NULL;
    MPI_Ibarrier(notices, &barrier);
    sleep_until_true([&] {
      if (MPI_Status status; has_message(MPI_ANY_SOURCE, notices, status)) {
        int rank = 0;
        MPI_Comm_rank(notices, &rank);
        abort_job(fmt::format("rank {} is exiting, but rank {} needs it for a search", rank, status.MPI_SOURCE));
      }
      int all_leaving = 0;
      MPI_Test(&barrier, &all_leaving, MPI_STATUS_IGNORE);
      return all_leaving != 0;
    });
    return MPI_Comm_free(&notices);
  }

  // Under a launcher that it does not understand, MPI makes each task a world of its own.
  static void check_world_size() {
    int size = 0;
    MPI_Comm_size(MPI_COMM_WORLD, &size);
    if (size > 1) return;
    for (const char* name : {"OMPI_COMM_WORLD_SIZE", "PMI_SIZE", "SLURM_STEP_NUM_TASKS", "SLURM_NTASKS"}) {
      const char* const tasks = std::getenv(name);
      if (tasks == nullptr) continue;
      require(std::strtol(tasks, nullptr, 10) <= 1,
              "Mpi: {} is {}, but MPI sees only this process, so each task would search alone. Start the program with "
              "srun --mpi=pmix, or with the mpirun of the MPI that it was built with",
              name, tasks);
      return;  // the innermost launcher decides
    }
  }

  MPI_Comm notices_ = MPI_COMM_NULL;
};

// Lives while the ranks of a communicator work together. At the start its rank 0 and each other rank send each other a
// notice, which they receive only at the end. So a rank that exits before or during that time finds one waiting.
class MpiExitGuard {
 public:
  explicit MpiExitGuard(MPI_Comm ranks) : notices_(MpiSession::start(ranks).notices()) {
    if (notices_ == MPI_COMM_NULL) return;
    peers_ = peers_in(ranks);
    for (const int peer : peers_) MPI_Isend(nullptr, 0, MPI_BYTE, peer, 0, notices_, &requests_.emplace_back());
  }

  MpiExitGuard(const MpiExitGuard&) = delete;
  MpiExitGuard& operator=(const MpiExitGuard&) = delete;

  ~MpiExitGuard() {
    for (const int peer : peers_) MPI_Recv(nullptr, 0, MPI_BYTE, peer, 0, notices_, MPI_STATUS_IGNORE);
    for (MPI_Request& request : requests_) MPI_Wait(&request, MPI_STATUS_IGNORE);
  }

 private:
  // As ranks of MPI_COMM_WORLD.
  static std::vector<int> peers_in(MPI_Comm ranks) {
    int rank = 0;
    int size = 0;
    MPI_Comm_rank(ranks, &rank);
    MPI_Comm_size(ranks, &size);
    if (size == 1) return {};
    std::vector<int> peers(rank == 0 ? to_size(size - 1) : 1);
    if (rank == 0) std::iota(peers.begin(), peers.end(), 1);
    MPI_Group group = MPI_GROUP_NULL;
    MPI_Group world = MPI_GROUP_NULL;
    MPI_Comm_group(ranks, &group);
    MPI_Comm_group(MPI_COMM_WORLD, &world);
    std::vector<int> in_world(peers.size());
    MPI_Group_translate_ranks(group, static_cast<int>(peers.size()), peers.data(), world, in_world.data());
    MPI_Group_free(&group);
    MPI_Group_free(&world);
    return in_world;
  }

  MPI_Comm notices_;
  std::vector<int> peers_;
  std::vector<MPI_Request> requests_;
};

}  // namespace hone::detail
