#include <cmath>
#include <vector>

#include <hone/searchers/gp/hypervolume_improvement.hpp>
#include <hone/support/random.hpp>

#include "support/catch.hpp"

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
    const double expected = std::exp(hone::detail::HypervolumeImprovement(front, reference)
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
