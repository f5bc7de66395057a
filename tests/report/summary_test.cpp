#include <cmath>
#include <memory>
#include <string>
#include <vector>

#include <boost/math/distributions/students_t.hpp>

#include <hone/pruners/median.hpp>
#include <hone/report.hpp>
#include <hone/searchers/grid.hpp>
#include <hone/support/spread.hpp>

#include "support/searchers.hpp"

namespace {

// Trial i has the fold scores in row i, as `tune` would keep them.
hone::Trials<hone::Params> with_folds(const std::vector<std::vector<double>>& folds) {
  const hone::Space space{hone::param("size", hone::Int{0, folds.size() - 1})};
  return hone::Study(space, hone::Grid{}).run([&](const hone::Params& p, hone::TrialContext& trial) {
    const std::vector<double>& scores = folds.at(p.get<std::size_t>("size"));
    const double mean = hone::detail::Spread(scores).mean;
    trial.set_validation({.score = mean, .test = {{.metric = "loss", .mean = mean, .folds = scores}}});
    return mean;
  });
}

std::string summary_of(const ParamsObjective& objective, const hone::Param<hone::Params>& param) {
  return hone::summary(search(objective, hone::Space{param}, hone::Grid{}));
}

}  // namespace

TEST_CASE("the critical t agrees with Boost.Math") {
  for (const std::size_t freedom : {1U, 2U, 3U, 4U, 9U, 200U}) {
    CHECK(hone::detail::critical_t(freedom) ==
          Approx(quantile(boost::math::students_t(static_cast<double>(freedom)), 0.975)).epsilon(5e-4));
  }
}

TEST_CASE("runners-up are compared fold by fold") {
  // Trial 0 is always a little worse than trial 3, and trial 1 is further off but not reliably so.
  const auto trials = with_folds({{1.1, 2.1, 3.1, 4.11}, {2, 1.5, 4, 3.5}, {5, 6, 7, 9}, {1, 2, 3, 4}});
  CHECK(hone::tied_with_best(trials) == std::vector<std::size_t>{1});
  CHECK_THAT(fmt::format("{}", trials),
             mentions("*      3  complete") && mentions("Best        2.5 ± 1.12 over 4 folds, in trial 3") &&
                 mentions("Parameters  size=3") && mentions("cannot tell 1 trial from the best: 1") &&
                 mentions("Stopped     every point was tried"));
}

TEST_CASE("the simplest trial within one standard error is chosen") {
  // The best has mean 2 and standard error 1.
  const auto trials = with_folds({{3.1, 3.1}, {2.9, 2.9}, {2.5, 2.5}, {1, 3}});
  const auto size = [](const hone::Params& p) { return p.get<int>("size"); };
  CHECK(hone::simplest(trials, size).number == 1);
  CHECK_THROWS_WITH(hone::simplest(search(bowl, unit_cube(1), hone::Grid{}), size), mentions("no standard error"));
}

TEST_CASE("a best value at the edge of its range is pointed out") {
  const auto rising = [](const hone::Params& p) { return p.get<double>("c"); };
  const auto falling = [](const hone::Params& p) { return -p.get<double>("c"); };
  CHECK_THAT(summary_of(rising, hone::param("c", hone::Real{1, 100}.log())), mentions("c=1 is at the lower end"));
  CHECK_THAT(summary_of(falling, hone::param("c", hone::Choice{1, 100, 10})), mentions("c=100 is at the upper end"));
  CHECK_THAT(summary_of(falling, hone::param("c", hone::Int{1, 5})), mentions("upper end"));
  CHECK_THAT(summary_of(rising, hone::param("c", hone::Choice{1, 2})), !mentions("edge"));
  CHECK_THAT(summary_of(bowl, hone::param("c", hone::Real{0, 1})), !mentions("edge"));
}

