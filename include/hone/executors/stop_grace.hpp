// How long a stopping search waits for its trials.
#pragma once

#include <chrono>
#include <optional>
#include <string>
#include <utility>

#include <hone/core/record.hpp>
#include <hone/core/trial_context.hpp>
#include <hone/support/error.hpp>
#include <hone/support/numeric.hpp>

namespace hone::detail {

// The time that running trials get to end by themselves, from when the search is first seen to be stopping.
class StopGrace {
 public:
  // An empty `length` is never over.
  StopGrace(const char* executor, Supervisor& search, std::optional<Seconds> length)
      : search_(&search), length_(length) {
    const double seconds = length.value_or(Seconds(0)).count();
    require(is_finite(seconds) && seconds >= 0, "{}: stop_grace is {} s, but must be at least 0", executor, seconds);
  }

  bool is_over() {
    if (!length_) return false;
    const auto now = std::chrono::steady_clock::now();
    const bool was_stopping = std::exchange(stopping_, search_->stop_requested());
    if (!was_stopping) began_ = now;
    return stopping_ && now - began_ >= *length_;
  }

  // For the trials that are given up.
  std::string cause() const {
    return fmt::format("the trial was still running {} s after the search was told to stop",
                       length_.value_or(Seconds(0)).count());
  }

 private:
  Supervisor* search_;
  std::optional<Seconds> length_;
  bool stopping_ = false;
  std::chrono::steady_clock::time_point began_;
};

}  // namespace hone::detail
