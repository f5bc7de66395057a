// The oracles are LightGBM's Python package, 4.7.0, and for converted trees LightGBM itself.
#include <algorithm>
#include <cmath>
#include <cstdint>
#include <map>
#include <string>
#include <vector>

#include <hone/automl.hpp>
#include <hone/automl/lightgbm.hpp>
#include <hone/executors/threads.hpp>
#include <hone/searchers/grid.hpp>
#include <hone/serve.hpp>
#include <hone/validation.hpp>

#include "support/catch.hpp"
#include "support/datasets.hpp"
#include "support/system.hpp"

namespace {

using Settings = std::map<std::string, std::string>;

// Coarse numbers, some of them missing, and 70 towns of which every third raises the target.
hone::Dataset towns(int classes, std::uint64_t seed) {
  hone::Dataset data{.x = (datasets::noise(1500, 4, seed) * 10).array().round() / 10,
                     .y = Eigen::VectorXd(1500),
                     .columns = {{"a"}, {"b"}, {"c"}, {"town"}}};
  for (int town = 0; town < 70; ++town) data.columns[3].levels.push_back(fmt::format("t{:02}", town));
  hone::Rng rng(seed);
  for (Eigen::Index row = 0; row < data.rows(); ++row) {
    const std::uint64_t town = rng.below(70);
    data.x(row, 3) = static_cast<double>(town);
    const double y = std::abs(data.x(row, 0) + data.x(row, 1) * data.x(row, 2)) / 2 + (town % 3 == 0 ? 2.1 : 0.1);
    data.y[row] = classes == 0 ? y : 3 * std::min(std::floor(y), classes - 1.0);
    if (row % 11 == 0) data.x(row, row % 2 == 0 ? 0 : 3) = hone::not_a_number;
  }
  return data;
}

template <class Model>
void check_converts(const Model& model) {
  const hone::AnyModel saved = hone::SavedModel(hone::model_bytes(model)).model();
  Eigen::MatrixXd x = towns(0, 2).x;
  x.col(1).head(50).setConstant(hone::not_a_number);  // which training never had there
  x.col(3).head(4) << 70, 5000, -1, 1e300;
  if constexpr (hone::GivesProbabilities<Model>) {
    CHECK(datasets::largest_difference(saved.probabilities(x), model.probabilities(x)) < 1e-12);
  } else {
    CHECK(datasets::largest_difference(saved.predict(x), model.predict(x)) < 1e-12);
  }
}

}  // namespace

TEST_CASE("LightGBM's defaults give what its Python package gives") {
  const auto regressor = hone::fit(hone::LightgbmRegressor{}, datasets::diabetes());
  CHECK(regressor.predict(datasets::diabetes().x.topRows(2))
            .isApprox(Eigen::Vector2d{173.042027054, 75.2364006375}, 1e-9));
  const auto classifier = hone::fit(hone::LightgbmClassifier{.rounds = 10}, datasets::iris());
  CHECK(classifier.probabilities(datasets::iris().x.row(70))
            .isApprox(Eigen::RowVector3d{0.123045286361, 0.300585802127, 0.576368911513}, 1e-9));
}

TEST_CASE("LightGBM splits categories by sets") {
  hone::Dataset data = towns(0, 1);
  const hone::LightgbmRegressor stumps{.rounds = 3, .learning_rate = 1, .num_leaves = 2};
  CHECK(hone::score(hone::fit(stumps, data), towns(0, 2), hone::R2{}) > 0.6);
  data.columns.clear();
  CHECK(hone::score(hone::fit(stumps, data), data, hone::R2{}) < 0.3);
}

TEST_CASE("converted trees agree with LightGBM's, for each objective and kind of boosting") {
  const Settings settings = GENERATE(
      Settings{}, Settings{{"objective", "poisson"}}, Settings{{"objective", "tweedie"}},
      Settings{{"objective", "mae"}}, Settings{{"objective", "quantile"}, {"alpha", "0.8"}},
      Settings{{"boosting", "dart"}}, Settings{{"boosting_type", "rf"}}, Settings{{"max_cat_to_onehot", "100"}});
  CAPTURE(settings);
  check_converts(
      hone::fit(hone::LightgbmRegressor{.rounds = 12, .bagging_fraction = 0.8, .parameters = settings}, towns(0, 1)));
}

