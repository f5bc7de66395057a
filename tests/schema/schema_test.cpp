#include <cstddef>
#include <cstdint>
#include <string>

#include <hone/schema/lattice.hpp>
#include <hone/schema/schema.hpp>
#include <hone/support/random.hpp>

#include "support/catch.hpp"

TEST_CASE("a schema counts as many points as a walk finds, whatever its conditions") {
  for (std::uint64_t seed = 0; seed < 200; ++seed) {
    hone::Rng rng(seed);
    hone::Schema schema;
    for (std::size_t d = 0; d < 7; ++d) {
      hone::Dimension dimension(std::to_string(rng.bits()), hone::IntegerRange{.low = 0, .high = rng.up_to(2)});
      hone::Condition condition{d == 0 ? 0 : rng.below(d)};
      for (std::uint64_t level = 0; d > 0 && level <= schema[condition.parent].last_level(); ++level) {
        if (rng.chance(0.6)) condition.levels.push_back(level);
      }
      if (!condition.levels.empty()) dimension.condition = condition;
      schema.add(dimension);
    }
    std::uint64_t walked = 1;
    for (hone::detail::Lattice lattice(schema, 1); lattice.advance();) ++walked;
    REQUIRE(schema.count() == walked);
    for (std::size_t d = 0; d < schema.size(); ++d) REQUIRE(schema.find(schema[d].path) == d);
  }
}

TEST_CASE("a double names the float option that it rounds to, but never another double") {
  const hone::Dimension dimension("x", hone::Categories{.labels = {0.5, 0.1F}});
  CHECK(dimension.find(0.1) == hone::Coordinate::at_level(1));
  CHECK(dimension.find(0.5) == hone::Coordinate::at_level(0));
  CHECK_FALSE(dimension.find(0.50000001));
}
