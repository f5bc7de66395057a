#include <string>

#include <hone/data.hpp>
#include <hone/models.hpp>
#include <hone/pipeline.hpp>
#include <hone/validation.hpp>

#include "support/catch.hpp"
#include "support/datasets.hpp"

// Shuffling a column of variance 1 and coefficient b adds 2 b² to the squared error.
TEST_CASE("permutation importance has its known value for a linear model") {
  hone::Dataset data{.x = datasets::noise(4000, 3, 1)};
  data.y = data.x.col(0) + 3 * data.x.col(2);
  const auto model = hone::fit(hone::Ridge{1e-6}, data);
  const auto found = hone::permutation_importance(model, data, hone::MeanSquaredError{});
  REQUIRE(found.size() == 3);
  CHECK((found[0].column == "column3" && found[1].column == "column1"));
  CHECK(found[0].loss == Approx(18).epsilon(0.06));
  CHECK(found[1].loss == Approx(2).epsilon(0.06));
  CHECK(found[2].loss == Approx(0).margin(1e-9));
  CHECK((found[0].deviation > 0 && found[0].deviation < 1));
  CHECK(hone::permutation_importance(model, data, hone::R2{})[0].loss == Approx(1.8).epsilon(0.06));
  CHECK_THROWS_WITH(hone::permutation_importance(model, data, hone::R2{}, {.repeats = 0}), mentions("repeats is 0"));

  // Rows without weight lend no cells.
  const hone::Dataset weighty{.x = data.x.topRows(3000), .y = data.y.head(3000)};
  data.weights.setOnes(data.rows());
  data.weights.tail(1000).setZero();
  data.x.bottomRows(1000).setConstant(1000);
  CHECK(hone::permutation_importance(model, data, hone::MeanSquaredError{})[0].loss ==
        Approx(hone::permutation_importance(model, weighty, hone::MeanSquaredError{})[0].loss));
}

TEST_CASE("permutation importance goes by the user's own columns, whatever the pipeline makes of them") {
  std::string train = "size,colour,y\n";
  std::string test = "y,extra,colour,size\n";
  for (int row = 0; row < 90; ++row) {
    const char* const colour = row % 3 == 0 ? "red" : row % 3 == 1 ? "green" : "blue";
    train += fmt::format("{},{},{}\n", row % 7, colour, row % 3 == 0 ? "yes" : "no");
    if (row % 3 != 2) test += fmt::format("{},1,{},{}\n", row % 3 == 0 ? "yes" : "no", colour, row % 5);
  }
  const auto model =
      hone::Pipeline{hone::OneHotEncoder{}, hone::LogisticRegression{}}.fit(hone::parse_csv(train, {.target = "y"}));
  const auto found = hone::permutation_importance(model, hone::parse_csv(test, {.target = "y"}), hone::Accuracy{});
  REQUIRE(found.size() == 2);
  CHECK((found[0].column == "colour" && found[1].column == "size" && found[1].loss == 0));
  CHECK(found[0].loss == Approx(0.5).margin(0.1));
}
