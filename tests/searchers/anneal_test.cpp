#include <algorithm>
#include <cmath>

#include <hone/searchers/anneal.hpp>

#include "support/searchers.hpp"

TEST_CASE("Anneal conforms") { check_conforms(hone::Anneal{}); }

TEST_CASE("Anneal's neighbourhood shrinks as Hyperopt's does") {
  const auto trials = search(bowl, unit_cube(1), hone::Anneal{.mean_rank = 1}, {.max_trials = 300});
  double widest = 0;  // as a share of the half-width
  const hone::Record* best = &trials[0];
  for (const auto& trial : trials) {
    const double distance = std::abs(trial.point[0].real() - best->point[0].real());
    if (trial.number > 20) widest = std::max(widest, 2 * distance * (1 + 0.1 * static_cast<double>(trial.number)));
    if (trial.value < best->value) best = &trial;
  }
  CHECK(widest == Approx(1).margin(0.03));
}

TEST_CASE("Anneal names a bad setting") {
  CHECK_THROWS_WITH(search(bowl, unit_cube(1), hone::Anneal{.mean_rank = 0.5}), mentions("Anneal: mean_rank is 0.5"));
  CHECK_THROWS_WITH(search(bowl, unit_cube(1), hone::Anneal{.shrink = hone::not_a_number}), mentions("shrink is nan"));
}
