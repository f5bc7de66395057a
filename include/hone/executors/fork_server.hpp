// Starting, watching and killing worker processes.
#pragma once

#include <algorithm>
#include <array>
#include <chrono>
#include <csignal>
#include <cstdint>
#include <cstdlib>
#include <cstring>
#include <fcntl.h>
#include <functional>
#include <optional>
#include <set>
#include <string>
#include <sys/wait.h>
#include <system_error>
#include <thread>
#include <unistd.h>
#include <utility>

#include <hone/executors/inherited_files.hpp>
#include <hone/executors/socket.hpp>
#include <hone/support/error.hpp>
#include <hone/support/posix.hpp>
#ifdef __linux__
#include <sys/prctl.h>
#endif

namespace hone::detail {

// How a child has ended, as waitpid tells it.
struct ExitStatus {
  int code = SIGKILL;

  // By a signal that people and job schedulers send to end a program.
  bool was_terminated() const {
    return WIFSIGNALED(code) && (WTERMSIG(code) == SIGTERM || WTERMSIG(code) == SIGINT || WTERMSIG(code) == SIGHUP);
  }

  std::string text() const {
    if (WIFEXITED(code)) return fmt::format("exited with code {}", WEXITSTATUS(code));
    return fmt::format("was killed by signal {} ({})", WTERMSIG(code), signal_name(WTERMSIG(code)));
  }

 private:
  static std::string signal_name(int signal) {
    for (const auto& [number, name] : {std::pair{SIGSEGV, "SIGSEGV, a segmentation fault"},
                                       {SIGABRT, "SIGABRT, an abort"},
                                       {SIGKILL, "SIGKILL, perhaps for lack of memory"}}) {
      if (signal == number) return name;
    }
    return ::strsignal(signal);
  }
};

// A helper process that forks every worker. It is forked once and stays single-threaded, so a replacement starts
// from the same clean state as the first workers did. When its parent goes, for whatever reason, it kills them all.
class ForkServer {
 public:
  struct Worker {
    pid_t id = 0;
    Socket socket{};
  };

  // While `is_stopping`, a helper that does not answer is an error.
  ForkServer(const std::function<void()>& after_fork, const std::function<void(Channel&)>& work,
             std::function<bool()> is_stopping) {
    auto [ours, theirs] = Socket::pair();
    flush_output();  // or every child would print it again
    id_ = ::fork();
    if (id_ < 0) fail("cannot fork: {}", last_system_error());
    if (id_ == 0) {
      ours = Socket();
      run_as_child([&, &requests = theirs] {
        after_fork();
        Helper(requests, work).run();
      });
    }
    control_ = std::move(ours);
    control_.wait_only_while([this, is_stopping = std::move(is_stopping)] {
      return Clock::now() < asked_ + 2 * time_to_die || !is_stopping();
    });
  }

  ForkServer(const ForkServer&) = delete;
  ForkServer& operator=(const ForkServer&) = delete;

  ~ForkServer() {
    control_.hang_up();
    ::kill(id_, SIGCONT);
    if (!wait_until(id_, Clock::now() + 2 * time_to_die)) kill_and_wait(id_);
  }

  Worker spawn() {
    auto [ours, theirs] = Socket::pair();
    control_.send(to_wire(Request::spawn, pid_t{0}));
    control_.send_socket(theirs);
    const int reply = await_reply();
    if (reply < 0) fail("cannot fork a worker: {}", std::generic_category().message(-reply));
    return {reply, std::move(ours)};
  }

  bool has_ended(const Worker& worker) {
    control_.send(to_wire(Request::check, worker.id));
    return await_reply() != 0;
  }

  // Kills the worker, if it still lives, and whatever it has started.
  ExitStatus reap(const Worker& worker) {
    control_.send(to_wire(Request::reap, worker.id));
    return {await_reply()};
  }

 private:
  using Clock = std::chrono::steady_clock;
  enum class Request : std::uint8_t { spawn, check, reap };

  // A process that is stuck in a driver or on a network disk may never die, and is then left behind.
  static constexpr std::chrono::seconds time_to_die{2};

  int await_reply() {
    asked_ = Clock::now();
    std::string reply = control_.receive();
    require(!reply.empty(), "the process that forks the workers has died, or does not answer");
    return WireReader(reply).take<int>();
  }

  // A child never returns into the user's program, and runs none of its destructors.
  // Its own process group keeps Ctrl-C away from it, and lets all its descendants be killed at once.
  [[noreturn]] static void run_as_child(const std::function<void()>& life) {
    ::setpgid(0, 0);
    try {
      life();
    } catch (...) {
      ::_exit(EXIT_FAILURE);
    }
    ::_exit(EXIT_SUCCESS);
  }

