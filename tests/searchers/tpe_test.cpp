#include <algorithm>
#include <cmath>
#include <string>

#include <hone/searchers/random.hpp>
#include <hone/searchers/tpe.hpp>

#include "support/searchers.hpp"

TEST_CASE("Tpe conforms") { check_conforms(hone::Tpe{}); }

TEST_CASE("Tpe ends far below random search") {
  CHECK(typical_best(bowl, unit_cube(5), hone::Tpe{}, 100) <
        typical_best(bowl, unit_cube(5), hone::Random{}, 100) / 10);
}

TEST_CASE("Tpe tunes the parameters of the better branch") {
  const hone::Space space{hone::param("model", hone::Choice{"a", "b"}),
                          hone::param("p", hone::Real{0, 1}).when("model", "a"),
                          hone::param("q", hone::Real{0, 1}).when("model", "b")};
  const auto loss = [](const hone::Params& p) {
    return p.contains("q") ? std::abs(p.get<double>("q") - 0.8) : 0.3 + p.get<double>("p");
  };
  CHECK(typical_best(loss, space, hone::Tpe{}, 60) < 0.003);
}

TEST_CASE("Tpe steers away from failures") {
  const auto fragile = [](const hone::Params& p) { return p.get<double>("x0") > 0.5 ? hone::not_a_number : bowl(p); };
  CHECK(search(fragile, unit_cube(3), hone::Tpe{}).count(hone::TrialState::failed) < 30);  // of 100; random has 50
}

TEST_CASE("Tpe keeps away from running trials") {
  const auto near_left_optimum = [](int running_there) {
    hone::History history(hone::Problem{.schema = unit_cube(1).schema()});
    for (int i = 0; i < 41; ++i) {
      const double x = (i + 0.5) / 41;
      history.finish(history.start({hone::Coordinate::at_real(x)}).number,
                     {.state = hone::TrialState::complete, .values = {std::abs(std::abs(x - 0.501) - 0.3)}});
    }
    for (int i = 0; i < running_there; ++i) history.start({hone::Coordinate::at_real(0.19 + 0.001 * i)});
    int count = 0;
    for (unsigned i = 0; i < 50; ++i) {
      hone::Rng rng(0, i);
      count += (*hone::Tpe{}.start(history.problem()).propose(history, rng).point)[0].real() < 0.5 ? 1 : 0;
    }
    return count;
  };
  CHECK(near_left_optimum(0) > 25);
  CHECK(near_left_optimum(20) < 5);
}

TEST_CASE("Tpe names a bad setting") {
  CHECK_THROWS_WITH(search(bowl, unit_cube(1), hone::Tpe{.quantile = 1.5}), mentions("quantile is 1.5"));
  CHECK_THROWS_WITH(search(bowl, unit_cube(1), hone::Tpe{.candidates = 0}), mentions("candidates is 0"));
}
