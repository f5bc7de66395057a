#pragma once

#include <csignal>
#include <cstdint>
#include <cstdlib>
#include <cstring>
#include <functional>
#include <set>
#include <string>
#include <sys/wait.h>
#include <unistd.h>
#include <utility>
#ifdef __linux__
#include <sys/prctl.h>
#endif

#include <hone/core/error.hpp>
#include <hone/core/on_use.hpp>
#include <hone/core/posix.hpp>
#include <hone/executors/socket.hpp>

namespace hone::detail {

// A helper process that forks every worker. It is forked once and stays single-threaded, so a replacement starts
// from the same clean state as the first workers did. When its parent goes, for whatever reason, it kills them all.
class ForkServer {
 public:
  struct Worker {
    pid_t id = 0;
    Socket socket{};
  };

  template <class = OnUse>
  ForkServer(const std::function<void()>& after_fork, const std::function<void(Channel&)>& work) {
    auto [ours, theirs] = Socket::pair();
    flush_output();  // or every child would print it again
    id_ = ::fork();
    if (id_ < 0) fail("cannot fork: {}", last_system_error());
    if (id_ == 0) {
      ours = Socket();
      live_as_child([&, &requests = theirs] {
        after_fork();
        help(requests, work);
      });
    }
    control_ = std::move(ours);
  }

  ForkServer(const ForkServer&) = delete;
  ForkServer& operator=(const ForkServer&) = delete;

  ~ForkServer() {
    control_.hang_up();
    uninterrupted([&] { return ::waitpid(id_, nullptr, 0); });
  }

  template <class = OnUse>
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

  // Kills the worker, if it still lives, and whatever it has started. Says how it ended.
  std::string reap(const Worker& worker) {
    control_.send(to_wire(Request::reap, worker.id));
    const int status = await_reply();
    if (WIFEXITED(status)) return fmt::format("exited with code {}", WEXITSTATUS(status));
    return fmt::format("was killed by signal {} ({})", WTERMSIG(status), signal_name(WTERMSIG(status)));
  }

 private:
  enum class Request : std::uint8_t { spawn, check, reap };

  static std::string signal_name(int signal) {
    for (const auto& [number, name] : {std::pair{SIGSEGV, "SIGSEGV, a segmentation fault"},
                                       {SIGABRT, "SIGABRT, an abort"},
                                       {SIGKILL, "SIGKILL, perhaps for lack of memory"}}) {
      if (signal == number) return name;
    }
    return ::strsignal(signal);
  }

  int await_reply() {
    std::string reply = control_.receive();
    require(!reply.empty(), "the process that forks the workers has died");
    return WireReader(std::move(reply)).take<int>();
  }

  // A child never returns into the user's program, and runs none of its destructors.
  // Its own process group keeps Ctrl-C away from it, and lets all its descendants be killed at once.
  [[noreturn]] static void live_as_child(const std::function<void()>& life) {
    ::setpgid(0, 0);
    try {
      life();
    } catch (...) {
      ::_exit(EXIT_FAILURE);
    }
    ::_exit(EXIT_SUCCESS);
  }

  static int kill_and_wait(pid_t worker) {
    ::kill(-worker, SIGKILL);
    ::kill(worker, SIGKILL);
    int status = 0;
    uninterrupted([&] { return ::waitpid(worker, &status, 0); });
    return status;
  }

  template <class = OnUse>
  static void help(Socket& requests, const std::function<void(Channel&)>& work) {
    for (const int signal : {SIGSEGV, SIGABRT, SIGBUS, SIGFPE, SIGILL, SIGINT, SIGTERM, SIGCHLD})
      std::signal(signal, SIG_DFL);
    std::signal(SIGTTOU, SIG_IGN);  // workers print from outside the terminal's foreground group
    std::set<pid_t> workers;
    for (std::string message; !(message = requests.receive()).empty();) {
      WireReader reader(std::move(message));
      const auto request = reader.take<Request>();
      const auto worker = reader.take<pid_t>();
      int reply = 0;
      if (request == Request::spawn) {
        reply = fork_worker(requests, work);
        if (reply > 0) workers.insert(reply);
      } else if (request == Request::check) {
        siginfo_t info{};
        reply = ::waitid(P_PID, static_cast<id_t>(worker), &info, WEXITED | WNOHANG | WNOWAIT) == 0 ? info.si_pid : 0;
      } else if (workers.erase(worker) > 0) {
        reply = kill_and_wait(worker);
      }
      requests.send(to_wire(reply));
    }
    for (const pid_t worker : workers) kill_and_wait(worker);
  }

  // The worker's id, or minus the error number.
  static int fork_worker(Socket& requests, const std::function<void(Channel&)>& work) {
    Socket socket = requests.receive_socket();
    const pid_t worker = ::fork();
    if (worker != 0) return worker > 0 ? worker : -errno;
    requests = Socket();
#ifdef __linux__
    ::prctl(PR_SET_PDEATHSIG, SIGKILL);
#endif
#ifdef __GLIBC__
    ::on_exit([](int code, void* /*unused*/) { flush_output(), ::_exit(code); },
              nullptr);  // if the objective calls exit
#endif
    live_as_child([&] { work(socket); });
  }

  pid_t id_ = 0;
  Socket control_;
};

}  // namespace hone::detail
