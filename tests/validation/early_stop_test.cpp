#include <cstddef>
#include <vector>

#include <hone/models/knn.hpp>
#include <hone/searchers/grid.hpp>
#include <hone/validation/tune.hpp>

#include "support/catch.hpp"
#include "support/datasets.hpp"

TEST_CASE("racing drops poor candidates early, and keeps the winner and every complete score") {
  const hone::Space space{hone::param("neighbors", &hone::KnnRegressor::neighbors, hone::Choice{30, 1, 2, 15, 300, 3})};
  const auto run = [&](const hone::Options& search) {
    return hone::tune(space, datasets::diabetes(), hone::Grid{}, hone::KFold{.folds = 10}, search);
  };
  const auto exact = run({});
  const auto raced = run({.pruner = hone::Racing{}});
  CHECK((raced.best_index() == exact.best_index() && exact.trials()[0].curve.empty()));
  CHECK((raced.trials()[1].state == hone::TrialState::pruned && raced.trials()[1].curve.size() <= 3));
  for (const auto& trial : raced.trials()) {
    const std::vector<double> folds = exact.validation(trial.number).test[0].folds;
    CHECK(trial.value == hone::detail::mean_of(std::span(folds).first(trial.curve.size())));
  }
}
