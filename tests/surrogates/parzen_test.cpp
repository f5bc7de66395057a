#include <array>
#include <cmath>
#include <vector>

#include <boost/math/distributions/normal.hpp>

#include <hone/space.hpp>
#include <hone/surrogates/parzen.hpp>

#include "support/catch.hpp"

TEST_CASE("a Parzen mixture has the density of its parts, and samples from it") {
  const hone::Space space{hone::param("kind", hone::Choice{"a", "b"}),
                          hone::param("x", hone::Real{0, 1}).when("kind", "b")};
  const std::array<float, 2> in_a{0, hone::detail::inactive_unit};
  const std::array<float, 2> in_b{1, 0.5F};
  const hone::detail::Parzen mixture(space.schema(), std::vector<hone::detail::UnitRow>{in_a, in_b}, {1, 2, 1},
                                     {0.2, 0.1});

  // Relative to the prior, an option is 1.8 times as likely at a kernel with it, and 0.2 times at one without.
  const double bell = pdf(boost::math::normal(0.5, 0.1), 0.6);
  CHECK(std::exp(mixture.log_density(std::array{1.F, 0.6F})) == Approx((0.2 + 2 * 1.8 * bell + 1) / 4).epsilon(1e-5));
  CHECK(std::exp(mixture.log_density(in_a)) == Approx((1.8 + 2 * 0.2 + 1) / 4).epsilon(1e-5));

  hone::Rng rng(1);
  double share_of_a = 0;
  for (int i = 0; i < 10'000; ++i) share_of_a += mixture.sample(rng)[0].level() == 0 ? 1e-4 : 0;
  CHECK(share_of_a == Approx(0.5 * std::exp(mixture.log_density(in_a))).margin(0.015));
}