  static std::optional<ExitStatus> wait_until(pid_t child, Clock::time_point deadline) {
    constexpr std::chrono::microseconds longest_pause{10'000};
    ExitStatus status;
    for (std::chrono::microseconds pause{50}; ::waitpid(child, &status.code, WNOHANG) == 0;) {
      if (Clock::now() >= deadline) return std::nullopt;
      std::this_thread::sleep_for(pause);
      pause = std::min(pause * 3 / 2, longest_pause);
    }
    return status;
  }

  static void kill_group(pid_t leader) {
    ::kill(-leader, SIGKILL);
    ::kill(leader, SIGKILL);
  }

  static ExitStatus kill_and_wait(pid_t child) {
    kill_group(child);
    return wait_until(child, Clock::now() + time_to_die).value_or(ExitStatus{});
  }

  // The forked side.
  class Helper {
   public:
    Helper(Socket& requests, const std::function<void(Channel&)>& work) : requests_(&requests), work_(&work) {
      // A signal to every process of the program must not end the helper before it has killed the workers.
      sigset_t all;
      sigfillset(&all);
      ::sigprocmask(SIG_SETMASK, &all, &program_mask_);
      for (const int signal : {SIGSEGV, SIGABRT, SIGBUS, SIGFPE, SIGILL, SIGINT, SIGTERM, SIGCHLD})
        std::signal(signal, SIG_DFL);
      std::signal(SIGTTOU, SIG_IGN);  // workers print from outside the terminal's foreground group
      unshare_read_offsets();         // so that replacements start where the first workers did
      if (std::array<int, 2> ends{}; ::pipe(ends.data()) == 0) lifeline_ = {Descriptor(ends[0]), Descriptor(ends[1])};
      // Another child of the program may keep the socket open.
      requests.wait_only_while([parent = ::getppid()] { return ::getppid() == parent; });
    }

    void run() {
      std::set<pid_t> workers;
      for (std::string message; !(message = requests_->receive()).empty();) {
        WireReader reader(message);
        const auto request = reader.take<Request>();
        const auto worker = reader.take<pid_t>();
        int reply = 0;
        if (request == Request::spawn) {
          reply = fork_worker();
          if (reply > 0) workers.insert(reply);
        } else if (request == Request::check) {
          siginfo_t info{};
          reply = ::waitid(P_PID, static_cast<id_t>(worker), &info, WEXITED | WNOHANG | WNOWAIT) == 0 ? info.si_pid : 0;
        } else if (workers.erase(worker) > 0) {
          reply = kill_and_wait(worker).code;
        }
        requests_->send(to_wire(reply));
      }
      for (const pid_t worker : workers) kill_group(worker);
      const Clock::time_point deadline = Clock::now() + time_to_die;
      for (const pid_t worker : workers) wait_until(worker, deadline);
    }

   private:
    // The worker's id, or minus the error number.
    int fork_worker() {
      Socket socket = requests_->receive_socket();
      const pid_t worker = ::fork();
      if (worker != 0) return worker > 0 ? worker : -errno;
      run_as_child([&] {
        *requests_ = Socket();
        die_with_helper();
        unshare_read_offsets();
        ::sigprocmask(SIG_SETMASK, &program_mask_, nullptr);
#ifdef __GLIBC__
        ::on_exit([](int code, void* /*unused*/) { flush_output(), ::_exit(code); },
                  nullptr);  // if the objective calls exit
#endif
        (*work_)(socket);
      });
    }

    // Even SIGKILL closes the helper's end of the lifeline, and the kernel then kills the worker's process group.
    void die_with_helper() {
      lifeline_[1] = Descriptor();
#ifdef __linux__
      ::prctl(PR_SET_PDEATHSIG, SIGKILL);
      lifeline_[0] = reopen(lifeline_[0].get(), O_RDONLY | O_NONBLOCK);  // a description signals only one group
      ::fcntl(lifeline_[0].get(), F_SETOWN, -::getpid());
      ::fcntl(lifeline_[0].get(), F_SETSIG, SIGKILL);
      ::fcntl(lifeline_[0].get(), F_SETFL, O_ASYNC);
#endif
    }

    Socket* requests_;
    const std::function<void(Channel&)>* work_;
    sigset_t program_mask_{};
    std::array<Descriptor, 2> lifeline_{Descriptor(), Descriptor()};  // a pipe that nothing is written to
  };

  pid_t id_ = 0;
  Socket control_;
  Clock::time_point asked_;
};

}  // namespace hone::detail