TEST_CASE("a best value near an end is called near, and only an end that can move gets advice") {
  const auto nearest = [](double target, const hone::Param<hone::Params>& param) {
    return summary_of([=](const hone::Params& p) { return std::abs(p.get<double>("c") - target); }, param);
  };
  CHECK_THAT(nearest(250, hone::param("c", hone::Int{1, 256}.log())),
             mentions("c=250 is near the upper end of its range, 1 to 256; a wider one may do better"));
  CHECK_THAT(nearest(0, hone::param("c", hone::Int{2, 9})),
             mentions("c=2 is at the lower end of its range, 2 to 9; a wider"));
  CHECK_THAT(nearest(5, hone::param("c", hone::Real{0.001, 1}.log())), mentions("a wider"));
  for (const std::string& text :
       {nearest(0, hone::param("c", hone::Int{0, 9})), nearest(1, hone::param("c", hone::Int{0, 500})),
        nearest(0, hone::param("c", hone::Real{0, 5})), nearest(0, hone::param("c", hone::Int{1, 30})),
        nearest(1, hone::param("c", hone::Real{0.5, 1})), nearest(0, hone::param("c", hone::Real{-3, 0})),
        nearest(0, hone::param("c", hone::Choice{8, 0, 4}))})
    CHECK_THAT(text, mentions("end of its range") && !mentions("wider"));

  const auto capped = hone::Space{hone::param("c", hone::Int{2, 400})}.where(
      [](const hone::Params& p) { return p.get<int>("c") < 400; });
  CHECK_THAT(hone::summary(search([](const hone::Params& p) { return -p.get<double>("c"); }, capped, hone::Grid{})),
             mentions("c=399 is near the upper end") && !mentions("wider"));
}

TEST_CASE("the summary says when the objective never asked the pruner") {
  const auto summary = [](bool asks, const hone::Options& options) {
    return hone::summary(hone::Study(hone::Int{0, 9}, hone::Grid{}, options).run([=](int n, hone::TrialContext& trial) {
      for (int step = 0; step < 5 && !(asks && trial.stop_requested()); ++step) trial.report(step, n);
      return n;
    }));
  };
  CHECK_THAT(summary(false, {.pruner = hone::MedianPruner{}}), mentions("never asked stop_requested()"));
  CHECK_THAT(summary(true, {.pruner = hone::MedianPruner{}}), !mentions("stop_requested"));
  CHECK_THAT(summary(false, {}), !mentions("stop_requested"));
}

TEST_CASE("the summary and the table say why a trial cannot win") {
  hone::History history = hone::Study(hone::Int{0, 4}, hone::Grid{})
                              .run([](int n, hone::TrialContext& trial) {
                                trial.constrain("memory", n, 3);
                                return n == 1 ? std::nan("") : n;
                              })
                              .history();
  history.exclude({.set_aside = {1}, .forbidden = {0}});
  const hone::Results trials(history);
  CHECK_THAT(hone::summary(trials), mentions("2, in trial 2") &&
                                        mentions("5, 1 infeasible, 1 forbidden, 1 set aside") &&
                                        mentions("Over limit  memory in 1 trial") && !mentions("Failed"));
  CHECK_THAT(hone::table(trials), mentions("0  forbidden") && mentions("1  set aside") && mentions("4  memory"));
}

TEST_CASE("a point that mostly fails is neither as good as the best nor the simplest") {
  int runs = 0;
  const auto trials =
      hone::Study(hone::Int{0, 1}, hone::Grid{.passes = 4}, {.repeats = true})
          .run([&](int n, hone::TrialContext& trial) {
            trial.set_validation({.score = 2, .test = {{.metric = "loss", .mean = 2, .folds = {1, 3}}}});
            return n == 0 && runs++ > 0 ? std::nan("") : 2;
          });
  CHECK(hone::tied_with_best(trials).empty());
  CHECK(hone::simplest(trials, [](int n) { return n; }).params == 1);
  CHECK_THAT(hone::summary(trials), mentions("and its repeats: 4 runs"));
}

TEST_CASE("failures are grouped by message, whatever numbers those hold") {
  const auto fragile = [](const hone::Params& p) -> double {
    const int n = p.get<int>("n");
    throw hone::Error(n == 1 ? "bad\x1b[2J path" : fmt::format("needs {} MB", 7.5 * n));
  };
  CHECK_THAT(summary_of(fragile, hone::param("n", hone::Int{1, 4})),
             mentions("none: no trial succeeded") && mentions("4, 4 failed") &&
                 mentions("Failed      3 like trial 1: needs 15 MB\nFailed      1 like trial 0: bad [2J path"));
}

TEST_CASE("the summary says where the time went") {
  hone::History history(hone::Problem{.schema = unit_cube(1).schema()});
  hone::Outcome outcome{.state = hone::TrialState::complete, .values = {1}, .duration = hone::Seconds(8)};
  outcome.validation =
      std::make_shared<const hone::Validation>(hone::Validation{.fit_seconds = {2, 4}, .score_seconds = {0.5, 0.5}});
  for (const int worker : {0, 1})
    history.finish(history.start({hone::Coordinate::at_real(worker)}, worker, hone::Seconds(2)).number, outcome);
  CHECK_THAT(hone::summary(hone::Results(history)),
             mentions("10 s on 2 workers: 80% in the objective (60% fitting, 10% scoring), 20% searching or idle"));
}
