#include <cmath>
#include <cstddef>
#include <vector>

#include <hone/searchers/coordinate_descent.hpp>

#include "support/searchers.hpp"

TEST_CASE("CoordinateDescent conforms") { check_conforms(hone::CoordinateDescent{}); }

TEST_CASE("after one sweep, CoordinateDescent takes the most influential parameter first") {
  const auto weighted = [](const hone::Params& p) {
    return std::abs(p.get<double>("x0") - 0.5) + 100 * std::abs(p.get<double>("x1") - 0.5) +
           10 * std::abs(p.get<double>("x2") - 0.5);
  };
  const auto trials = search(weighted, unit_cube(3), hone::CoordinateDescent{.initial_trials = 1},
                             {.max_trials = 13, .start = {hone::named({{"x0", 0.5}, {"x1", 0.5}, {"x2", 0.5}})}});
  std::vector<std::size_t> moved;
  for (const auto& trial : trials) {
    for (std::size_t d = 0; d < 3; ++d) {
      if (trial.point[d] != trials[0].point[d]) moved.push_back(d);
    }
  }
  CHECK(moved == std::vector<std::size_t>{0, 0, 1, 1, 2, 2, 1, 1, 2, 2, 0, 0});
}

TEST_CASE("CoordinateDescent restarts, and so leaves a trap that no single change escapes") {
  const auto trap = [](const hone::Params& p) {
    const double x = p.get<double>("x0") - 0.8;
    const double y = p.get<double>("x1") - 0.8;
    return x > -0.3 && y > -0.3 ? x * x + y * y - 1 : bowl(p);
  };
  const hone::Options options{.max_trials = 500, .start = {hone::named({{"x0", 0.3}, {"x1", 0.3}})}};
  CHECK(search(trap, unit_cube(2), hone::CoordinateDescent{.initial_trials = 1}, options).best().value < -1 + 1e-5);
}

TEST_CASE("CoordinateDescent finds the exact integer in a wide range") {
  const auto distance = [](const hone::Params& p) { return std::abs(p.get<int>("n") - 654'321); };
  CHECK(search(distance, hone::Space{hone::param("n", hone::Int{0, 1'000'000})}, hone::CoordinateDescent{})
            .best()
            .value == 0);
}

TEST_CASE("CoordinateDescent names a bad setting") {
  CHECK_THROWS_WITH(search(bowl, unit_cube(1), hone::CoordinateDescent{.tolerance = 0}), mentions("tolerance is 0"));
}
