#pragma once

#include <concepts>
#include <ctime>

namespace bench {

// CPU time varies less than wall time on a shared machine.
double cpu_seconds(std::invocable auto&& work) {
  const std::clock_t start = std::clock();
  work();
  return static_cast<double>(std::clock() - start) / CLOCKS_PER_SEC;
}

}  // namespace bench
