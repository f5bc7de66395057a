#include <algorithm>
#include <cmath>

#include <hone/surrogates/lanes.hpp>

#include "support/catch.hpp"

namespace {

template <class Scalar>
double largest_error_of_exp() {
  double largest = 0;
  for (int step = 0; step <= 50 * hone::detail::largest_exponent; ++step) {
    const auto x = static_cast<Scalar>(step / 50.0);
    const double found = hone::detail::negative_exp<Scalar>(hone::detail::Lanes<Scalar>::Constant(x))[0];
    largest = std::max(largest, std::abs(found - std::exp(-double{x})));
  }
  return largest;
}

}  // namespace

TEST_CASE("the exponential of lanes is as exact as it says, over its whole range") {
  CHECK(largest_error_of_exp<float>() < 3e-7);
  CHECK(largest_error_of_exp<double>() < 3e-14);
}
