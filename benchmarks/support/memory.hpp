#pragma once

#include <fstream>
#include <string>

#include <hone/support/numeric.hpp>

namespace bench {

// getrusage would report the peak of the Python process that started this one.
inline double peak_megabytes() {
  std::ifstream status("/proc/self/status");
  for (std::string word; status >> word && word != "VmHWM:";) {
  }
  double kilobytes = hone::not_a_number;
  status >> kilobytes;
  return kilobytes / 1024;
}

}  // namespace bench
