#include <cstddef>
#include <cstdint>
#include <set>
#include <utility>
#include <vector>

#include <hone/support/sobol_sequence.hpp>

#include "support/catch.hpp"

TEST_CASE("the Sobol sequence is SciPy's") {
  // 1024 * qmc.Sobol(19, scramble=False).random(1024)[682], which in Gray-code order sums the first ten directions.
  const std::vector<std::uint32_t> expected{1023, 261, 749, 451, 921, 263, 753, 303, 735, 669,
                                            333,  275, 239, 987, 677, 753, 459, 411, 237};
  const hone::detail::SobolSequence sequence(expected.size());
  for (std::size_t d = 0; d < expected.size(); ++d) CHECK(sequence.digits(1023, d) == expected[d] << 22);
}

TEST_CASE("scrambling keeps one point in each slice and each box") {
  const hone::detail::SobolSequence sequence(200);
  const auto cell = [&](std::uint64_t index, std::size_t d, int cells) {
    return static_cast<int>(cells * sequence.scrambled(index, d, 7));
  };
  for (std::size_t d = 0; d < 200; ++d) {
    std::set<int> slices;
    for (std::uint64_t index = 256; index < 512; ++index) slices.insert(cell(index, d, 256));
    REQUIRE(slices.size() == 256);
  }
  std::set<std::pair<int, int>> boxes;
  for (std::uint64_t index = 0; index < 256; ++index) boxes.emplace(cell(index, 0, 16), cell(index, 1, 16));
  CHECK(boxes.size() == 256);
  CHECK(sequence.scrambled(0, 0, 1) != sequence.scrambled(0, 0, 2));
}
