#include <hone/searchers/random.hpp>

#include "support/searchers.hpp"

TEST_CASE("Random conforms") { check_conforms(hone::Random{}); }

TEST_CASE("Random stays uniform over a sparse feasible set") {
  const auto space = hone::Space{hone::param("n", hone::Int{0, 999'999})}.where(
      [](const hone::Params& p) { return p.get<int>("n") % 500 == 0; });
  double sum = 0;
  for (const auto& trial : search(bowl, space, hone::Random{}, {.max_trials = 200}))
    sum += trial.params.get<double>("n");
  CHECK(sum / 200 == Approx(500'000).margin(70'000));
}
