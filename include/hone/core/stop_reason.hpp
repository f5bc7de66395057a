// Why a search has ended.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <string_view>

namespace hone {

enum class StopReason : std::uint8_t {
  none,
  max_trials,
  max_time,
  target,
  no_progress,
  callback,
  requested,
  exhausted,
  no_feasible_point,
  failures,
};

constexpr std::string_view to_string(StopReason reason) {
  return std::array{
      "the search has not stopped",     "max_trials was reached",     "max_time ran out",
      "the target was reached",         "there was no more progress", "the callback asked for it",
      "a stop was requested",           "every point was tried",      "no new point that passes `where` was found",
      "too many trials failed in a row"}[static_cast<std::size_t>(reason)];
}

}  // namespace hone
