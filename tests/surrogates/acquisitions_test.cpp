#include <cmath>
#include <vector>

#include <boost/math/distributions/normal.hpp>

#include <hone/support/random.hpp>
#include <hone/surrogates/acquisitions.hpp>
#include <hone/surrogates/hypervolume_gain.hpp>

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

TEST_CASE("the expected gain in hypervolume is the mean gain of samples") {
  hone::Rng rng(3);
  for (std::size_t objectives = 2; objectives <= 4; ++objectives) {
    const auto draw = [&](const auto& number) {
      hone::Values values(objectives);
      for (double& value : values) value = number();
      return values;
    };
    std::vector<hone::Values> front(6);
    for (hone::Values& point : front) point = draw([&] { return std::round(rng.uniform(2, 11)) / 10; });
    const hone::Values reference(objectives, 1);
    const double expected = std::exp(hone::detail::HypervolumeGain(front, reference)
                                         .log_expected(hone::Values(objectives, 0.4), hone::Values(objectives, 0.2)));

    double mean_gain = -hone::hypervolume(front, reference);
    front.emplace_back();
    for (int i = 0; i < 10'000; ++i) {
      front.back() = draw([&] { return 0.4 + 0.2 * rng.normal(); });
      mean_gain += hone::hypervolume(front, reference) / 10'000;
    }
    CHECK(expected == Approx(mean_gain).epsilon(0.04));
  }
}
