#include <hone/searchers/smac.hpp>

#include "support/searchers.hpp"

TEST_CASE("Smac conforms") { check_conforms(hone::Smac{}); }

TEST_CASE("Smac finds the one best combination of options") {
  hone::Space<hone::Params> space;
  for (int d = 0; d < 6; ++d) space.add(hone::param(fmt::format("c{}", d), hone::Choice{0, 1, 2, 3, 4}));
  const auto wrong_options = [](const hone::Params& p) {
    double count = 0;
    for (int d = 0; d < 6; ++d) count += p.get<int>(fmt::format("c{}", d)) == d % 5 ? 0 : 1 + 0.1 * d;
    return count;
  };
  CHECK(typical_best(wrong_options, space, hone::Smac{}, 60) == 0);  // of 15,625 points
}

TEST_CASE("Smac names a bad setting") {
  CHECK_THROWS_WITH(search(bowl, unit_cube(1), hone::Smac{.trees = 1}), mentions("Smac: trees is 1"));
}

TEST_CASE("Smac gives up an option that always fails") {
  auto space = unit_cube(1);
  space.add(hone::param("works", hone::Bool{}));
  const auto objective = [](const hone::Params& p) { return p.get<bool>("works") ? p.get<double>("x0") : throw 0; };
  std::size_t failed = 0;
  for (int seed = 0; seed < 3; ++seed)
    failed += search(objective, space, hone::Smac{.random_share = 0}, {.seed = seed}).count(hone::TrialState::failed);
  CHECK(failed <= 24);  // as many as the three random openings have trials
}
