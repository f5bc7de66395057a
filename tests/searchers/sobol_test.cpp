#include <set>

#include <hone/searchers/sobol.hpp>

#include "support/searchers.hpp"

TEST_CASE("Sobol conforms") { check_conforms(hone::Sobol{}); }

TEST_CASE("Sobol puts one trial in each slice, in an order that the seed sets") {
  const auto trials = search(bowl, unit_cube(3), hone::Sobol{}, {.max_trials = 64});
  std::set<int> slices;
  for (const auto& trial : trials) slices.insert(static_cast<int>(64 * trial.params.get<double>("x2")));
  CHECK(slices.size() == 64);
  CHECK(search(bowl, unit_cube(3), hone::Sobol{}, {.max_trials = 1, .seed = 1})[0].point != trials[0].point);
}

TEST_CASE("Sobol stays even where a rule cuts the space") {
  const auto half = unit_cube(2).where([](const hone::Params& p) { return p.get<double>("x0") < 0.5; });
  std::set<int> slices;
  for (const auto& trial : search(bowl, half, hone::Sobol{}, {.max_trials = 32})) {
    slices.insert(static_cast<int>(64 * trial.params.get<double>("x0")));
  }
  CHECK(slices.size() == 32);
}
