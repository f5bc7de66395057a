#include <cstddef>
#include <cstdint>
#include <limits>
#include <utility>

#include <hone/core/mutation.hpp>

#include "support/catch.hpp"

namespace {

hone::Schema schema_to_mutate() {
  hone::Schema schema;
  schema.add({"kind", hone::Categories{.labels = {"a", "b", "c"}, .weights = {1, 6, 3}}});
  schema.add({"fixed", hone::IntegerRange{.low = 7, .high = 7}});
  schema.add({"few", hone::IntegerRange{.low = 1, .high = 3}});
  schema.add({"wide", hone::IntegerRange{.low = 0, .high = std::numeric_limits<std::uint64_t>::max()}});
  hone::Dimension rate("rate", hone::RealRange{.low = 1e-5, .high = 0.1, .log = true});
  rate.condition = hone::Condition{.parent = 0, .levels = {1}};
  schema.add(std::move(rate));
  return schema;
}

int shared_parameters_that_differ(const hone::Schema& schema, const hone::Point& a, const hone::Point& b) {
  int count = 0;
  for (std::size_t d = 0; d < schema.size(); ++d) {
    count += schema.active(a, d) && schema.active(b, d) && a[d] != b[d] ? 1 : 0;
  }
  return count;
}

}  // namespace

TEST_CASE("mutants and neighbours are valid and differ in one parameter") {
  const hone::Schema schema = schema_to_mutate();
  hone::Rng rng(1);
  for (int round = 0; round < 200; ++round) {
    const hone::Point point = schema.sample(rng);
    const double width = round % 2 == 0 ? 1e-9 : 2;
    auto others = hone::neighbours(schema, point, width, 3, rng);
    REQUIRE(others.size() == (schema.active(point, 4) ? 10 : 7));
    others.push_back(hone::mutate(schema, point, 0.1, rng));
    for (const hone::Point& other : others) {
      REQUIRE(schema.contains(other));
      REQUIRE(shared_parameters_that_differ(schema, point, other) == 1);
    }
  }
}

TEST_CASE("a nudged option follows the weights of the others") {
  const hone::Schema schema = schema_to_mutate();
  hone::Rng rng(2);
  double share_of_c = 0;
  for (int i = 0; i < 10'000; ++i) {
    share_of_c += hone::detail::nudge(schema[0], hone::Coordinate::at_level(1), 0.1, rng).level() == 2 ? 1e-4 : 0;
  }
  CHECK(share_of_c == Approx(0.75).margin(0.015));
}

TEST_CASE("a child has only its parents' values, and a branch comes with its parameters") {
  const hone::Schema schema = schema_to_mutate();
  hone::Rng rng(3);
  int mixed = 0;
  for (int round = 0; round < 200; ++round) {
    const hone::Point mother = schema.sample(rng);
    const hone::Point father = schema.sample(rng);
    const hone::Point child = hone::crossover(schema, mother, father, rng);
    REQUIRE(schema.contains(child));
    for (std::size_t d = 0; d < schema.size(); ++d) REQUIRE((child[d] == mother[d] || child[d] == father[d]));
    mixed += child != mother && child != father ? 1 : 0;
  }
  CHECK(mixed > 100);
}
