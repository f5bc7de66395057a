// Ctrl-C as a stop request.
#pragma once

#include <atomic>
#include <csignal>

#include <hone/core/stop_token.hpp>

namespace hone {

// While one lives, the first Ctrl-C requests a stop and the second ends the program. Give it as the option `stop`.
class InterruptGuard {
 public:
  InterruptGuard() {
    pressed() = false;
    struct sigaction action{};
    action.sa_handler = [](int /*signal*/) { pressed() = true; };
    action.sa_flags = static_cast<int>(SA_RESETHAND | SA_RESTART);
    ::sigaction(SIGINT, &action, &previous_);
  }

  InterruptGuard(const InterruptGuard&) = delete;
  InterruptGuard& operator=(const InterruptGuard&) = delete;
  ~InterruptGuard() { ::sigaction(SIGINT, &previous_, nullptr); }

  static bool interrupted() { return pressed(); }
  operator StopToken() const { return pressed(); }

 private:
  // The one piece of global state in hone: a signal handler has no other way out.
  static std::atomic<bool>& pressed() {
    static constinit std::atomic<bool> flag = false;
    return flag;
  }

  struct sigaction previous_{};
};

}  // namespace hone
