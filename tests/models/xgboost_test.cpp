#include <cstddef>
#include <filesystem>
#include <memory>
#include <random>
#include <thread>
#include <vector>

#include <hone/models/xgboost.hpp>

#include "support/catch.hpp"
#include "support/datasets.hpp"

TEST_CASE("one round of XGBoost moves from the weighted mean to the leaves' means, with gaps on their own side") {
  const Eigen::MatrixXd x = datasets::vector_of({1, 2, hone::not_a_number, hone::not_a_number});
  const Eigen::VectorXd y = datasets::vector_of({100, 100, 104, 108});
  const hone::XgboostRegressor stump{.rounds = 1, .eta = 0.5, .max_depth = 1, .lambda = 0};
  CHECK(stump.fit(x, y).predict(x) == datasets::vector_of({101.5, 101.5, 104.5, 104.5}));
  CHECK(stump.fit(x, y, datasets::vector_of({2, 2, 1, 3})).predict(x) ==
        datasets::vector_of({101.75, 101.75, 105.25, 105.25}));
}

TEST_CASE("XGBoost classifies one, two or more classes under any labels") {
  const hone::Dataset& iris = datasets::iris();
  for (const Eigen::Index rows : {50, 100, 150}) {
    const Eigen::MatrixXd x = iris.x.topRows(rows);
    const Eigen::VectorXd y = 7 - 10 * iris.y.head(rows).array();
    const auto model = hone::XgboostClassifier{.rounds = 30}.fit(x, y);
    CHECK(model.predict(x) == y);
    CHECK(model.probabilities(x).cols() == rows / 50);
    CHECK(model.probabilities(x).rowwise().sum().isOnes(1e-6));
  }
}

TEST_CASE("early stopping keeps the round that was best on rows held out of training") {
  const hone::Dataset& data = datasets::diabetes();
  const auto stopped =
      hone::fit(hone::XgboostRegressor{.rounds = 500, .early_stopping_rounds = 4, .validation_fraction = 0.3}, data);
  REQUIRE(stopped.rounds() < 50);
  const hone::TrainAndTest parts = hone::train_test_split(data, {.test_fraction = 0.3});
  const auto errors = [&](int rounds) -> Eigen::VectorXd {
    return hone::fit(hone::XgboostRegressor{.rounds = rounds}, parts.train).predict(parts.test.x) - parts.test.y;
  };
  const Eigen::VectorXd best = errors(stopped.rounds());
  CHECK(stopped.predict(parts.test.x) - parts.test.y == best);
  for (int rounds = 1; rounds <= stopped.rounds() + 4; ++rounds) CHECK(errors(rounds).norm() >= best.norm());
}

TEST_CASE("candidates share one matrix, also across threads, and get the models they would get alone") {
  const hone::Dataset& data = datasets::diabetes();
  const std::vector<hone::XgboostRegressor> candidates{
      {.rounds = 5, .subsample = 0.5},
      {.rounds = 5, .max_depth = 2, .colsample_bytree = 0.5, .seed = 3},
      {.rounds = 5, .max_bin = 4},
      {.rounds = 5, .early_stopping_rounds = 2}};
  hone::SharedWork shared(std::make_shared<hone::detail::ByteBudget>(1 << 20));
  const auto predict_all = [&](hone::SharedWork& work) {
    Eigen::MatrixXd all(data.rows(), std::ssize(candidates));
    for (Eigen::Index i = 0; const auto& candidate : candidates)
      all.col(i++) = candidate.fit(data, work).predict(data.x);
    return all;
  };
  hone::SharedWork unshared;
  const Eigen::MatrixXd alone = predict_all(unshared);
  CHECK(predict_all(shared) == alone);
  Eigen::MatrixXd on_thread;
  std::thread other([&] { on_thread = predict_all(shared); });
  const Eigen::MatrixXd meanwhile = predict_all(shared);
  other.join();
  CHECK((meanwhile == alone && on_thread == alone));

  hone::Dataset decoy = data;  // a fit that built its matrix again would learn these zeros
  decoy.y.setZero();
  CHECK(candidates[0].fit(decoy, shared).predict(data.x) == alone.col(0));
}

TEST_CASE("XGBoost itself loads a saved model, and predicts the same from its own matrix") {
  const hone::Dataset& data = datasets::diabetes();
  const auto model =
      hone::fit(hone::XgboostRegressor{.rounds = 5, .parameters = {{"objective", "count:poisson"}}}, data);
  const auto path = std::filesystem::temp_directory_path() / fmt::format("hone-{}.json", std::random_device{}());
  model.save(path);
  BoosterHandle booster = nullptr;
  REQUIRE(XGBoosterCreate(nullptr, 0, &booster) == 0);
  REQUIRE(XGBoosterLoadModel(booster, path.c_str()) == 0);
  std::filesystem::remove(path);
  const Eigen::Matrix<float, Eigen::Dynamic, Eigen::Dynamic, Eigen::RowMajor> floats = data.x.cast<float>();
  DMatrixHandle matrix = nullptr;
  REQUIRE(XGDMatrixCreateFromMat(floats.data(), 442, 10, -1, &matrix) == 0);
  bst_ulong count = 0;
  const float* theirs = nullptr;
  REQUIRE(XGBoosterPredict(booster, matrix, 0, 0, 0, &count, &theirs) == 0);
  CHECK(datasets::largest_difference(model.predict(data.x), Eigen::VectorXf::Map(theirs, 442).cast<double>()) < 1e-3);
  XGDMatrixFree(matrix);
  XGBoosterFree(booster);
  CHECK_THROWS_WITH(model.save("model.txt"), mentions("must end in .json or .ubj"));
}

TEST_CASE("XGBoost's complaints arrive as errors") {
  const hone::Dataset& data = datasets::diabetes();
  CHECK_THROWS_WITH(hone::fit(hone::XgboostRegressor{.subsample = 2}, data),
                    mentions("subsample") && !mentions("Stack trace"));
  CHECK_THROWS_WITH(hone::fit(hone::XgboostRegressor{.rounds = 0}, data), mentions("rounds is 0"));
  CHECK_THROWS_WITH(hone::fit(hone::XgboostRegressor{.rounds = 1}, data).predict(data.x.leftCols(2)),
                    mentions("x has 2 columns"));
}
