#include <sstream>
#include <string>

#include <hone/automl.hpp>
#include <hone/automl/recipe.hpp>
#include <hone/data.hpp>

#include "support/catch.hpp"

TEST_CASE("Names and labels stay text in the program and in the predictions") {
  const hone::Dataset data = hone::parse_csv("\"a\"\"\n\\\",=y\n1,=1+1\n2,-1\n3,\"b,c\"\n", {.target = "=y"});
  const std::string program = hone::cpp_program(hone::GaussianNb{}, data);
  CHECK_THAT(program, mentions(R"(.name = "a\042\012\134")"));
  CHECK_THAT(program, mentions(R"({"-1", "=1+1", "b,c"})"));
  CHECK(hone::cpp_of(std::string("a\0b", 3)) == R"(std::string("a\000b", 3))");
  std::ostringstream out;
  hone::write_predictions(data.y, data, out);
  CHECK(out.str() == "'=y\n'=1+1\n-1\n\"b,c\"\n");
}

TEST_CASE("Long whole labels are written as they were spelt") {
  const hone::Dataset data = hone::parse_csv("a,y\n1,-9007199254740993\n2,30000000000000001\n", {.target = "y"});
  std::ostringstream out;
  hone::write_predictions(hone::fit(hone::DecisionTreeClassifier{}, data).predict(data.x), data, out);
  CHECK(out.str() == "y\n-9007199254740993\n30000000000000001\n");
}

TEST_CASE("AutoML shows category codes to trees alone") {
  std::string text = "size,town,y\n";
  for (int row = 0; row < 30; ++row) text += fmt::format("{},{},{}\n", row, "abc"[row % 3], row % 7);
  const hone::Dataset data = hone::parse_csv(text, {.target = "y"});
  const hone::detail::PipelineSpace pipelines(data, {hone::TaskKind::regression, data, 0, false, 0}, {}, 2);
  const auto space = pipelines.space();
  int with_codes = 0;
  for (std::uint64_t seed = 0; seed < 200; ++seed) {
    const hone::detail::Recipe recipe = space.sample(seed);
    if (recipe.one_hot) continue;
    ++with_codes;
    CHECK((recipe.family == "forest" || recipe.family == "extra_trees"));
    const hone::detail::StepList steps = std::get<0>(pipelines.pipeline(recipe).steps);
    CHECK(steps.back().get<hone::OrdinalEncoder>() != nullptr);
    CHECK(hone::fit_transform(hone::Chain{steps}, data).columns.back().name == "town");
  }
  CHECK(with_codes > 10);
}
