#include <optional>
#include <set>
#include <string>
#include <variant>
#include <vector>

#include <hone/schema/lattice.hpp>
#include <hone/space.hpp>

#include "support/catch.hpp"

namespace {

enum class Shape { round, square };
enum class Colour { red, green };
std::string_view to_string(Colour colour) { return colour == Colour::red ? "red" : "green"; }

struct Ridge {
  double alpha = 1;
  int rounds = 1;
  friend bool operator==(const Ridge&, const Ridge&) = default;
};
struct Lasso {
  double alpha = 1;
  std::optional<std::optional<int>> cap{};
  friend bool operator==(const Lasso&, const Lasso&) = default;
};
struct Recipe {
  std::variant<std::monostate, Lasso, Ridge> model{};
  std::optional<Ridge> second{};
  Ridge third{};
  Shape shape = Shape::round;
  std::optional<int> depth = 9;
  friend bool operator==(const Recipe&, const Recipe&) = default;
};

hone::Space<Ridge> ridges() { return hone::Space{hone::param("alpha", &Ridge::alpha, hone::Choice{1, 10})}; }

hone::Space<Recipe> recipes() {
  const hone::Space lassos{hone::param("alpha", &Lasso::alpha, hone::Real{0.1, 0.3}.step(0.1)),
                           hone::param("cap", &Lasso::cap, hone::Optional{hone::Optional{hone::Int{1, 2}}})};
  return hone::Space{
      Recipe{.model = Ridge{.rounds = 5}, .second = Ridge{.rounds = 6}, .third = {.rounds = 7}},
      hone::param("model", &Recipe::model,
                  hone::ModuleChoice{hone::branch("ridge", ridges()), hone::branch("none", std::monostate{}),
                                     hone::branch("lasso", lassos)}),
      hone::param("second", &Recipe::second, hone::Optional{ridges()}),
      hone::param("third", &Recipe::third, ridges()),
      hone::param("shape", &Recipe::shape,
                  hone::Choice{hone::option("o", Shape::round), hone::option("[]", Shape::square)}),
      hone::param("depth", &Recipe::depth, hone::Choice{3, std::nullopt}).when("shape", Shape::square)};
}

template <class T>
std::vector<T> every_value(const hone::Space<T>& space) {
  std::vector<T> values;
  hone::detail::Lattice lattice(space.schema(), 2);
  do {
    if (space.allows(lattice.point())) values.push_back(space.decode(lattice.point()));
  } while (lattice.advance());
  return values;
}

}  // namespace

TEST_CASE("a space lists its parameters by path, and counts active ones only") {
  CHECK(recipes().paths() == std::vector<std::string>{"model", "model.ridge.alpha", "model.lasso.alpha",
                                                      "model.lasso.cap.enabled", "model.lasso.cap.value.enabled",
                                                      "model.lasso.cap.value", "second.enabled", "second.alpha",
                                                      "third.alpha", "shape", "depth"});
  CHECK(recipes().size() == (2UL + 1 + 3UL * 4) * 3 * 2 * 3);
  CHECK(every_value(recipes()).size() == recipes().size());
  CHECK(hone::Space{hone::Real{0, 1}}.size() == hone::uncountable);
  CHECK(hone::Space{hone::Real{2, 2}}.size() == 1);
}

TEST_CASE("nested spaces keep the unsearched fields of the outer base value") {
  for (const Recipe& recipe : every_value(recipes())) {
    if (const auto* ridge = std::get_if<Ridge>(&recipe.model)) REQUIRE(ridge->rounds == 5);
    if (recipe.second) REQUIRE(recipe.second->rounds == 6);
    REQUIRE(recipe.third.rounds == 7);
    REQUIRE((recipe.depth == 9) == (recipe.shape == Shape::round));
  }
}

TEST_CASE("every sample turns into an index vector and back") {
  const auto space = recipes();
  for (const Recipe& recipe : every_value(space)) REQUIRE(space.from_indices(space.to_indices(recipe)) == recipe);
  CHECK(space.to_indices({.model = Lasso{.alpha = 0.2}, .third = {.alpha = 10}}) ==
        hone::IndexVector{2, 0.2, 0, 0, 1, 0});
  CHECK_THROWS_WITH(space.from_indices({2, 0.2}), mentions("ends before parameter 'model.lasso.cap.enabled'"));
  CHECK_THROWS_WITH(space.from_indices({3}), mentions("'model' has index 3"));
  CHECK_THROWS_WITH(space.from_indices({1, 0, 0, 0, 0}), mentions("only 4"));
  CHECK_THROWS_WITH(space.to_indices({.model = Lasso{.alpha = 0.25}}), mentions("'model.lasso.alpha' is 0.25"));
}

TEST_CASE("branches of one type make a union of grids") {
  const hone::Space quick{Ridge{.rounds = 1}, hone::param("alpha", &Ridge::alpha, hone::Choice{1, 2})};
  const hone::Space slow{Ridge{.rounds = 9}, hone::param("alpha", &Ridge::alpha, hone::Choice{2, 3})};
  const hone::Space<Ridge> both{hone::ModuleChoice{hone::branch("quick", quick), hone::branch("slow", slow)}};
  CHECK(every_value(both) == std::vector<Ridge>{{1, 1}, {2, 1}, {2, 9}, {3, 9}});
  CHECK(both.to_indices({2, 9}) == hone::IndexVector{1, 0});
  CHECK_THROWS_WITH(both.to_indices({3, 1}), mentions("in no branch"));
}