TEST_CASE("converted classifiers agree with LightGBM's") {
  for (const int classes : {1, 2, 4})
    check_converts(hone::fit(hone::LightgbmClassifier{.rounds = 8}, towns(classes, 1)));
  for (const Settings& settings : {Settings{{"sigmoid", "2"}}, Settings{{"objective", "cross_entropy"}}})
    check_converts(hone::fit(hone::LightgbmClassifier{.rounds = 8, .parameters = settings}, towns(2, 1)));
  const auto linear = hone::LightgbmRegressor{.rounds = 3, .parameters = {{"linear_tree", "true"}}};
  CHECK_THROWS_WITH(hone::model_bytes(hone::fit(linear, datasets::diabetes())), mentions("linear trees"));
}

TEST_CASE("LightGBM stops early at its best round, and where no split is left") {
  for (const Settings& settings : {Settings{}, Settings{{"metric", "auc"}}}) {
    const hone::LightgbmClassifier stopping{.rounds = 2000, .early_stopping_rounds = 10, .parameters = settings};
    const auto stopped = hone::fit(stopping, towns(2, 1));
    CHECK((stopped.rounds() > 3 && stopped.rounds() < 300));
    check_converts(stopped);
  }
  const auto tiny =
      hone::LightgbmRegressor{}.fit(Eigen::Vector3d{1, 2, 3}, Eigen::Vector3d{1, 2, 6}, Eigen::Vector3d{2, 1, 1});
  CHECK((tiny.rounds() == 1 && tiny.predict(Eigen::Vector3d{0, 2, 9}).isConstant(2.5)));
  CHECK(hone::SavedModel(hone::model_bytes(tiny)).predict({}).value == 2.5);
}

TEST_CASE("LightGBM's scores depend neither on sharing nor on threads, and it can be pruned by rounds") {
  using E = hone::LightgbmClassifier;
  const hone::Space space{E{.rounds = 10, .bagging_fraction = 0.7},
                          hone::param("leaf", &E::min_data_in_leaf, hone::Choice{400, 5}),
                          hone::param("bins", &E::max_bin, hone::Choice{7, 63})};
  const hone::Dataset data = towns(3, 1);
  const auto search = hone::tune(space, data, hone::Grid{}, hone::LogLoss{}, {.executor = hone::Threads{.workers = 3}});
  for (const auto& trial : search.trials())
    CHECK(trial.value == hone::cross_validate(trial.params, data, hone::LogLoss{}).score);
  const auto halved = hone::tune(space, data, hone::Grid{}, hone::LogLoss{}, {.steps = hone::Steps::rounds});
  CHECK(halved.best_score() == search.best_score());
}

TEST_CASE("LightGBM's settings are checked by name") {
  const auto fit_with = [](const hone::LightgbmClassifier& booster) { hone::fit(booster, datasets::iris()); };
  CHECK_THROWS_WITH(fit_with({.num_leaves = 1}), mentions("num_leaves is 1"));
  CHECK_THROWS_WITH(fit_with({.bagging_fraction = 0}), mentions("bagging_fraction is 0"));
  CHECK_THROWS_WITH(fit_with({.parameters = {{"cat_smoth", "1"}}}),
                    mentions("'cat_smoth', which LightGBM does not know"));
  CHECK_THROWS_WITH(fit_with({.parameters = {{"n_estimators", "5"}}}), mentions("belongs in a field"));
  CHECK_THROWS_WITH(fit_with({.parameters = {{"num_classes", "5"}}}), mentions("hone sets itself"));
  CHECK_THROWS_WITH(fit_with({.parameters = {{"cat_l2", "1 max_bin=2"}}}), mentions("another parameter"));
  CHECK_THROWS_WITH(fit_with({.parameters = {{"boosting", "gbdt"}, {"boost", "dart"}}}), mentions("twice"));
  CHECK_THROWS_WITH(fit_with({.parameters = {{"objective", "binary"}}}),
                    mentions("does not suit a target with 3 classes"));
  CHECK_THROWS_WITH(fit_with({.early_stopping_rounds = 3, .parameters = {{"boosting", "dart"}}}),
                    mentions("cannot stop early"));
}

TEST_CASE("AutoML gives LightGBM the categories themselves, and exports it") {
  const auto result = hone::automl(
      towns(0, 1), {.max_time = hone::Seconds(600), .max_trials = 2, .more_models = {hone::LightgbmFamily{}}});
  REQUIRE_THAT(result.members.front().description, mentions("lightgbm"));
  const std::string program = hone::cpp_program(result.members.front().estimator, result.layout);
  CHECK_THAT(program,
             mentions("hone::LightgbmRegressor{.rounds = 150") && mentions("-l_lightgbm") && !mentions("Encoder"));
  const ScratchFolder folder;
  hone::fit(hone::LightgbmRegressor{.rounds = 2}, datasets::diabetes()).save(folder / "model.txt");
  CHECK_THAT(contents_of(folder / "model.txt"), mentions("Tree=1\n") && !mentions("Tree=2\n"));
}
