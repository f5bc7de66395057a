// report FILE: writes the report of 100,000 trials, and prints how long that took.
#include <hone/report/html.hpp>
#include <hone/searchers/random.hpp>
#include <hone/study/study.hpp>

#include "support/clock.hpp"
#include "support/cube.hpp"

int main(int /*argc*/, char** argv) {
  const auto trials = hone::Study(bench::cube(8), hone::Random{}, {.max_trials = 100'000}).run(bench::shifted_sphere);
  fmt::print("{}\n", bench::cpu_seconds([&] { hone::write_html(trials, argv[1]); }));
}