TEST_CASE("a nested space's `where` holds while it is active") {
  const auto large = ridges().where([](const Ridge& ridge) { return ridge.alpha > 5; });
  const hone::Space typed{hone::param("second", &Recipe::second, hone::Optional{large})};
  CHECK(every_value(typed).size() == 2);
  CHECK(every_value(hone::Space{hone::param("second", hone::Optional{large})}).size() == 2);
  for (unsigned seed = 0; seed < 20; ++seed) CHECK(large.sample(seed).alpha == 10);
}

TEST_CASE("options are labelled by what they are") {
  const auto labels = [](const auto& choice) { return hone::Space{choice}.schema()[0].describe(); };
  CHECK(labels(hone::Choice{"one"}) == R"(one of "one")");
  CHECK(labels(hone::Choice{std::string("ab")}) == R"(one of "ab")");
  CHECK(labels(hone::Choice{2, 0.5}) == "one of 2, 0.5");
  CHECK(labels(hone::Choice{Colour::green, Colour::red}) == R"(one of "green", "red")");
  CHECK(labels(hone::Choice{std::vector{64}, std::vector{64, 32}}) == R"(one of "[64]", "[64, 32]")");
  CHECK(labels(hone::Choice{std::nullopt, 3, 4}) == R"(one of "none", 3, 4)");
  CHECK(labels(hone::Choice{Ridge{1}, Ridge{2}}) == R"(one of "option 1", "option 2")");
  CHECK(labels(hone::Choice{std::set<std::string>{"b", "a"}}) == R"(one of "a", "b")");
}

TEST_CASE("a parameter may be a field of a base class") {
  struct Derived : Ridge {
    bool on = false;
  };
  const hone::Space<Derived> space{hone::param("alpha", &Derived::alpha, hone::Choice{4}),
                                   hone::param("on", &Derived::on, hone::Bool{})};
  CHECK(space.sample(0).alpha == 4);
}

TEST_CASE("clashing names and bad conditions are refused when the space is built") {
  const auto kind = hone::param("kind", hone::Choice{"a", "b"});
  const auto real = hone::param("x", hone::Real{0, 1});
  CHECK_THROWS_WITH((hone::Space{real, real}), mentions("two parameters are named 'x'"));
  CHECK_THROWS_WITH((hone::Space{hone::param("r", ridges()), hone::param("r.alpha", hone::Bool{})}),
                    mentions("'r.alpha'"));
  CHECK_THROWS_WITH((hone::Space{real.when("kind", "a"), kind}), mentions("added before"));
  CHECK_THROWS_WITH((hone::Space{kind, real.when("kind", "c")}), mentions(R"(one of "a", "b")"));
  CHECK_THROWS_WITH((hone::Space{real, kind.when("x", 0.5)}), mentions("discrete"));
  CHECK_THROWS_WITH(real.when("kind", "a").when("kind", "b"), mentions("two conditions"));
}

TEST_CASE("Params gives each value in its own type, and never narrows") {
  hone::Space<hone::Params> space;
  space.add(hone::param("n", hone::Int{300, 300})).add(hone::param("x", hone::Choice{0.5}));
  space.add(hone::param("shape", hone::Choice{hone::option("o", Shape::round)}));
  space.add(hone::param("size", hone::Choice{hone::option("small", 4)}));
  space.add(hone::param("ridge", ridges())).add(hone::param("drop", hone::Optional{hone::Int{2, 2}}));
  const hone::Params p = space.from_indices({300, 0, 0, 0, 1, 0});
  CHECK((p.get<int>("n") == 300 && p.get<double>("n") == 300 && p.get<int>("size") == 4));
  CHECK((p.get<Shape>("shape") == Shape::round && p.get<std::string>("shape") == "o"));
  CHECK((p.get<Ridge>("ridge").alpha == 10 && p.get<double>("ridge.alpha") == 10));
  CHECK((!p.contains("drop") && p.get_or("drop", 7) == 7 && !p.get<std::optional<int>>("drop")));
  CHECK_THROWS_WITH(p.get<int>("x"), mentions("'x' is 0.5"));
  CHECK_THROWS_WITH(p.get<std::uint8_t>("n"), mentions("'n' is 300"));
  CHECK_THROWS_WITH(p.get<bool>("shape"), mentions("does not fit"));
  CHECK_THROWS_WITH(p.get<int>("drop"), mentions("not active"));
  CHECK_THROWS_WITH(p.get_or("dorp", 1), mentions("no parameter 'dorp'"));
  CHECK(space.from_indices(space.to_indices(p)) == p);
}

TEST_CASE("the count of a random tree of conditions is the length of its walk") {
  hone::Rng rng(5);
  for (int round = 0; round < 200; ++round) {
    hone::Schema schema;
    for (std::size_t d = 0; d < 6; ++d) {
      hone::Dimension dimension(std::to_string(d), hone::IntegerRange{0, 1 + rng.below(3)});
      if (d > 0 && rng.chance(0.7))
        dimension.condition = {rng.below(d),
                               rng.chance(0.5) ? std::vector<std::uint64_t>{0, 1} : std::vector<std::uint64_t>{1}};
      schema.add(dimension);
    }
    hone::detail::Lattice lattice(schema, 1);
    std::uint64_t length = 1;
    for (; lattice.advance(); ++length) REQUIRE(schema.contains(lattice.point()));
    REQUIRE(schema.count() == length);
  }
}
