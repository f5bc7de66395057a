#include <any>
#include <cstdint>
#include <memory>
#include <vector>

#include <hone/models/xgboost.hpp>
#include <hone/searchers/grid.hpp>
#include <hone/validation/tune.hpp>

#include "support/catch.hpp"
#include "support/datasets.hpp"

TEST_CASE("fewer rounds are read off the grid's longest run, and equal a run of their own") {
  const hone::Dataset& data = datasets::iris();
  std::vector<hone::XgboostClassifier> grid;
  for (const int rounds : {2, 7, 4}) grid.push_back({.rounds = rounds, .subsample = 0.7, .colsample_bynode = 0.5});
  hone::SharedWork shared(std::make_shared<hone::detail::ByteBudget>(1 << 24), std::make_shared<const std::any>(grid));
  for (const auto& booster : grid) {
    const auto model = hone::fit(booster, data, shared);
    CHECK((model.rounds() == booster.rounds &&
           model.probabilities(data.x) == hone::fit(booster, data).probabilities(data.x)));
  }
}

TEST_CASE("XGBoost's rounds are reported and pruned, which changes no complete score") {
  using Booster = hone::XgboostRegressor;
  const hone::Dataset& data = datasets::diabetes();
  const hone::Space space{Booster{.rounds = 20, .max_depth = 2, .subsample = 0.8, .colsample_bytree = 0.8},
                          hone::param("eta", &Booster::eta, hone::Choice{0.2, 0.001})};
  const hone::KFold folds{.folds = 2};
  const auto search = hone::tune(space, data, hone::Grid{}, folds, {}, {.steps = hone::Steps::rounds});
  CHECK(search.best_score() == hone::cross_validate(search.best_params(), data, folds).score);
  CHECK((search.trials()[1].state == hone::TrialState::pruned && search.trials()[1].curve.back().step == 9));

  std::vector<std::int64_t> steps;
  for (Booster shorter = search.best_params(); const hone::Report& report : search.trials()[0].curve) {
    steps.push_back(shorter.rounds = static_cast<int>(report.step));
    CHECK(report.value == hone::cross_validate(shorter, data, folds).test[0].folds[0]);
  }
  CHECK(steps == std::vector<std::int64_t>{1, 2, 3, 5, 9, 16});

  hone::SharedWork unshared;
  CHECK(Booster{}.fit(data, unshared, [](std::int64_t round, const Booster::Model&) { return round == 3; }).rounds() ==
        3);
}
