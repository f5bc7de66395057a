#include <array>
#include <cmath>

#include <hone/linalg/pack.hpp>

#include "support/catch.hpp"

TEST_CASE("a pack's exponential is the standard library's") {
  using Floats = hone::detail::Pack<float>;
  CHECK(Floats(0).exp().largest() == 1);
  for (int step = 0; step <= 8000; ++step) {
    const float x = -0.01F * static_cast<float>(step);
    std::array<float, Floats::size> lanes{};
    Floats(x).exp().store(lanes.data());
    REQUIRE(lanes.back() == Approx(std::exp(double{x})).epsilon(4e-7 * (1 - x)));
    const double wide = 2.5 * x;
    REQUIRE(std::abs(hone::detail::Pack<double>(wide).exp().largest() - std::exp(wide)) < 3e-14);
  }
}
