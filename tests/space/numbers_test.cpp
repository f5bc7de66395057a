#include <algorithm>
#include <cmath>
#include <cstdint>
#include <limits>
#include <map>
#include <set>
#include <vector>

#include <boost/math/distributions/lognormal.hpp>
#include <boost/math/distributions/normal.hpp>
#include <boost/math/distributions/uniform.hpp>

#include <hone/space.hpp>

#include "support/catch.hpp"

namespace {

constexpr int draws = 30'000;

template <class D>
std::map<hone::ValueOf<D>, double> shares(const D& domain) {
  const hone::Space space{domain};
  hone::Rng rng(1);
  std::map<hone::ValueOf<D>, double> counts;
  for (int i = 0; i < draws; ++i) counts[space.sample(rng)] += 1.0 / draws;
  return counts;
}

// The Kolmogorov-Smirnov test at the 1% level.
bool follows(const auto& domain, const auto& oracle_cdf) {
  double below = 0;
  return std::ranges::all_of(shares(domain), [&](const auto& share) {
    below += share.second;
    return std::abs(below - oracle_cdf(share.first)) < 1.63 / std::sqrt(draws);
  });
}

struct Narrow {
  std::int8_t small = 0;
  std::size_t count = 0;
  float rate = 0;
  double real = 0;
};

}  // namespace

TEST_CASE("every prior draws from its distribution") {
  namespace bm = boost::math;
  CHECK(follows(hone::Real{-2, 5}, [](double x) { return cdf(bm::uniform(-2, 5), x); }));
  CHECK(follows(hone::Real{1e-4, 1}.log(), [](double x) { return cdf(bm::uniform(-4, 0), std::log10(x)); }));
  CHECK(follows(hone::Normal{3, 2}, [](double x) { return cdf(bm::normal(3, 2), x); }));
  CHECK(follows(hone::Normal{1, 0.5}.log(), [](double x) { return cdf(bm::lognormal(1, 0.5), x); }));
  CHECK(follows(hone::Normal{3, 2}.step(0.5), [](double x) { return cdf(bm::normal(3, 2), x + 0.25); }));
  CHECK(follows(hone::Normal{1, 1}.log().step(2), [](double x) { return cdf(bm::lognormal(1, 1), x + 1); }));
  CHECK(follows(hone::Int{1, 100}.log(), [](int n) { return std::log((n + 0.5) / 0.5) / std::log(100.5 / 0.5); }));
  CHECK(follows(hone::Real{2, 50}.log().step(2), [](double x) { return std::log(x + 1) / std::log(51); }));
  CHECK(follows(hone::Choice{1, 2, 3}.weights({1, 2, 5}), [](int n) { return n == 1 ? 0.125 : n == 2 ? 0.375 : 1; }));
}

TEST_CASE("a step counts from the lower bound, and the ends are as likely as the middle") {
  const auto counts = shares(hone::Int{10, 100}.step(40));
  REQUIRE(counts.size() == 3);
  for (const int value : {10, 50, 90}) CHECK(counts.at(value) == Approx(1.0 / 3).margin(0.01));
}

TEST_CASE("stepped reals are the decimals that were meant") {
  std::vector<double> values;
  for (const auto& [value, share] : shares(hone::Real{-0.3, 0.7}.step(0.1))) values.push_back(value);
  CHECK(values == std::vector{-0.3, -0.2, -0.1, 0.0, 0.1, 0.2, 0.3, 0.4, 0.5, 0.6, 0.7});
  CHECK(shares(hone::Real{0, 1}.step(1.0 / 3)).contains(1.0 / 3));
  CHECK(shares(hone::Normal{0, 1}.step(0.1)).contains(0.3));
}

TEST_CASE("integers keep all 64 bits") {
  using Limits = std::numeric_limits<std::int64_t>;
  const hone::Space wide{hone::Int{Limits::min(), Limits::max()}};
  for (const std::int64_t n : {Limits::min(), Limits::max(), Limits::max() - 1, std::int64_t{-1}})
    CHECK(wide.decode(wide.encode(n)) == n);
  CHECK(wide.size() == hone::uncountable);
  const std::uint64_t top = std::numeric_limits<std::uint64_t>::max();
  CHECK(shares(hone::Int{top - 2, top}).begin()->first == top - 2);
}

