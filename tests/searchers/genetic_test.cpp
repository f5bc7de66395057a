#include <cstddef>
#include <set>

#include <hone/searchers/genetic.hpp>

#include "support/searchers.hpp"

TEST_CASE("Genetic conforms") {
  check_conforms(hone::Genetic{});
  check_conforms(hone::Genetic{.population = 10, .offspring = 1, .ageing = true});
}

TEST_CASE("Genetic stops after its generations") {
  CHECK(search(bowl, unit_cube(2), hone::Genetic{.population = 10, .offspring = 7, .generations = 3}).size() == 31);
}

TEST_CASE("a population larger than the budget still breeds") {
  CHECK(typical_best(bowl, unit_cube(5), hone::Genetic{.population = 500}, 100) < 0.025);  // random search: 0.07
}

TEST_CASE("with ageing, a lucky trial dies") {
  const auto late_heirs = [](bool ageing) {
    const auto lucky = [](const hone::Params& p, hone::TrialContext& c) { return c.number() == 0 ? -1 : bowl(p); };
    const hone::Genetic genetic{.population = 10, .offspring = 1, .ageing = ageing};
    const auto trials = hone::Study(unit_cube(4), genetic, {.max_trials = 400}).run(lucky);
    int heirs = 0;
    for (std::size_t i = 300; i < 400; ++i) {
      for (std::size_t d = 0; d < 4; ++d) heirs += trials[i].point[d] == trials[0].point[d] ? 1 : 0;
    }
    return heirs;
  };
  CHECK(late_heirs(false) > 100);
  CHECK(late_heirs(true) < 30);
}

TEST_CASE("crossover alone recombines the values that there are") {
  const hone::Genetic genetic{.mutation_rate = 0, .crossover_rate = 1, .tournament = 1};
  std::set<double> values;
  for (const auto& trial : search(bowl, unit_cube(20), genetic, {.max_trials = 40}))
    values.insert(trial.point[0].real());
  CHECK(values.size() <= 12);  // of the ten random trials, and of the odd child of one parent
}

TEST_CASE("Genetic names a bad setting") {
  CHECK_THROWS_WITH(search(bowl, unit_cube(1), hone::Genetic{.population = 1}), mentions("population is 1"));
  CHECK_THROWS_WITH(search(bowl, unit_cube(1), hone::Genetic{.mutation_rate = 2}), mentions("mutation_rate is 2"));
}
