#include <algorithm>
#include <cmath>
#include <utility>
#include <vector>

#include <hone/searchers/auto.hpp>
#include <hone/searchers/gp.hpp>
#include <hone/searchers/gp/windows.hpp>
#include <hone/searchers/tpe.hpp>

#include "support/searchers.hpp"

namespace {

struct LowestMean {
  double operator()(const hone::Belief& belief) const { return 0.5 * belief.deviation - belief.mean; }
};

struct Cauchy {
  double operator()(double distance) const { return 1 / (1 + distance * distance); }
};

double first(const hone::Params& params) { return params.get<double>("x0"); }

// Lowest, at 0, where every parameter is `centre`.
ParamsObjective bowl_at(double centre) {
  return [=](const hone::Params& params) {
    double sum = 0;
    for (const auto& [path, value] : params.values()) sum += hone::detail::square(*value.as<double>() - centre);
    return sum;
  };
}

}  // namespace

TEST_CASE("Gp conforms") { check_conforms(hone::Gp{}); }
TEST_CASE("Auto conforms") { check_conforms(hone::Auto{}); }

TEST_CASE("every kernel and acquisition, and the user's own, finds a bowl's bottom") {
  for (const hone::AnySearcher& searcher : std::vector<hone::AnySearcher>{
           hone::Gp{}, hone::Gp{.steering = false},
           hone::Gp{hone::Matern32{}, hone::UpperConfidenceBound{.kappa = 2, .decay = {0.9}}},
           hone::Gp{hone::Rbf{}, hone::ProbabilityOfImprovement{}}, hone::Gp{Cauchy{}, LowestMean{}}}) {
    CHECK(typical_best(bowl, unit_cube(3), searcher, 35) < 2e-3);  // random search is at 0.03
  }
}

TEST_CASE("Gp models the parameters inside branches") {
  const hone::Space space{hone::param("model", hone::Choice{"a", "b", "c"}), hone::param("n", hone::Int{0, 20}),
                          hone::param("p", hone::Real{0, 1}).when("model", "a"),
                          hone::param("q", hone::Real{0, 1}).when("model", "b")};
  const auto loss = [](const hone::Params& p) {
    return std::abs(p.get<int>("n") - 6) / 20.0 +
           (p.contains("q") ? hone::detail::square(p.get<double>("q") - 0.8) : 0.3 + p.get_or("p", 0.5));
  };
  CHECK(typical_best(loss, space, hone::Gp{}, 35) < 1e-3);
}

TEST_CASE("Gp reaches an optimum on the bound, and goes on closing in on one inside") {
  CHECK(typical_best(bowl_at(1), unit_cube(3), hone::Gp{}, 40) == 0);
  CHECK(search(bowl, unit_cube(2), hone::Auto{}, {.max_trials = 250}).best().value < 1e-9);
}

TEST_CASE("one huge outlier does not blind Gp") {
  const auto spiked = [](const hone::Params& p) { return first(p) == 0.5 ? 1e300 : bowl(p); };
  CHECK(typical_best(spiked, unit_cube(2), hone::Gp{}, 40) < 2e-3);
}

TEST_CASE("Gp spreads a batch out") {
  hone::Study study{unit_cube(2), hone::Gp{}};
  std::vector<hone::Params> batch;
  for (int i = 0; i < 14; ++i) {
    const auto trial = study.ask();
    i < 6 ? study.tell(*trial, bowl(trial->params)) : batch.push_back(trial->params);
  }
  for (std::size_t i = 0; i < batch.size(); ++i) {
    for (std::size_t j = 0; j < i; ++j) {
      CHECK(std::hypot(first(batch[i]) - first(batch[j]), batch[i].get<double>("x1") - batch[j].get<double>("x1")) >
            0.02);
    }
  }
}

TEST_CASE("Gp learns a constraint that is only known after a trial, even if at first nothing meets it") {
  const auto objective = [](const hone::Params& p, hone::TrialContext& trial) {
    trial.constrain("distance", std::sqrt(bowl_at(0.8)(p)), 0.1);
    return first(p);
  };
  CHECK(hone::Study(unit_cube(3), hone::Gp{}, {.max_trials = 60}).run(objective).best().value ==
        Approx(0.7).margin(0.015));
}

