// What the journal and the worker processes both need of the operating system.
#pragma once

#include <cerrno>
#include <concepts>
#include <string>
#include <system_error>
#include <unistd.h>
#include <utility>

namespace hone::detail {

inline std::string last_system_error() { return std::generic_category().message(errno); }

// Makes a system call again if a signal interrupts it.
auto uninterrupted(std::invocable auto&& call) {
  while (true) {
    if (const auto result = call(); result != -1 || errno != EINTR) return result;
  }
}

class Descriptor {
 public:
  explicit Descriptor(int number = -1) : number_(number) {}
  Descriptor(Descriptor&& other) noexcept : number_(std::exchange(other.number_, -1)) {}
  ~Descriptor() {
    if (number_ >= 0) ::close(number_);
  }

  Descriptor& operator=(Descriptor other) noexcept {
    std::swap(number_, other.number_);
    return *this;
  }

  explicit operator bool() const { return number_ >= 0; }
  int get() const { return number_; }

 private:
  int number_;
};

}  // namespace hone::detail