TEST_CASE("any position gives a value inside the range, which the range finds again") {
  hone::Rng rng(4);
  for (int round = 0; round < 2'000; ++round) {
    const double low = std::exp(rng.uniform(-20, 10));
    hone::RealRange real{.low = low, .high = low * std::exp(rng.uniform(0, 10)), .log = rng.chance(0.5)};
    if (rng.chance(0.5)) real.step = real.high / rng.uniform(1, 1e6);
    const std::uint64_t first = 1 + (rng.bits() >> (2 + rng.below(62)));
    const hone::IntegerRange integer{first, first + (rng.bits() >> (2 + rng.below(62))), 1 + rng.below(9),
                                     rng.chance(0.5)};
    for (const hone::Dimension& dimension : {hone::Dimension("r", real), hone::Dimension("i", integer)}) {
      for (const double unit : {-1.0, 0.0, 1e-17, rng.uniform(), 1 - 1e-16, 1.0, 2.0}) {
        const hone::Coordinate at = dimension.from_unit(unit);
        REQUIRE(dimension.holds(at));
        REQUIRE(dimension.find(dimension.value(at)) == at);
        if (dimension.levels() < 1e7) REQUIRE(dimension.from_unit(dimension.to_unit(at)) == at);
      }
    }
  }
  const hone::Dimension rate("rate", hone::RealRange{.low = 1e-5, .high = 0.1, .log = true});
  CHECK((rate.from_unit(0).real() == 1e-5 && rate.from_unit(1).real() == 0.1));
}

TEST_CASE("a float field gets floats inside the bounds, and the trial records just those") {
  const hone::Space space{hone::param("rate", &Narrow::rate, hone::Real{0.01, 0.1})};
  for (const double unit : {0.0, 0.3, 1.0}) {
    const hone::Point point{space.schema()[0].from_unit(unit)};
    const double rate = space.decode(point).rate;
    CHECK((rate >= 0.01 && rate <= 0.1 && rate == point[0].real()));
  }
  const hone::Space stepped{hone::param("rate", &Narrow::rate, hone::Real{0.1, 0.5}.step(0.1))};
  CHECK(stepped.size() == 5);
  CHECK(stepped.decode(stepped.encode({.rate = 0.3F})).rate == 0.3F);
}

TEST_CASE("a bad range is refused at once, by name") {
  const auto refused = [](const auto& domain, const std::string& cause) {
    CHECK_THROWS_WITH(hone::param("rate", domain), mentions("'rate'") && mentions(cause));
  };
  refused(hone::Real{0, 1}.log(), "log scale");
  refused(hone::Real{2, 1}, "lower bound 2 is above the upper bound 1");
  refused(hone::Real{std::nan(""), 1}, "finite");
  refused(hone::Real{0, 1}.step(0), "step is 0");
  refused(hone::Real{0, 1}.step(1e-20), "at least 1e-13");
  refused(hone::Int{3, -3}, "above");
  refused(hone::Int{0, 3}.log(), "log scale");
  refused(hone::Int{0, 3}.step(0), "step is 0");
  refused(hone::Int{0, 3}.step(-1), "step is -1");
  refused(hone::Int{-1, std::size_t{3}}, "overflows");
  refused(hone::Normal{0, -1}, "deviation");
  refused(hone::Normal{0, 1}.step(0), "step is 0");
  refused(hone::Choice{std::vector<int>{}}, "no options");
  refused(hone::Choice{1, 2, 1}, "1 is listed twice");
  refused(hone::Choice{1, 2}.weights({1}), "1 weights for 2 options");
  refused(hone::Choice{1, 2}.weights({1, 0}), "weight is 0");
}

TEST_CASE("a range that overflows its field is refused") {
  CHECK_THROWS_WITH(hone::param("small", &Narrow::small, hone::Int{0, 128}), mentions("-128 to 127"));
  CHECK_THROWS_WITH(hone::param("small", &Narrow::small, hone::Choice{1, 300}), mentions("300 overflows"));
  CHECK_THROWS_WITH(hone::param("count", &Narrow::count, hone::Int{-1, 5}), mentions("overflows"));
  CHECK_THROWS_WITH(hone::param("rate", &Narrow::rate, hone::Real{0, 1e39}), mentions("overflows"));
  CHECK_THROWS_WITH(hone::param("real", &Narrow::real, hone::Int{0, (1LL << 53) + 1}), mentions("overflows"));
  CHECK(hone::Space{hone::param("small", &Narrow::small, hone::Int{-128, 127})}.size() == 256);
}
