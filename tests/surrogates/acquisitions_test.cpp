#include <cmath>

#include <boost/math/distributions/normal.hpp>

#include <hone/surrogates/acquisitions.hpp>

#include "support/catch.hpp"

TEST_CASE("EI and POI agree with Boost.Math in long double, far beyond where a double underflows") {
  const boost::math::normal_distribution<long double> oracle;
  for (const long double z : {5.L, 0.5L, -1.L, -7.9L, -8.1L, -20.L, -100.L}) {
    const hone::Belief belief{.mean = 1 - 2 * static_cast<double>(z), .deviation = 2, .best = 1.5};
    CHECK(hone::ExpectedImprovement{0.5}(belief) ==
          Approx(std::log(2 * (z * cdf(oracle, z) + pdf(oracle, z)))).epsilon(1e-9));
    CHECK(hone::ProbabilityOfImprovement{0.5}(belief) == Approx(std::log(cdf(oracle, z))).epsilon(1e-9));
  }
}

TEST_CASE("exploration decays after its delay") {
  const hone::UpperConfidenceBound bound{.kappa = 4, .decay = {.factor = 0.5, .delay = 3}};
  CHECK(bound({.mean = 1, .deviation = 2, .round = 3}) == 7);
  CHECK(bound({.mean = 1, .deviation = 2, .round = 5}) == 1);
  CHECK(hone::ExpectedImprovement{1, {0.5}}({.round = 2}) == hone::ExpectedImprovement{0.25}({}));
}
