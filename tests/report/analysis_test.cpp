#include <cmath>
#include <map>
#include <numbers>
#include <stdexcept>
#include <string>
#include <utility>
#include <vector>

#include <hone/pruners.hpp>
#include <hone/report/analysis.hpp>
#include <hone/report/trial_forest.hpp>
#include <hone/searchers/random.hpp>
#include <hone/searchers/tpe.hpp>

#include "support/searchers.hpp"

namespace {

std::map<std::string, double> shares_of(const hone::Results& trials, std::size_t objective = 0) {
  std::map<std::string, double> shares;
  for (const auto& [path, share] : hone::importance(trials, objective)) shares[path] = share;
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

double x0_of(const hone::Params& p) { return p.get<double>("x0"); }
double x1_of(const hone::Params& p) { return p.get<double>("x1"); }

// x0 above a half ruins a trial, and x1 matters a little.
double cliff(const hone::Params& p) { return 1 + (x0_of(p) > 0.5 ? 2 : 0) + 0.1 * x1_of(p); }

// Twelve good trials go first, so that every ruined one is pruned. `report` gives a curve's value from the final one.
hone::Trials<hone::Params> pruned_at_the_cliff(const hone::AnyPruner& pruner, double sign,
                                               double (*report)(double, int)) {
  hone::Options options{.direction = sign > 0 ? hone::Direction::minimize : hone::Direction::maximize,
                        .max_trials = 80,
                        .pruner = pruner};
  for (int i = 12; i > 0; --i)
    options.start.emplace_back(hone::NamedValues{{"x0", 0.04 * (i * 5 % 12)}, {"x1", i / 12.0}});
  return hone::Study(unit_cube(2), hone::Random{}, options).run([=](const hone::Params& p, hone::TrialContext& trial) {
    for (int epoch = 1; epoch <= 9 && !trial.stop_requested(); ++epoch)
      trial.report(epoch, sign * report(cliff(p), epoch));
    return sign * cliff(p);
  });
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

TEST_CASE("a parameter that gets trials pruned matters, and its dependence is in the score's units") {
  const std::vector<double (*)(double, int)> curves{[](double end, int epoch) { return end + 9.0 / epoch - 1; },
                                                    [](double end, int epoch) { return end * 9.0 / epoch; }};
  for (const double sign : {1, -1}) {
    for (const auto curve : curves) {
      for (const auto& pruner : {hone::AnyPruner(hone::MedianPruner{}), hone::AnyPruner(hone::SuccessiveHalving{})}) {
        const auto trials = pruned_at_the_cliff(pruner, sign, curve);
        for (const auto& trial : trials) REQUIRE((x0_of(trial.params) <= 0.5 || !trial.succeeded()));
        CHECK(shares_of(trials)["x0"] > 0.95);
        const auto dependence = hone::Analysis(trials).partial_dependence("x0", 4);
        CHECK(dependence.at(1).value == Approx(sign * 1.05).margin(0.03));
        CHECK(dependence.at(2).value == Approx(sign * 3.05).margin(0.03));
      }
    }
  }
}

TEST_CASE("reports in other units than the score tell importance, and are never shown as scores") {
  const auto trials =
      pruned_at_the_cliff(hone::MedianPruner{}, 1, [](double end, int epoch) { return 1000 * end / epoch; });
  CHECK(shares_of(trials)["x0"] > 0.95);
  for (const auto& [at, value] : hone::Analysis(trials).partial_dependence("x0")) CHECK((value >= 1 && value <= 3.1));
}

TEST_CASE("a parameter that makes trials fail matters to every objective, and has no score where they do") {
  const hone::Options options{.direction = {hone::Direction::minimize, hone::Direction::maximize}, .max_trials = 200};
  const auto trials = hone::Study(unit_cube(3), hone::Random{}, options).run([](const hone::Params& p) {
    if (x0_of(p) > 0.6) throw std::runtime_error("diverged");
    return std::pair(x1_of(p), 100 * x1_of(p));
  });
  for (const auto& [objective, scale] : {std::pair(0U, 1.0), std::pair(1U, 100.0)}) {
    auto shares = shares_of(trials, objective);
    CHECK((shares["x0"] > 0.7 && shares["x1"] > 0.05 && shares["x2"] < 0.02));
    const hone::Analysis analysis(trials, objective);
    const auto along_x0 = analysis.partial_dependence("x0", 5);
    REQUIRE(along_x0.size() == 3);
    for (const auto& [at, value] : along_x0) CHECK(value / scale == Approx(0.5).margin(0.05));
    for (const auto& [at, value] : analysis.partial_dependence("x1", 5))
      CHECK(value / scale == Approx(*at.as<double>()).margin(0.05));
  }
}

TEST_CASE("a parameter that breaks a constraint matters, and infeasible scores stay what they were") {
  const auto trials = hone::Study(unit_cube(2), hone::Random{}, {.max_trials = 200})
                          .run([](const hone::Params& p, hone::TrialContext& trial) {
                            trial.constrain("memory", x0_of(p), 0.5);
                            return x1_of(p);
                          });
  CHECK(shares_of(trials)["x0"] > 0.7);
  const auto curve = hone::Analysis(trials).partial_dependence("x0", 5);
  REQUIRE(curve.size() == 5);
  for (const auto& [at, value] : curve) CHECK(value == Approx(0.5).margin(0.05));
}

TEST_CASE("failures that strike at random, or were set aside, lend no parameter importance") {
  int calls = 0;
  const auto flaky = [&](const hone::Params& p) { return ++calls % 4 == 0 ? std::nan("") : x1_of(p); };
  CHECK(shares_of(search(flaky, unit_cube(3), hone::Random{}))["x1"] > 0.98);

  const auto buggy = [](const hone::Params& p) { return x0_of(p) > 0.6 ? std::nan("") : x1_of(p); };
  hone::History history = search(buggy, unit_cube(2), hone::Random{}).history();
  hone::Exclusions mended;
  for (std::size_t number = 0; number < history.size(); ++number) {
    if (!history[number].succeeded()) mended.set_aside.push_back(number);
  }
  history.exclude(mended);
  CHECK(shares_of(hone::Results(history))["x1"] > 0.98);
}

// The ranks of the second list are 1, 2, 3.5, 5 and 3.5, so the correlation is 8 over the root of 10 times 9.5.
TEST_CASE("the test of a model's skill is Spearman's correlation") {
  CHECK(hone::detail::rank_correlation_z({1, 2, 3, 4, 5}, {5, 6, 7, 8, 7}) == Approx(8 / std::sqrt(95) * std::sqrt(5)));
}
