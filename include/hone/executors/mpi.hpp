// Needs MPI: link the CMake target hone::mpi.
#pragma once

#include <algorithm>
#include <cstddef>
#include <exception>
#include <functional>
#include <optional>
#include <string>
#include <utility>
#include <vector>

#include <mpi.h>

#include <hone/core/executor.hpp>
#include <hone/executors/mpi_session.hpp>
#include <hone/executors/remote.hpp>
#include <hone/executors/stop_grace.hpp>
#include <hone/support/error.hpp>

namespace hone {
namespace detail {

// A communicator of hone's own, so that its messages and the user's never mix.
class MpiGroup {
 public:
  explicit MpiGroup(MPI_Comm parent) : exit_guard_(parent) {
    MPI_Comm_dup(parent, &ranks_);
    MPI_Comm_rank(ranks_, &rank_);
    MPI_Comm_size(ranks_, &size_);
  }

  MpiGroup(const MpiGroup&) = delete;
  MpiGroup& operator=(const MpiGroup&) = delete;
  ~MpiGroup() { MPI_Comm_free(&ranks_); }

  bool coordinates() const { return rank_ == 0; }
  int size() const { return size_; }

  void send(int to, const std::string& message) const {
    MPI_Send(message.data(), static_cast<int>(message.size()), MPI_BYTE, to, 0, ranks_);
  }

  // The sender, and its message. `meanwhile` is called at least once, and then as long as it waits.
  std::pair<int, std::string> receive(int from, const std::function<void()>& meanwhile = [] {}) const {
    MPI_Status status;
    sleep_until_true([&] {
      meanwhile();
      return has_message(from, ranks_, status);
    });
    int size = 0;
    MPI_Get_count(&status, MPI_BYTE, &size);
    std::string message(to_size(size), '\0');
    MPI_Recv(message.data(), size, MPI_BYTE, status.MPI_SOURCE, 0, ranks_, MPI_STATUS_IGNORE);
    return {status.MPI_SOURCE, std::move(message)};
  }

  // The coordinator's message, on every rank.
  std::string share(const std::string& message) const {
    if (!coordinates()) return receive(0).second;
    for (int rank = 1; rank < size_; ++rank) send(rank, message);
    return message;
  }

  // Whatever the coordinator throws, every rank does, so that none waits for ever.
  void on_coordinator(const std::function<void()>& work, const std::function<void()>& then_anyway = [] {}) const {
    try {
      if (coordinates()) work();
    } catch (const std::exception& error) {
      then_anyway();
      share(std::string("the coordinator failed: ") + error.what());
      throw;
    } catch (...) {
      then_anyway();
      share("the coordinator failed");
      throw;
    }
    then_anyway();
    if (const std::string error = share(""); !error.empty()) throw Error(error);
  }

 private:
  MpiExitGuard exit_guard_;
  MPI_Comm ranks_ = MPI_COMM_NULL;
  int rank_ = 0;
  int size_ = 0;
};

class MpiChannel final : public Channel {
 public:
  MpiChannel(const MpiGroup& group, int peer) : group_(&group), peer_(peer) {}
  void send(const std::string& message) override { group_->send(peer_, message); }
  std::string receive() override { return group_->receive(peer_).second; }

 private:
  const MpiGroup* group_;
  int peer_;
};

// Worker w is rank w + 1.
class MpiCoordinator {
 public:
  MpiCoordinator(Job& job, const MpiGroup& group, int threads, StopGrace grace)
      : job_(&job), group_(&group), threads_(threads), grace_(grace), trials_(to_size(group.size() - 1)) {}

  void run() {
    while (assign(job_->next_suspect(0))) {
      while (busy()) receive_next();
    }
    for (int worker = 0; std::cmp_less(worker, trials_.size()); ++worker) assign(job_->next(worker));
    while (busy()) {
      if (const auto worker = receive_next()) assign(job_->next(*worker));
    }
  }

