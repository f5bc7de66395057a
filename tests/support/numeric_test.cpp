#include <cmath>
#include <limits>

#include <boost/math/distributions/normal.hpp>

#include <hone/support/numeric.hpp>

#include "support/catch.hpp"

TEST_CASE("the normal distribution agrees with Boost.Math") {
  const boost::math::normal oracle;
  for (const double p : {1e-300, 1e-12, 1e-5, 0.02, 0.3, 0.499, 0.8, 0.999, 1 - 1e-10}) {
    const double z = quantile(oracle, p);
    CHECK(hone::detail::normal_quantile(p) == Approx(z).epsilon(1e-11));
    CHECK(hone::detail::normal_cdf(z) == Approx(p).epsilon(1e-11));
    CHECK(hone::detail::normal_density(z) == Approx(pdf(oracle, z)).epsilon(1e-11));
  }
}

TEST_CASE("NaN and infinity are told from numbers") {
  const double infinity = std::numeric_limits<double>::infinity();
  CHECK((hone::is_nan(std::nan("")) && hone::is_nan(-std::nan("")) && !hone::is_nan(infinity)));
  CHECK((hone::is_finite(-hone::detail::huge) && !hone::is_finite(-infinity) && !hone::is_finite(std::nan(""))));
}
