#include <algorithm>
#include <cstddef>
#include <vector>

#include <hone/models/knn.hpp>
#include <hone/searchers/grid.hpp>
#include <hone/support/spread.hpp>
#include <hone/validation/trial_runner.hpp>
#include <hone/validation/tune.hpp>

#include "probes.hpp"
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
    CHECK(trial.value == hone::detail::Spread(std::span(folds).first(trial.curve.size())).mean);
  }
}

namespace {

// Keeps the training rows of each fit, which are the column of x. It cannot be fitted on fewer than `least`.
struct NotesRows {
  double factor = 1;
  int least = 0;
  std::vector<Eigen::VectorXd>* fits = nullptr;

  probes::Mean::Model fit(const Eigen::MatrixXd& x, const Eigen::VectorXd& y) const {
    hone::detail::require(x.rows() >= least, "too few rows");
    fits->emplace_back(x.col(0));
    return {factor * y.mean()};
  }
};

}  // namespace

TEST_CASE("halving over rows tries nested shares of a fold's training rows, and only the promising get them all") {
  const hone::Dataset data{.x = Eigen::VectorXd::LinSpaced(180, 0, 179), .y = Eigen::VectorXd::Ones(180)};
  std::vector<Eigen::VectorXd> fits;
  const auto run = [&](int least) {
    const hone::Space space{NotesRows{.least = least, .fits = &fits},
                            hone::param("factor", &NotesRows::factor, hone::Choice{2.0, 3.0, 1.5})};
    return hone::tune(space, data, hone::Grid{}, hone::KFold{.folds = 2, .shuffle = false}, hone::MeanAbsoluteError{},
                      {}, {.refit = false, .steps = hone::Steps::rows, .row_shares = {.min_rows = 10}});
  };
  const auto search = run(0);
  CHECK(search.trials()[0].curve == std::vector<hone::Report>{{1, 1}, {3, 1}, {9, 1}});
  CHECK((search.trials()[1].state == hone::TrialState::pruned && search.best_score() == 0.5));
  REQUIRE(fits.size() == 6 + 2 + 6);
  CHECK((fits[0].size() == 10 && fits[2].size() == 30 && fits[4].size() == 90 && fits[6] == fits[0]));
  CHECK((std::ranges::includes(fits[2], fits[0]) && fits[2].minCoeff() >= 90 && fits[3].maxCoeff() < 90));

  CHECK(run(20).trials()[0].curve == std::vector<hone::Report>{{3, 1}, {9, 1}});
}

TEST_CASE("the least share of rows has every class") {
  const hone::Dataset& iris = datasets::iris();
  const hone::Rows kept = hone::detail::thin_rows(hone::detail::row_range(49, 101), iris, true, 10);
  CHECK((kept.size() == 1 + 5 + 1 && kept.front() == 49 && kept.back() == 100));
}

TEST_CASE("steps that the estimator lacks are refused, and those that the metric lacks are warned of") {
  const hone::Space space{hone::param("neighbors", &hone::KnnRegressor::neighbors, hone::Int{1, 3})};
  CHECK_THROWS_WITH(hone::tune(space, datasets::diabetes(), hone::Grid{}, {}, {.steps = hone::Steps::rounds}),
                    mentions("steps is rounds"));
  const auto pooled =
      hone::tune(space, datasets::diabetes(), hone::Grid{}, hone::LeaveOneOut{}, {.pruner = hone::Racing{}});
  CHECK_THAT(pooled.warnings().at(0), mentions("r2 is pooled"));
}
