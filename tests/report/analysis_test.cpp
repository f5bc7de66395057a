#include <cmath>
#include <map>
#include <numbers>
#include <string>

#include <hone/report/analysis.hpp>
#include <hone/searchers/random.hpp>
#include <hone/searchers/tpe.hpp>

#include "support/searchers.hpp"

namespace {

std::map<std::string, double> shares_of(const hone::Results& trials) {
  std::map<std::string, double> shares;
  for (const auto& [path, share] : hone::importance(trials)) shares[path] = share;
  return shares;
}

double linear(const hone::Params& p) { return 3 * p.get<double>("x0") + p.get<double>("x1"); }

// A quarter of the points have `rare`, and the rest `common`.
hone::Space<hone::Params> branching() {
  return hone::Space{hone::param("kind", hone::Choice{"a", "b"}.weights({1, 3})),
                     hone::param("rare", hone::Real{-1, 1}).when("kind", "a"),
                     hone::param("common", hone::Real{-1, 1}).when("kind", "b"),
                     hone::param("idle", hone::Real{0, 1}).when("kind", "b")};
}

double branch_value(const hone::Params& p) {
  return p.contains("rare") ? 3 * p.get<double>("rare") : p.get<double>("common");
}

}  // namespace

TEST_CASE("a linear function's importances go as its squared slopes, wherever the searcher looked") {
  for (const auto& searcher : {hone::AnySearcher(hone::Random{}), hone::AnySearcher(hone::Tpe{.initial_trials = 60})}) {
    auto shares = shares_of(search(linear, unit_cube(3), searcher, {.max_trials = 400}));
    CHECK(shares["x0"] == Approx(0.9).margin(0.04));
    CHECK(shares["x1"] == Approx(0.1).margin(0.04));
    CHECK(shares["x2"] < 0.01);
  }
}

// Its total effects are 0.558, 0.442 and 0.244. The third parameter has no effect by itself.
TEST_CASE("the importances of Ishigami's function are its total effects") {
  const auto ishigami = [](const hone::Params& p) {
    const auto angle = [&](const char* name) { return std::numbers::pi * (2 * p.get<double>(name) - 1); };
    return std::sin(angle("x0")) * (1 + 0.1 * std::pow(angle("x2"), 4)) + 7 * std::pow(std::sin(angle("x1")), 2);
  };
  auto shares = shares_of(search(ishigami, unit_cube(3), hone::Random{}, {.max_trials = 3000}));
  CHECK(shares["x0"] == Approx(0.558 / 1.244).margin(0.05));
  CHECK(shares["x1"] == Approx(0.442 / 1.244).margin(0.05));
  CHECK(shares["x2"] == Approx(0.244 / 1.244).margin(0.05));
}

// rare: 1/4 of 9/3. common: 3/4 of 1/3. kind switches 3/8 of the time, each time with half of 9/3 + 1/3.
TEST_CASE("a conditional parameter counts as often as it is active") {
  auto shares = shares_of(search(branch_value, branching(), hone::Random{}, {.max_trials = 1000}));
  CHECK(shares["rare"] == Approx(0.75 / 1.625).margin(0.05));
  CHECK(shares["common"] == Approx(0.25 / 1.625).margin(0.03));
  CHECK(shares["kind"] == Approx(0.625 / 1.625).margin(0.05));
  CHECK(shares["idle"] < 0.005);
}

TEST_CASE("partial dependence follows the function, inside the parameter's own branch") {
  const auto trials =
      search(branch_value, branching(), hone::Random{}, {.direction = hone::Direction::maximize, .max_trials = 1000});
  const hone::Analysis analysis(trials);
  const auto curve = analysis.partial_dependence("rare", 5);
  REQUIRE(curve.size() == 5);
  for (const auto& [at, value] : curve)
    CHECK(value == Approx(3 * *at.as<double>()).margin(0.4));  // trees fall short at the ends
  CHECK(analysis.partial_dependence("kind").at(1).at == hone::Value("b"));
  CHECK_THROWS_WITH(analysis.partial_dependence("kinds"), mentions("no parameter 'kinds'"));
}

TEST_CASE("an outlier does not decide the importances, and too few trials are an error") {
  int calls = 0;
  const auto spiked = [&](const hone::Params& p) { return ++calls == 7 ? 1e300 : linear(p); };
  CHECK(shares_of(search(spiked, unit_cube(3), hone::Random{}))["x0"] > 0.7);
  CHECK_THROWS_WITH(hone::importance(search(linear, unit_cube(2), hone::Random{}, {.max_trials = 1})),
                    mentions("2 complete trials"));
}
