// Running a property over many seeds.
#pragma once

#include <chrono>
#include <cstdint>
#include <cstdlib>
#include <functional>

#include "support/catch.hpp"

// Tries the first `quick` seeds. HONE_SOAK_SECONDS makes it go on for that long, and HONE_SOAK_SEED sets the first.
inline void for_each_seed(std::uint64_t quick, const std::function<void(std::uint64_t)>& check) {
  const auto setting = [](const char* name) {
    const char* text = std::getenv(name);
    return text == nullptr ? 0 : std::strtoull(text, nullptr, 10);
  };
  const std::chrono::seconds soak(setting("HONE_SOAK_SECONDS"));
  const auto end = std::chrono::steady_clock::now() + soak;
  const std::uint64_t first = setting("HONE_SOAK_SEED");
  std::uint64_t seed = first;
  for (; seed < first + quick || std::chrono::steady_clock::now() < end; ++seed) {
    INFO("HONE_SOAK_SEED=" << seed);
    check(seed);
  }
  if (soak.count() > 0) WARN(seed - first << " seeds held");
}
