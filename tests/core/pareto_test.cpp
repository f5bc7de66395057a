#include <algorithm>
#include <bit>
#include <cstddef>
#include <vector>

#include <hone/core/pareto.hpp>
#include <hone/support/random.hpp>

#include "support/catch.hpp"

namespace {

// Few distinct values, so that ties and duplicates are common.
std::vector<hone::Values> coarse_losses(std::size_t count, std::size_t objectives, hone::Rng& rng) {
  std::vector<hone::Values> losses(count, hone::Values(objectives));
  for (hone::Values& row : losses) {
    for (double& loss : row) loss = static_cast<double>(rng.below(7)) - 2;
  }
  return losses;
}

double volume_by_inclusion_and_exclusion(const std::vector<hone::Values>& losses, const hone::Values& reference) {
  double volume = 0;
  for (unsigned subset = 1; subset < 1U << losses.size(); ++subset) {
    double box = std::popcount(subset) % 2 == 1 ? 1 : -1;
    for (std::size_t k = 0; k < reference.size(); ++k) {
      double worst = -hone::detail::huge;
      for (std::size_t i = 0; i < losses.size(); ++i) {
        if ((subset >> i & 1U) != 0) worst = std::max(worst, losses[i][k]);
      }
      box *= std::max(0.0, reference[k] - worst);
    }
    volume += box;
  }
  return volume;
}

}  // namespace

TEST_CASE("domination needs one better objective and no worse one") {
  CHECK(hone::dominates({1, 2}, {1, 3}));
  CHECK_FALSE(hone::dominates({1, 2}, {1, 2}));
  CHECK_FALSE(hone::dominates({0, 4}, {1, 3}));
}

TEST_CASE("a result lies one front behind the last that dominates it") {
  hone::Rng rng(1);
  for (std::size_t objectives = 1; objectives <= 5; ++objectives) {
    const auto losses = coarse_losses(120, objectives, rng);
    const auto fronts = hone::pareto_fronts(losses);
    std::vector<std::size_t> ranks(losses.size(), losses.size());
    for (std::size_t rank = 0; rank < fronts.size(); ++rank) {
      for (const std::size_t i : fronts[rank]) ranks[i] = rank;
    }
    std::vector<std::size_t> expected(losses.size());
    for (std::size_t i = 0; i < losses.size(); ++i) {
      for (std::size_t j = 0; j < losses.size(); ++j) {
        if (hone::dominates(losses[j], losses[i])) expected[i] = std::max(expected[i], ranks[j] + 1);
      }
    }
    CHECK(ranks == expected);
    CHECK(hone::detail::non_dominated(losses) == fronts.front());
  }
  CHECK(hone::detail::non_dominated({}).empty());
}

TEST_CASE("hypervolume agrees with inclusion and exclusion") {
  hone::Rng rng(2);
  for (std::size_t round = 0; round < 200; ++round) {
    const auto losses = coarse_losses(round % 11, 1 + round % 6, rng);
    std::vector<double> bounds(1 + round % 6);
    for (double& bound : bounds) bound = rng.uniform(3, 5);
    const hone::Values reference(bounds);
    CHECK(hone::hypervolume(losses, reference) ==
          Approx(volume_by_inclusion_and_exclusion(losses, reference)).margin(1e-9));
  }
}