TEST_CASE("Gp fills a Pareto front faster than Tpe") {
  const auto volume = [](const hone::AnySearcher& searcher) {
    const auto both = [](const hone::Params& p) { return std::pair(bowl_at(0.2)(p), bowl_at(0.8)(p)); };
    return hone::Study(unit_cube(4), searcher, {.max_trials = 40}).run(both).hypervolume({1.5, 1.5});
  };
  CHECK(volume(hone::Gp{}) > volume(hone::Tpe{}));
}

TEST_CASE("initial_trials are placed without looking at results, and starting points count among them") {
  const auto points = [](const ParamsObjective& objective, std::size_t number) {
    return search(objective, unit_cube(2), hone::Gp{.initial_trials = 6},
                  {.max_trials = 7, .start = {hone::named({{"x0", 0.1}})}})[number]
        .point;
  };
  CHECK(points(bowl, 5) == points(first, 5));
  CHECK(points(bowl, 6) != points(first, 6));
  CHECK_THROWS_WITH(search(bowl, unit_cube(1), hone::Gp{.initial_trials = -1}), mentions("initial_trials is -1"));
  CHECK_THROWS_WITH(search(bowl, unit_cube(1), hone::Gp{hone::Rbf{}, hone::UpperConfidenceBound{-1}}),
                    mentions("kappa is -1"));
}

// The windows are worked out by hand from Stander and Craig's rule.
TEST_CASE("domain reduction zooms in on a best that stays, and confines the proposals") {
  hone::History history(hone::Problem{.schema = unit_cube(1).schema()});
  const auto window_after = [&](double x, double loss) {
    history.finish(history.start({hone::Coordinate::at_real(x)}).number,
                   {.state = hone::TrialState::complete, .values = {loss}});
    return hone::detail::reduced_domain({}, history, 0).width(0);
  };
  CHECK(window_after(0.5, 2) == Approx(0.9));
  CHECK(window_after(0.9, 3) == Approx(0.81));
  CHECK(window_after(0.581, 1) == Approx(0.81 * (0.9 + 0.2 * (0.85 - 0.9))));

  const hone::Gp<hone::Matern52, hone::UpperConfidenceBound> roaming{.acquisition = {.kappa = 100},
                                                                     .domain_reduction = hone::DomainReduction{}};
  const auto trials = search(bowl, unit_cube(1), roaming, {.max_trials = 40});
  CHECK(first(trials[39].params) == Approx(first(trials.best().params)).margin(0.02));
}

TEST_CASE("a space's base value is the first guess, as far as it lies inside") {
  struct Pair {
    double a = 0;
    double b = 0;
  };
  const hone::Space space{Pair{0.2, 7}, hone::param("a", &Pair::a, hone::Real{0, 1}),
                          hone::param("b", &Pair::b, hone::Real{0, 1})};
  const Pair guess = hone::Study(space, hone::Auto{}).ask()->params;
  CHECK((guess.a == 0.2 && guess.b == 0.5));
}

TEST_CASE("an earlier, related study speeds a search up, and a misleading one costs little") {
  const auto after = [](double centre) {
    return hone::Auto{.earlier = search(bowl_at(centre), unit_cube(6), hone::Auto{}, {.max_trials = 50}).history()};
  };
  CHECK(typical_best(bowl_at(0.2), unit_cube(6), after(0.25), 7) <
        typical_best(bowl_at(0.2), unit_cube(6), hone::Auto{}, 7) / 4);
  CHECK(typical_best(bowl_at(0.2), unit_cube(6), after(0.85), 45) <
        typical_best(bowl_at(0.2), unit_cube(6), hone::Auto{}, 28));
  CHECK_THROWS_WITH(search(bowl, hone::Space{hone::param("other", hone::Real{0, 1})}, after(0.5)),
                    mentions("shares no parameter"));
}
