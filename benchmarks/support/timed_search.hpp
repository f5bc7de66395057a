#pragma once

#include <ctime>
#include <string>
#include <vector>

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <hone/study/study.hpp>

#include "cube.hpp"
#include "memory.hpp"

namespace bench {

// The arguments are DIMENSIONS TRIALS SEED. Prints the best value, the peak memory, and the CPU seconds
// after each tenth of the trials.
inline void time_on_cube(const hone::AnySearcher& searcher, char** arguments) {
  const int trials = std::stoi(arguments[1]);
  const std::clock_t start = std::clock();
  std::vector<double> seconds;
  const auto mark = [&](const hone::Record& trial) {
    if ((static_cast<int>(trial.number) + 1) % (trials / 10) != 0) return;
    seconds.push_back(static_cast<double>(std::clock() - start) / CLOCKS_PER_SEC);
  };
  const auto results = hone::Study(cube(std::stoi(arguments[0])), searcher,
                                   {.max_trials = trials, .on_trial = mark, .seed = std::stoi(arguments[2])})
                           .run(shifted_sphere);
  fmt::print(R"({{"best": {}, "megabytes": {}, "seconds": {}}})", results.best().value, peak_megabytes(), seconds);
}

}  // namespace bench
