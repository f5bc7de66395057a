#include <cmath>
#include <cstddef>

#include <hone/searchers/cma_es.hpp>

#include "support/searchers.hpp"

TEST_CASE("CmaEs conforms") { check_conforms(hone::CmaEs{}); }

TEST_CASE("CmaEs learns a narrow valley that lies across the axes") {
  const auto valley = [](const hone::Params& p) {
    const double x = p.get<double>("x0");
    const double y = p.get<double>("x1");
    const double z = p.get<double>("x2");
    using hone::detail::square;
    return 1e6 * square(x - y) + 1e3 * square(x + y - 2 * z) + square(x + y + z - 1);
  };
  CHECK(typical_best(valley, unit_cube(3), hone::CmaEs{}, 1200) < 1e-12);
}

TEST_CASE("the margin frees an integer after the reals have converged") {
  const hone::Space space{hone::param("n", hone::Int{0, 20}), hone::param("x", hone::Real{0, 1})};
  const auto loss = [](const hone::Params& p) {
    return std::abs(p.get<int>("n") - 7) + hone::detail::square(p.get<double>("x") - 0.3);
  };
  const auto late_visits_elsewhere = [&](double margin) {
    const auto trials = search(loss, space, hone::CmaEs{.margin = margin}, {.max_trials = 300});
    int count = 0;
    for (std::size_t i = 200; i < 300; ++i) count += trials[i].params.get<int>("n") == 7 ? 0 : 1;
    return count;
  };
  CHECK(late_visits_elsewhere(1e-9) == 0);
  CHECK(late_visits_elsewhere(0.2) == Approx(20).margin(10));
}

TEST_CASE("CmaEs restarts, and so leaves a local optimum") {
  const auto trap = [](const hone::Params& p) {
    const double x = p.get<double>("x0");
    return x < 0.8 ? std::abs(x - 0.5) : -x;
  };
  CHECK(typical_best(trap, unit_cube(1), hone::CmaEs{.sigma = 0.02}, 150) >= 0);
  CHECK(search(trap, unit_cube(1), hone::CmaEs{.sigma = 0.02}, {.max_trials = 20'000, .target = -0.9}).best().value <
        0);
}

TEST_CASE("CmaEs names a bad setting") {
  CHECK_THROWS_WITH(search(bowl, unit_cube(1), hone::CmaEs{.sigma = 0}), mentions("CmaEs: sigma is 0"));
}
