#include <hone/searchers/mcts.hpp>

#include "support/searchers.hpp"

TEST_CASE("Mcts conforms") { check_conforms(hone::Mcts{}); }

TEST_CASE("the tree alone leads to the best part, in either direction") {
  const auto sum = [](const hone::Params& p) { return 4 * p.get<double>("x0") + p.get<double>("x1"); };
  for (const hone::Direction direction : {hone::Direction::minimize, hone::Direction::maximize}) {
    int in_best_quarter = 0;
    for (const auto& trial : search(sum, unit_cube(2), hone::Mcts{.rollouts = 1}, {.direction = direction})) {
      const double x = trial.params.get<double>("x0");
      in_best_quarter += (direction == hone::Direction::minimize ? x < 0.25 : x > 0.75) ? 1 : 0;
    }
    CHECK(in_best_quarter > 60);
  }
}

TEST_CASE("a part that is ruled out does not blind Mcts") {
  const auto space = unit_cube(2).where([](const hone::Params& p) { return p.get<double>("x0") < 0.75; });
  int in_best_quarter = 0;
  for (const auto& trial :
       search([](const hone::Params& p) { return p.get<double>("x0"); }, space, hone::Mcts{.rollouts = 1})) {
    in_best_quarter += trial.value < 0.25 ? 1 : 0;
  }
  CHECK(in_best_quarter > 60);
}

TEST_CASE("Mcts names a bad setting") {
  CHECK_THROWS_WITH(search(bowl, unit_cube(1), hone::Mcts{.branching = 1}), mentions("Mcts: branching is 1"));
}
