#pragma once

#include <algorithm>
#include <cerrno>
#include <chrono>
#include <cstddef>
#include <poll.h>
#include <string>
#include <sys/resource.h>
#include <utility>
#include <vector>

#include <hone/executors/cores.hpp>
#include <hone/executors/fork_server.hpp>
#include <hone/executors/inherited_files.hpp>
#include <hone/executors/processes.hpp>
#include <hone/executors/remote.hpp>
#include <hone/executors/stop_grace.hpp>
#include <hone/support/config.hpp>
#include <hone/support/error.hpp>

namespace hone {
namespace detail {

// Each worker takes a descriptor of the coordinator's.
inline void check_descriptor_limit(int workers) {
  constexpr std::size_t overhead = 4;  // the helper's socket and pipe, and one more while a worker starts
  const std::size_t needed = open_descriptors().size() + to_size(workers) + overhead;
  rlimit limit{};
  require(::getrlimit(RLIMIT_NOFILE, &limit) != 0 || needed <= limit.rlim_cur,
          "Processes: workers is {}, which takes {} open files, but the limit (ulimit -n) is {}", workers, needed,
          limit.rlim_cur);
}

class ProcessPool {
 public:
  ProcessPool(Job& job, ThreadShares shares, std::optional<Seconds> timeout, StopGrace grace)
      : job_(&job),
        threads_each_(shares.threads_each),
        timeout_(timeout),
        grace_(grace),
        server_([&] { job.after_fork(); }, [&](Channel& coordinator) { serve(job, coordinator); },
                [&job] { return job.stop_requested(); }),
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
  static constexpr Seconds stop_poll_interval{0.05};

  struct Slot {
    std::optional<ForkServer::Worker> worker;
    std::optional<std::size_t> trial;
    Clock::time_point began;
    Clock::time_point checked;
  };

  void assign(Slot& slot, Task task) {
    slot.trial = task.number;
    if (!slot.worker) {
      slot.worker = server_.spawn();
      // A worker can stop or die halfway through a long message.
      slot.worker->socket.wait_only_while([this, &slot] {
        return !timed_out(slot, Clock::now()) && !grace_.is_over() && !server_.has_ended(*slot.worker);
      });
    }
    task.threads = threads_each_;
    slot.checked = slot.began = Clock::now();
    slot.worker->socket.send(to_wire(task));
  }

  void wait() {
    std::vector<pollfd> sockets;
    sockets.reserve(slots_.size());
    Seconds patience = stop_poll_interval;
    for (const Slot& slot : slots_) {
      sockets.push_back({slot.trial ? slot.worker->socket.get() : -1, POLLIN, 0});
      if (slot.trial && timeout_) patience = std::min<Seconds>(patience, *timeout_ - (Clock::now() - slot.began));
    }
    const int milliseconds = static_cast<int>(std::max(0.0, patience.count()) * 1000) + 1;
    if (::poll(sockets.data(), static_cast<nfds_t>(sockets.size()), milliseconds) < 0 && errno != EINTR)
      fail("cannot wait for the workers: {}", last_system_error());
    const Clock::time_point now = Clock::now();
    const bool grace_is_over = grace_.is_over();
    for (std::size_t worker = 0; worker < slots_.size(); ++worker) {
      Slot& slot = slots_[worker];
      if (sockets[worker].revents != 0) receive_from(slot);
      if (!slot.trial) continue;
      if (grace_is_over || timed_out(slot, now)) {
        abandon_trial(slot);
      } else if (now - slot.checked >= check_interval) {
        slot.checked = now;
        if (server_.has_ended(*slot.worker)) slot.worker->socket.hang_up();  // which the next poll reports
      }
    }
  }

  void receive_from(Slot& slot) {
    std::string message = slot.worker->socket.receive();
    if (message.empty()) {
      abandon_trial(slot);
    } else if (auto outcome = handle_message(*job_, slot.worker->socket, *slot.trial, message)) {
      job_->finish(*std::exchange(slot.trial, std::nullopt), *std::move(outcome));
    }
  }

  bool timed_out(const Slot& slot, Clock::time_point now) const { return timeout_ && now - slot.began >= *timeout_; }

  // Ends a trial that has given no outcome, and its worker.
  void abandon_trial(Slot& slot) {
    const Clock::time_point now = Clock::now();
    const bool grace_is_over = grace_.is_over();
    const ExitStatus status = server_.reap(*slot.worker);
    slot.worker.reset();
    const std::size_t number = *std::exchange(slot.trial, std::nullopt);
    Outcome outcome{.state = TrialState::failed,
                    .error = "the worker " + status.text(),

                    .duration = now - slot.began};
    if (timed_out(slot, now)) {
      outcome.error = fmt::format("the trial timed out after {} s", timeout_.value_or(Seconds(0)).count());
    } else if (grace_is_over) {
      outcome.state = TrialState::interrupted;
      outcome.error = grace_.cause();
    } else if (status.was_terminated() && job_->stop_requested()) {
      outcome.state = TrialState::interrupted;  // the signal was for the whole program, and says nothing of this trial
    }
    job_->finish(number, std::move(outcome));
  }

  Job* job_;
  int threads_each_;
  std::optional<Seconds> timeout_;
  StopGrace grace_;
  ForkServer server_;
  std::vector<Slot> slots_;
};

}  // namespace detail

HONE_INLINE void Processes::run(Job& job) const {
  const double seconds = trial_timeout.value_or(Seconds(1)).count();
  detail::require(is_finite(seconds) && seconds > 0, "Processes: trial_timeout is {} s, but must be above 0", seconds);
  const detail::ThreadShares shares("Processes", workers, threads);
  detail::check_descriptor_limit(shares.workers);
  detail::flush_output();  // so that a file's size counts what is buffered
  const detail::AppendMode appending(shares.workers);
  detail::ProcessPool(job, shares, trial_timeout, detail::StopGrace("Processes", job, stop_grace)).run();
}

}  // namespace hone
