#include <cstddef>
#include <limits>
#include <optional>
#include <string>
#include <utility>
#include <vector>

#include <hone/minimize.hpp>
#include <hone/searchers/random.hpp>

#include "support/catch.hpp"

namespace starting {

template <class Domain>
std::size_t level_tried(const Domain& domain, const hone::StartingPoint& start) {
  hone::Study study{domain, hone::Random{}, {.start = {start}}};
  return study.ask()->point[0].level();
}

// By its value, and by its label.
template <class T>
void check_each_option(const hone::Choice<T>& choice) {
  const hone::Space<T> space(choice);
  for (std::size_t level = 0; level < space.size(); ++level) {
    const hone::Point point{hone::Coordinate::at_level(level)};
    CHECK(level_tried(space, space.decode(point)) == level);
    CHECK(level_tried(space, hone::named(space.schema().values(point))) == level);
  }
}

TEST_CASE("every option of a choice can be a starting point") {
  struct Plain {
    int size;
  };
  using Text = std::optional<std::string>;
  const double nan = hone::not_a_number;
  check_each_option(hone::Choice{1.0, nan, std::numeric_limits<double>::infinity(), 0.0, -0.0});
  check_each_option(hone::Choice{std::pair(1, 2.0), std::pair(1, nan)});
  check_each_option(hone::Choice{hone::option("off", Text()), hone::option("word", Text("none"))});
  check_each_option(hone::Choice{hone::option("a", "b"), hone::option("b", "a")});
  check_each_option(hone::Choice{std::vector<Plain>{{1}}, std::vector<Plain>{{1}, {2}}});
  CHECK(level_tried(hone::Choice{1, std::nullopt}, std::nullopt) == 1);
  CHECK(level_tried(hone::Choice{0.2F, 0.1F}, 0.1) == 1);
  CHECK_THROWS_WITH(level_tried(hone::Choice{0.0, 1.0}, 1e-300), mentions("is 1e-300"));
}

TEST_CASE("a starting point that is listed twice runs twice with repeats, and is refused without") {
  const auto run = [](bool repeats) {
    return hone::minimize([](double x) { return x; }, hone::Real{0, 1}, hone::Random{},
                          {.max_trials = 3, .start = {0.5, 0.125, 0.5}, .repeats = repeats});
  };
  CHECK(run(true)[2].params == 0.5);
  CHECK_THROWS_WITH(run(false), mentions("starting point 3: it is the same as starting point 1"));
}

TEST_CASE("starting points that leave a parameter out are filled in differently") {
  const hone::Space space{hone::param("a", hone::Int{1, 9}), hone::param("b", hone::Int{1, 4})};
  const hone::Options options{.max_trials = 4, .start = std::vector(4, hone::named({{"a", 7}}))};
  for (const auto& trial : hone::minimize([](const hone::Params&) { return 0; }, space, hone::Random{}, options))
    CHECK(trial.params.get<int>("a") == 7);
}

}  // namespace starting
