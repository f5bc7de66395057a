#include <cstddef>
#include <vector>

#include <hone/searchers/auto.hpp>
#include <hone/searchers/tpe.hpp>

#include "support/searchers.hpp"

TEST_CASE("one more parameter never makes Auto much worse") {
  const auto per_parameter = [](int size) {
    return search(bowl, unit_cube(size), hone::Auto{}, {.max_trials = 6}).best().value / size;
  };
  for (const int size : {200, 1000}) CHECK(per_parameter(size + 1) < 1.1 * per_parameter(size));
}

TEST_CASE("with any number of objectives, Auto models them and does better than Tpe alone") {
  const auto objectives = GENERATE(std::size_t{5}, std::size_t{9});
  const auto nearest = [&](const hone::AnySearcher& searcher) {
    const auto objective = [&](const hone::Params& p) { return std::vector<double>(objectives, bowl(p)); };
    return hone::Study(unit_cube(3), searcher, {.max_trials = 30}).run(objective).pareto_front().front().values[0];
  };
  CHECK(nearest(hone::Auto{}) < nearest(hone::Tpe{}));
}
