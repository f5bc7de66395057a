// How a coordinator and a worker in another process talk, over any channel.
#pragma once

#include <atomic>
#include <chrono>
#include <cstddef>
#include <cstdint>
#include <cstdio>
#include <cstdlib>
#include <iostream>
#include <mutex>
#include <optional>
#include <string>
#include <string_view>
#include <utility>

#include <hone/core/executor.hpp>
#include <hone/executors/wire.hpp>
#include <hone/support/platform.hpp>

#if HONE_POSIX
#include <unistd.h>
#endif

namespace hone::detail {

class Channel {
 public:
  virtual ~Channel() = default;
  virtual void send(const std::string& message) = 0;

  // Waits. An empty message means that the other side is done, or gone.
  virtual std::string receive() = 0;
};

// The kinds of message from a worker. The first two get a bool in reply.
enum class WorkerMessage : std::uint8_t { report, stop_query, outcome };

inline void flush_output() {
  std::cout.flush();
  std::clog.flush();
  std::wcout.flush();
  std::wclog.flush();
  std::fflush(nullptr);
}

// Detects that the code is running in a child that the user's objective has forked.
class ForkCheck {
 public:
  bool in_forked_copy() const { return process() != maker_; }

 private:
  static std::int64_t process() {
#if HONE_POSIX
    return ::getpid();
#else
    return 0;
#endif
  }

  std::int64_t maker_ = process();
};

// Any thread of the worker may call it. A process that the objective has forked shares the channel, and stays off it.
class RemoteSupervisor final : public Supervisor {
 public:
  explicit RemoteSupervisor(Channel& channel) : channel_(&channel) {}

  bool report(std::size_t /*number*/, Report report) override { return ask(to_wire(WorkerMessage::report, report)); }

  // An objective may poll in its inner loop, so the coordinator is asked only now and then.
  bool stop_requested() override {
    const auto now = std::chrono::steady_clock::now();
    if (now - asked_.load() < std::chrono::milliseconds(20)) return false;
    asked_ = now;
    return ask(to_wire(WorkerMessage::stop_query));
  }

  void finish(const Outcome& outcome) {
    if (fork_check_.in_forked_copy()) std::_Exit(outcome.state == TrialState::failed ? EXIT_FAILURE : EXIT_SUCCESS);
    flush_output();
    channel_->send(to_wire(WorkerMessage::outcome, outcome));
  }

 private:
  bool ask(const std::string& question) {
    if (fork_check_.in_forked_copy()) return false;
    const std::scoped_lock lock(mutex_);
    channel_->send(question);
    std::string reply = channel_->receive();
    return reply.empty() || WireReader(reply).take<bool>();
  }

  Channel* channel_;
  ForkCheck fork_check_;
  std::mutex mutex_;  // held from a question to its reply
  std::atomic<std::chrono::steady_clock::time_point> asked_ = std::chrono::steady_clock::now();
};

// A worker's loop: it evaluates tasks until the coordinator has no more.
inline void serve(const Job& job, Channel& coordinator) {
  RemoteSupervisor supervisor(coordinator);
  for (std::string message; !(message = coordinator.receive()).empty();) {
    supervisor.finish(job.evaluate(WireReader(message).take<Task>(), supervisor));
  }
}

// The coordinator's answer to a worker that is on trial `number`. Returns the outcome if that is what it sent.
inline std::optional<Outcome> handle_message(Job& job, Channel& worker, std::size_t number, std::string_view message) {
  WireReader reader(message);
  const auto kind = reader.take<WorkerMessage>();
  if (kind == WorkerMessage::outcome) return reader.take<Outcome>();
  worker.send(
      to_wire(kind == WorkerMessage::report ? job.report(number, reader.take<Report>()) : job.stop_requested()));
  return std::nullopt;
}

}  // namespace hone::detail
