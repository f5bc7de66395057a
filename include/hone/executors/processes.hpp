#pragma once

#include <algorithm>
#include <chrono>
#include <cstddef>
#include <optional>
#include <poll.h>
#include <string>
#include <utility>
#include <vector>

#include <hone/core/error.hpp>
#include <hone/core/executor.hpp>
#include <hone/core/on_use.hpp>
#include <hone/executors/cores.hpp>
#include <hone/executors/fork_server.hpp>
#include <hone/executors/remote.hpp>

namespace hone {
namespace detail {

template <class = OnUse>
class ProcessPool {
 public:
  ProcessPool(Job& job, ThreadShares shares, std::optional<Seconds> timeout)
      : job_(&job),
        threads_each_(shares.threads_each),
        timeout_(timeout),
        server_([&] { job.after_fork(); }, [&](Channel& coordinator) { serve(job, coordinator); }),
        slots_(to_size(shares.workers)) {}

  void run() {
    while (auto suspect = job_->next_suspect(0)) {
      assign(slots_.front(), *std::move(suspect));
      while (slots_.front().trial) wait();
    }
    while (true) {
      for (std::size_t worker = 0; worker < slots_.size(); ++worker) {
        if (slots_[worker].trial) continue;
        if (auto task = job_->next(static_cast<int>(worker))) assign(slots_[worker], *std::move(task));
      }
      if (std::ranges::none_of(slots_, [](const Slot& slot) { return slot.trial.has_value(); })) return;
      wait();
    }
  }

 private:
  using Clock = std::chrono::steady_clock;

  // A worker's socket closes when it dies, unless a process that it forked still has it. So we also look.
  static constexpr Seconds check_interval{0.5};

  struct Slot {
    std::optional<ForkServer::Worker> worker;
    std::optional<std::size_t> trial;
    Clock::time_point began;
    Clock::time_point checked;
  };

  void assign(Slot& slot, Task task) {
    if (!slot.worker) slot.worker = server_.spawn();
    task.threads = threads_each_;
    slot.worker->socket.send(to_wire(task));
    slot.trial = task.number;
    slot.checked = slot.began = Clock::now();
  }

  void wait() {
    std::vector<pollfd> sockets;
    sockets.reserve(slots_.size());
    Seconds patience = check_interval;
    for (const Slot& slot : slots_) {
      sockets.push_back({slot.trial ? slot.worker->socket.get() : -1, POLLIN, 0});
      if (slot.trial && timeout_) patience = std::min<Seconds>(patience, *timeout_ - (Clock::now() - slot.began));
    }
    ::poll(sockets.data(), sockets.size(), static_cast<int>(std::max(0.0, patience.count()) * 1000) + 1);
    const Clock::time_point now = Clock::now();
    for (std::size_t worker = 0; worker < slots_.size(); ++worker) {
      if (sockets[worker].revents != 0) hear(slots_[worker]);
      if (slots_[worker].trial) check(slots_[worker], now);
    }
  }

  void hear(Slot& slot) {
    std::string message = slot.worker->socket.receive();
    if (message.empty()) {
      lose(slot, "the worker " + server_.reap(*slot.worker));
    } else if (auto outcome = attend(*job_, slot.worker->socket, *slot.trial, std::move(message))) {
      job_->finish(*std::exchange(slot.trial, std::nullopt), *std::move(outcome));
    }
  }

  void check(Slot& slot, Clock::time_point now) {
    if (timeout_ && now - slot.began >= *timeout_) {
      server_.reap(*slot.worker);
      lose(slot, fmt::format("the trial timed out after {} s", timeout_->count()));
    } else if (now - slot.checked >= check_interval) {
      slot.checked = now;
      if (server_.has_ended(*slot.worker)) slot.worker->socket.hang_up();  // which the next poll hears
    }
  }

  void lose(Slot& slot, std::string cause) {
    const std::size_t number = *std::exchange(slot.trial, std::nullopt);
    slot.worker.reset();
    job_->finish(number, {.state = TrialState::failed,
                          .error = std::move(cause),
                          .curve = job_->history()[number].curve,
                          .duration = Clock::now() - slot.began});
  }

  Job* job_;
  int threads_each_;
  std::optional<Seconds> timeout_;
  ForkServer server_;
  std::vector<Slot> slots_;
};

}  // namespace detail

// Runs trials in forked processes, so that a crash or a hang fails only its own trial.
// A worker has a copy of the program's memory as it was when the search began: what it changes there, nobody sees.
struct Processes {
  // How many trials run at once. 0 means one for each thread of the budget, or else for each usable core.
  int workers = 0;

  // A trial that takes longer is killed.
  std::optional<Seconds> trial_timeout{};

  // As for Threads.
  int threads = 0;

  template <class = OnUse>
  void run(Job& job) const {
    const double seconds = trial_timeout.value_or(Seconds(1)).count();
    detail::require(is_finite(seconds) && seconds > 0, "Processes: trial_timeout is {} s, but must be above 0",
                    seconds);
    detail::ProcessPool(job, detail::ThreadShares("Processes", workers, threads), trial_timeout).run();
  }
};

}  // namespace hone
