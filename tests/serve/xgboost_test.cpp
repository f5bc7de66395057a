// The oracle is XGBoost itself.
#include <algorithm>
#include <cmath>
#include <cstdint>
#include <map>
#include <string>
#include <vector>

#include <hone/models/xgboost.hpp>
#include <hone/pipeline.hpp>
#include <hone/serve.hpp>
#include <hone/storage/model/xgboost_conversion.hpp>

#include "support/catch.hpp"
#include "support/datasets.hpp"

namespace xgboost_checks {
namespace {

using Settings = std::map<std::string, std::string>;

// Coarse values, so that new rows fall on the thresholds too. A tenth of the cells are missing.
hone::Dataset table(int classes, std::uint64_t seed) {
  hone::Dataset data{.x = (datasets::noise(300, 5, seed) * 10).array().round() / 10};
  data.y = (data.x.col(0) + data.x.col(1).cwiseProduct(data.x.col(2))).cwiseAbs().array() + 0.1;
  for (double& y : data.y) y = classes == 0 ? y : 3 * std::min(std::floor(y), classes - 1.0);
  for (Eigen::Index i = 0; i < data.x.size(); i += 11) data.x(i) = hone::not_a_number;
  return data;
}

template <class Model>
void check_agrees(const Model& model) {
  const hone::AnyModel saved = hone::SavedModel(hone::model_bytes(model)).model();
  const Eigen::MatrixXd x = table(0, 2).x;
  if constexpr (hone::GivesProbabilities<Model>) {
    CHECK(saved.classes() == model.classes());
    CHECK(datasets::largest_difference(saved.probabilities(x), model.probabilities(x)) < 2e-6);
  } else {
    const Eigen::ArrayXd expected = model.predict(x);
    CHECK(((saved.predict(x).array() - expected).abs() / (1 + expected.abs())).maxCoeff() < 1e-5);
  }
  CHECK(saved.predict(x.topRows(1))[0] == saved.predict(x)[0]);
}

TEST_CASE("converted trees agree with XGBoost's, for each objective and booster") {
  const Settings settings =
      GENERATE(Settings{}, Settings{{"objective", "count:poisson"}}, Settings{{"objective", "reg:gamma"}},
               Settings{{"objective", "reg:tweedie"}}, Settings{{"objective", "survival:cox"}},
               Settings{{"objective", "reg:pseudohubererror"}}, Settings{{"objective", "reg:absoluteerror"}},
               Settings{{"objective", "reg:squaredlogerror"}}, Settings{{"booster", "dart"}, {"rate_drop", "0.3"}},
               Settings{{"booster", "gblinear"}}, Settings{{"num_parallel_tree", "3"}}, Settings{{"base_score", "5"}});
  CAPTURE(settings);
  check_agrees(hone::fit(hone::XgboostRegressor{.rounds = 12, .subsample = 0.8, .parameters = settings}, table(0, 1)));
}

TEST_CASE("converted classifiers agree with XGBoost's") {
  const int classes = GENERATE(1, 2, 4);
  const Settings settings =
      GENERATE(Settings{}, Settings{{"booster", "gblinear"}}, Settings{{"num_parallel_tree", "2"}});
  CAPTURE(classes, settings);
  check_agrees(hone::fit(hone::XgboostClassifier{.rounds = 10, .gamma = 1, .parameters = settings}, table(classes, 1)));
}

TEST_CASE("only the rounds in use are converted") {
  const auto stopped = hone::fit(hone::XgboostClassifier{.rounds = 300, .early_stopping_rounds = 3}, table(3, 1));
  REQUIRE(stopped.rounds() < 200);
  check_agrees(stopped);
  check_agrees(stopped.first(2));
  check_agrees(hone::Pipeline{hone::StandardScaler{}, hone::XgboostRegressor{.rounds = 5}}.fit(table(0, 1)));
  check_agrees(
      hone::fit(hone::XgboostClassifier{.rounds = 5, .parameters = {{"objective", "binary:hinge"}}}, table(2, 1)));
}

TEST_CASE("a converted threshold splits the doubles exactly where rounding to float would") {
  for (const double value : datasets::noise(200, 1, 3).reshaped().eval()) {
    for (const float condition : {static_cast<float>(value), std::round(static_cast<float>(4 * value))}) {
      const double threshold = hone::detail::threshold_below(condition);
      REQUIRE(static_cast<float>(threshold) < condition);
      REQUIRE(static_cast<float>(std::nextafter(threshold, 1e9)) == condition);
    }
  }
}

}  // namespace
}  // namespace xgboost_checks
