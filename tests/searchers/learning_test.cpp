// What every searcher that learns from results must manage.
#include <cmath>
#include <cstddef>
#include <string>
#include <utility>
#include <vector>

#include <hone/searchers/adaptive_tpe.hpp>
#include <hone/searchers/anneal.hpp>
#include <hone/searchers/cma_es.hpp>
#include <hone/searchers/coordinate_descent.hpp>
#include <hone/searchers/genetic.hpp>
#include <hone/searchers/mcts.hpp>
#include <hone/searchers/random.hpp>
#include <hone/searchers/smac.hpp>
#include <hone/searchers/tpe.hpp>

#include "support/searchers.hpp"

namespace {

using NamedSearchers = std::vector<std::pair<std::string, hone::AnySearcher>>;

NamedSearchers for_several_objectives() {
  return {{"AdaptiveTpe", hone::AdaptiveTpe{}},
          {"Anneal", hone::Anneal{}},
          {"Genetic", hone::Genetic{}},
          {"Smac", hone::Smac{}},
          {"Tpe", hone::Tpe{}}};
}

NamedSearchers for_one_objective() {
  return {{"CmaEs", hone::CmaEs{}}, {"CoordinateDescent", hone::CoordinateDescent{}}, {"Mcts", hone::Mcts{}}};
}

NamedSearchers learners() {
  NamedSearchers all = for_one_objective();
  for (auto& named : for_several_objectives()) all.push_back(std::move(named));
  return all;
}

// The front is where x1 to x3 are 0.3.
std::pair<double, double> trade_off(const hone::Params& p) {
  const double x = p.get<double>("x0");
  const double lag = 3 * (bowl(p) - hone::detail::square(x - 0.3));
  return {x + lag, 1 - x + lag};
}

}  // namespace

TEST_CASE("a learner ends well below random search") {
  const auto& [name, searcher] = GENERATE(from_range(learners()));
  CAPTURE(name);
  CHECK(typical_best(bowl, unit_cube(5), searcher, 100) < typical_best(bowl, unit_cube(5), hone::Random{}, 100) / 2);
}

TEST_CASE("a learner still gains on random search when it is asked in batches") {
  const auto best_in_batches = [](const hone::AnySearcher& searcher) {
    hone::Study study(unit_cube(5), searcher, {.max_trials = 192});
    for (int round = 0; round < 16; ++round) {
      std::vector<hone::Trial<hone::Params>> batch;
      while (batch.size() < 12) batch.push_back(*study.ask());
      for (std::size_t i = batch.size(); i-- > 0;) study.tell(batch[i], bowl(batch[i].params));
    }
    return study.trials().best().value;
  };
  const auto& [name, searcher] = GENERATE(from_range(learners()));
  CAPTURE(name);
  CHECK(best_in_batches(searcher) < best_in_batches(hone::Random{}) / 2);
}

// The objective pulls the other way, and one random point in 10,000 is feasible.
TEST_CASE("a learner follows a measured constraint into the feasible region") {
  const auto objective = [](const hone::Params& p, hone::TrialContext& context) {
    context.set("position", std::vector{p.get<double>("x0"), p.get<double>("x1")});
    context.constrain("distance", std::sqrt(bowl(p)), 0.067);
    return -p.get<double>("x0");
  };
  const auto& [name, searcher] = GENERATE(from_range(learners()));
  CAPTURE(name);
  const auto trials = hone::Study(unit_cube(4), searcher, {.max_trials = 250}).run(objective);
  CHECK(trials.best().extras.get<double>("distance") <= 0.067);
  if (name == "Mcts") return;  // it may settle for the part of x0 below 0.25
  CHECK(trials.best().extras.get<std::vector<double>>("position")[0] > 0.33);  // the optimum is 0.367
}

TEST_CASE("a learner tunes the better branch") {
  const hone::Space space{hone::param("model", hone::Choice{"a", "b", "c"}),
                          hone::param("p", hone::Real{0, 1}).when("model", "a"),
                          hone::param("q", hone::Real{0, 1}).when("model", "b")};
  const auto loss = [](const hone::Params& p) {
    return p.contains("q") ? std::abs(p.get<double>("q") - 0.8) : 0.5 + p.get_or("p", 1.0);
  };
  const auto& [name, searcher] = GENERATE(from_range(learners()));
  CAPTURE(name);
  CHECK(typical_best(loss, space, searcher, 150) < 0.003);  // the median of random search is 0.007
}

TEST_CASE("a searcher for several objectives closes in on the whole front") {
  const auto missing_volume = [](const hone::AnySearcher& searcher) {
    return 0.5 - hone::Study(unit_cube(4), searcher, {.max_trials = 200}).run(trade_off).hypervolume({1, 1});
  };
  const auto& [name, searcher] = GENERATE(from_range(for_several_objectives()));
  CAPTURE(name);
  CHECK(missing_volume(searcher) < 0.6 * missing_volume(hone::Random{}));
}

TEST_CASE("a constraint cuts the front that a searcher follows") {
  const auto objective = [](const hone::Params& p, hone::TrialContext& context) {
    context.constrain("x0", p.get<double>("x0"), 0.2);
    return trade_off(p);
  };
  const auto& [name, searcher] = GENERATE(from_range(for_several_objectives()));
  CAPTURE(name);
  int feasible = 0;
  for (const auto& trial : hone::Study(unit_cube(4), searcher).run(objective)) feasible += trial.feasible() ? 1 : 0;
  CHECK(feasible > 45);  // of 100; random search has 20
}

TEST_CASE("the others refuse several objectives, before any trial if the directions tell") {
  const auto& [name, searcher] = GENERATE(from_range(for_one_objective()));
  CHECK_THROWS_WITH(hone::Study(unit_cube(2), searcher).run(trade_off), mentions(name + " needs one objective"));
  hone::Study stated(unit_cube(2), searcher, {.direction = {hone::Direction::minimize, hone::Direction::maximize}});
  CHECK_THROWS_WITH(stated.ask(), mentions("there are 2"));
}

TEST_CASE("Genetic and Mcts give up an option that always fails") {
  const auto searcher = GENERATE(hone::AnySearcher(hone::Genetic{}), hone::AnySearcher(hone::Mcts{}),
                                 hone::AnySearcher(hone::Mcts{.rollouts = 1}));
  const hone::Space space{hone::param("x", hone::Real{0, 1}), hone::param("y", hone::Real{0, 1}),
                          hone::param("solver", hone::Choice{"slow", "best", "broken"})};
  int best_runs = 0;
  const auto loss = [&](const hone::Params& p) {
    const std::string solver = p.get<std::string>("solver");
    if (solver == "broken" || (solver == "best" && ++best_runs <= 2)) return hone::not_a_number;
    return p.get<double>("x") + (solver == "slow" ? 1 : 0);
  };
  const auto trials = search(loss, space, searcher, {.max_trials = 200});
  CAPTURE(searcher.describe().name);
  CHECK(trials.count(hone::TrialState::failed) <= 12);                          // random search has a third
  if (searcher.describe().name == "Genetic") CHECK(trials.best().value < 0.1);  // it returns to "best"
}
