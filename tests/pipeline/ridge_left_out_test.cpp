#include <hone/data/partition.hpp>
#include <hone/models/ridge.hpp>

#include "support/catch.hpp"
#include "support/datasets.hpp"

TEST_CASE("Ridge leaves each row out in closed form, as refitting does") {
  const auto [columns, alpha] = GENERATE(table<int, double>({{4, 3.0}, {4, 0.0}, {40, 2.0}}));
  hone::Dataset data{.x = datasets::noise(25, columns, 1).array() + 7, .y = datasets::noise(25, 1, 2)};
  if (GENERATE(false, true)) data.weights = (datasets::noise(25, 1, 3).array() + 1).max(0.0);
  const hone::Ridge ridge{alpha};
  hone::SharedWork unshared;
  const Eigen::VectorXd closed = ridge.leave_one_out(data, unshared).predicted;
  for (Eigen::Index row = 0; row < 25; ++row) {
    const hone::Split split = hone::detail::split_where(25, [&](Eigen::Index other) { return other == row; });
    CHECK(closed[row] == Approx(hone::fit(ridge, data.subset(split.train)).predict(data.x)[row]).margin(1e-9));
  }
}

TEST_CASE("Ridge declines the closed form where it would be rounding alone") {
  const hone::Dataset data{.x = datasets::noise(5, 9, 1), .y = datasets::noise(5, 1, 2)};
  hone::SharedWork unshared;
  CHECK_THROWS_WITH(hone::Ridge{0}.leave_one_out(data, unshared), mentions("leverage"));
}