  // After an error, workers may still be busy. They are told to stop, and their outcomes are dropped.
  void dismiss() {
    while (busy()) {
      auto [rank, message] = receive();
      if (WireReader(message).take<WorkerMessage>() == WorkerMessage::outcome) {
        trials_[to_size(rank - 1)].reset();
      } else {
        group_->send(rank, "");
      }
    }
    group_->share("");
  }

 private:
  bool busy() const {
    return std::ranges::any_of(trials_, [](const auto& trial) { return trial.has_value(); });
  }

  std::pair<int, std::string> receive() {
    return group_->receive(MPI_ANY_SOURCE, [this] {
      if (grace_.is_over()) give_up();
    });
  }

  // MPI cannot end one rank without the others.
  [[noreturn]] void give_up() {
    std::string cause = grace_.cause();
    try {
      for (const std::optional<std::size_t>& trial : trials_) {
        if (trial) job_->finish(*trial, {.state = TrialState::interrupted, .error = cause});
      }
    } catch (const std::exception& error) {
      cause += fmt::format(", and {}", error.what());
    }
    abort_job(cause);
  }

  bool assign(std::optional<Task> task) {
    if (!task) return false;
    task->threads = threads_;
    trials_[to_size(task->worker)] = task->number;
    group_->send(task->worker + 1, to_wire(*task));
    return true;
  }

  // Handles one message. Returns its worker, if that has finished its trial.
  std::optional<int> receive_next() {
    auto [rank, message] = receive();
    std::optional<std::size_t>& trial = trials_[to_size(rank - 1)];
    MpiChannel worker(*group_, rank);
    auto outcome = handle_message(*job_, worker, *trial, message);
    if (!outcome) return std::nullopt;
    job_->finish(*std::exchange(trial, std::nullopt), *std::move(outcome));
    return rank - 1;
  }

  Job* job_;
  const MpiGroup* group_;
  int threads_;
  StopGrace grace_;
  std::vector<std::optional<std::size_t>> trials_;
};

}  // namespace detail

// Every rank runs the same program and makes the same call. Rank 0 coordinates, calls back and keeps the journal,
// and the others evaluate. All return the same trials. It starts MPI unless the program has.
struct Mpi {
  MPI_Comm communicator = MPI_COMM_WORLD;

  // What each trial is told that it may use.
  int threads_per_trial = 1;

  // If a trial is still running this long after max_time or a stop request, the whole job is aborted. Only a journal
  // keeps the trials then, so by default the search waits.
  std::optional<Seconds> stop_grace{};

  // True on one rank, which is the one to print and to write files.
  bool is_coordinator() const {
    detail::MpiSession::start(communicator);
    int rank = 0;
    MPI_Comm_rank(communicator, &rank);
    return rank == 0;
  }

  void coordinate(const std::function<void()>& set_up) const {
    detail::require(threads_per_trial >= 1, "Mpi: threads_per_trial is {}, but must be at least 1", threads_per_trial);
    detail::MpiGroup(communicator).on_coordinator(set_up);
  }

  void run(Job& job) const {
    const detail::StopGrace grace("Mpi", job, stop_grace);
    const detail::MpiGroup group(communicator);
    if (group.size() == 1) return Serial::run(job);
    detail::MpiCoordinator coordinator(job, group, threads_per_trial, grace);
    group.on_coordinator([&] { coordinator.run(); },
                         [&] {
                           detail::MpiChannel channel(group, 0);
                           group.coordinates() ? coordinator.dismiss() : detail::serve(job, channel);
                         });
    share_trials(job, group);
  }

 private:
  static void share_trials(Job& job, const detail::MpiGroup& group) {
    detail::WireWriter writer;
    writer.put(job.stop_reason());
    writer.put(job.history().size());
    for (std::size_t number = 0; number < job.history().size(); ++number) writer.put(job.history()[number]);
    const std::string shared = group.share(writer.bytes);
    detail::WireReader reader(shared);
    if (group.coordinates()) return;
    const auto reason = reader.take<StopReason>();
    std::vector<Record> trials(reader.take<std::size_t>());
    for (Record& trial : trials) trial = reader.take<Record>();
    job.adopt(std::move(trials), reason);
  }
};

}  // namespace hone
