#include <hone/data.hpp>
#include <hone/surrogates/gp_regressor.hpp>

#include "support/catch.hpp"
#include "support/datasets.hpp"

TEST_CASE("GpRegressor conditions on every row of a table of 2,500 by 20") {
  const Eigen::MatrixXd x = datasets::noise(2500, 20, 1);
  const Eigen::VectorXd y = datasets::noise(2500, 1, 2);
  const hone::GpRegressor<> exact{.parameters =
                                      hone::GpParameters{.length_scales = std::vector(20, 2.0), .noise = 1e-9}};
  CHECK(datasets::largest_difference(exact.fit(x, y).predict(x.bottomRows(50)), y.tail(50)) < 1e-6);
}

TEST_CASE("GpRegressor refuses category codes") {
  CHECK_THROWS_WITH(hone::fit(hone::GpRegressor{}, hone::parse_csv("c,y\np,1\nq,5\nr,2\n", {.target = "y"})),
                    mentions("column 'c' holds 3 categories"));
}
