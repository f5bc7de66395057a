#include <array>
#include <cstddef>

#include <hone/searchers/adaptive_tpe.hpp>

#include "support/searchers.hpp"

TEST_CASE("AdaptiveTpe conforms") { check_conforms(hone::AdaptiveTpe{}); }

TEST_CASE("AdaptiveTpe holds unimportant parameters more often than the one that matters") {
  const auto first_only = [](const hone::Params& p) { return hone::detail::square(p.get<double>("x0") - 0.3); };
  const auto trials = search(first_only, unit_cube(2), hone::AdaptiveTpe{}, {.max_trials = 300});
  std::array<int, 2> held{};
  const hone::Record* best = &trials[0];
  for (const auto& trial : trials) {
    for (std::size_t d = 0; d < 2; ++d) held[d] += trial.point[d] == best->point[d] ? 1 : 0;
    if (trial.value < best->value) best = &trial;
  }
  CHECK(held[1] > 1.2 * held[0]);
}
