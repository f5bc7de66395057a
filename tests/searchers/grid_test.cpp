#include <string>
#include <vector>

#include <hone/searchers/grid.hpp>

#include "support/searchers.hpp"

namespace {

std::vector<std::string> grid_points(const hone::Space<hone::Params>& space, hone::Grid grid,
                                     const hone::Options& options = {}) {
  std::vector<std::string> points;
  for (const auto& trial : search([](const hone::Params&) { return 0.0; }, space, grid, options))
    points.push_back(trial.params.text());
  return points;
}

}  // namespace

TEST_CASE("Grid conforms") { check_conforms(hone::Grid{}); }

TEST_CASE("a grid visits a conditional parameter only where it is active") {
  const hone::Space space{hone::param("kernel", hone::Choice{"linear", "rbf"}),
                          hone::param("gamma", hone::Choice{1, 2}).when("kernel", "rbf")};
  CHECK(grid_points(space, {}) ==
        std::vector<std::string>{"kernel=linear", "kernel=rbf, gamma=1", "kernel=rbf, gamma=2"});
}

TEST_CASE("a continuous range gives `resolution` values on its own scale, with both ends") {
  CHECK(grid_points(hone::Space{hone::param("c", hone::Real{1e-3, 10}.log())}, {.resolution = 5}) ==
        std::vector<std::string>{"c=0.001", "c=0.01", "c=0.1", "c=1", "c=10"});
  CHECK(grid_points(hone::Space{hone::param("c", hone::Real{0.1, 0.4})}, {.resolution = 4}) ==
        std::vector<std::string>{"c=0.1", "c=0.2", "c=0.3", "c=0.4"});
  CHECK(grid_points(hone::Space{hone::param("c", hone::Normal{3, 1})}, {.resolution = 1}) ==
        std::vector<std::string>{"c=3"});
  CHECK(grid_points(unit_cube(3), {}).size() == 1000);
  CHECK_THROWS_WITH(grid_points(unit_cube(1), {.resolution = 0}), mentions("resolution is 0"));
}

TEST_CASE("a grid skips starting points, and makes several passes only with repeats") {
  const hone::Space space{hone::param("n", hone::Int{1, 2})};
  CHECK(grid_points(space, {}, {.start = {2}}) == std::vector<std::string>{"n=2", "n=1"});
  CHECK(grid_points(space, {.passes = 2}, {.repeats = true}) == std::vector<std::string>{"n=1", "n=2", "n=1", "n=2"});
  CHECK_THROWS_WITH(grid_points(space, {.passes = 2}), mentions("repeats"));
}
