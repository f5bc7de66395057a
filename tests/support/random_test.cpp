#include <algorithm>
#include <array>
#include <cmath>
#include <map>
#include <vector>

#include <boost/math/distributions/normal.hpp>

#include <hone/support/random.hpp>

#include "support/catch.hpp"

TEST_CASE("normal draws from neighbouring streams pass a Kolmogorov-Smirnov test") {
  std::vector<double> draws(20'000);
  for (std::size_t i = 0; i < draws.size(); ++i) draws[i] = hone::Rng(1, i).normal();
  std::ranges::sort(draws);
  double gap = 0;
  for (std::size_t i = 0; i < draws.size(); ++i) {
    gap = std::max(gap, std::abs(cdf(boost::math::normal(), draws[i]) - static_cast<double>(i) / 20'000));
  }
  CHECK(gap < 1.63 / std::sqrt(20'000));
}

TEST_CASE("every order is as likely after a shuffle") {
  hone::Rng rng(2);
  std::map<std::array<int, 3>, int> counts;
  for (int i = 0; i < 12'000; ++i) {
    std::array order{0, 1, 2};
    rng.shuffle(order);
    ++counts[order];
  }
  CHECK(counts.size() == 6);
  for (const auto& [order, count] : counts) CHECK(count == Approx(2'000).margin(150));
}

TEST_CASE("weighted draws follow their weights") {
  hone::Rng rng(3);
  std::array<int, 3> counts{};
  for (int i = 0; i < 8'000; ++i) ++counts.at(rng.weighted(std::array{3.0, 0.0, 1.0}));
  CHECK(counts[0] == Approx(6'000).margin(150));
  CHECK(counts[1] == 0);
}
