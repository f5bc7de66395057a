#include <atomic>
#include <cstddef>
#include <vector>

#include <hone/models/knn.hpp>
#include <hone/searchers/grid.hpp>
#include <hone/validation/tune.hpp>

#include "probes.hpp"
#include "support/catch.hpp"
#include "support/datasets.hpp"

namespace {

hone::Space<probes::Mean> factors(const std::vector<double>& values, int* fits = nullptr) {
  return hone::Space{probes::Mean{.fits = fits}, hone::param("factor", &probes::Mean::factor, hone::Choice{values})};
}

auto tune_factors(const hone::Space<probes::Mean>& space, const hone::TuneOptions& options = {},
                  const hone::Options& search = {}) {
  return hone::tune(space, probes::one_to_ten(), hone::Grid{}, hone::KFold{.folds = 2, .shuffle = false},
                    hone::MeanAbsoluteError{}, search, options);
}

// Counts how often the work that candidates have in common is done.
struct SharedMean {
  double factor = 1;
  int* sums = nullptr;

  probes::Mean::Model fit(const hone::Dataset& data, hone::SharedWork& shared) const {
    return {factor * *shared.get(0, sizeof(double), [&] { return ++*sums, data.y.mean(); })};
  }
};

}  // namespace

TEST_CASE("tune reports what scikit-learn 1.9.1's GridSearchCV does") {
  const hone::Dataset& data = datasets::diabetes();
  const hone::Space space{hone::param("neighbors", &hone::KnnRegressor::neighbors, hone::Choice{3, 7, 15, 40})};
  const auto search = hone::tune(space, data, hone::Grid{}, hone::KFold{.folds = 4, .shuffle = false},
                                 hone::Metrics{hone::MeanSquaredError{}, hone::R2{}}, {}, {.train_scores = true});
  CHECK((search.best_index() == 2 && search.best_params().neighbors == 15));
  CHECK(search.best_score() == Approx(4139.45820093));
  CHECK(search.ranks() == std::vector<std::size_t>{4, 2, 1, 3});
  CHECK(search.score(data) == Approx(3563.151101055807));
  CHECK(search.predict(data.x) == hone::fit(search.best_params(), data).predict(data.x));

  const hone::Validation seven = search.validation(1);
  CHECK(seven.test[0].deviation == Approx(255.1931937245056));
  CHECK((seven.test[1].metric == "r2" && seven.test[1].folds[0] == Approx(0.04637782721213668)));
  CHECK((seven.train[1].mean == Approx(0.446145951968658) && seven.fit_seconds.size() == 4));

  const hone::Extras& extras = search.trials()[1].extras;
  CHECK(seven == *search.trials()[1].validation);
  CHECK((extras.get<double>("mean_test_mse") == seven.score &&
         extras.get<double>("std_train_r2") == seven.train[1].deviation));
  CHECK(extras.get<std::vector<double>>("test_r2") == seven.test[1].folds);
}

TEST_CASE("tune has a default searcher, splitter and metric, and follows the metric's direction") {
  const auto space = factors({0.5, 1, 2});
  const hone::Dataset data = probes::one_to_ten();
  const auto search = hone::tune(space, data);
  CHECK(search.best_params().factor == 1);
  CHECK(search.best_score() == hone::cross_validate(probes::Mean{}, data, hone::KFold{}, hone::R2{}).score);
  CHECK(hone::tune(space, data, hone::Grid{}, {.max_trials = 1}).best_params().factor == 0.5);
  CHECK(hone::tune(space, data, hone::Grid{}, hone::MeanAbsoluteError{}).best_params().factor == 1);
  CHECK(hone::tune(space, data, hone::Grid{}, hone::LeaveOneOut{}).validation(1).test[0].pooled());
  CHECK_THROWS_WITH(hone::tune(space, data, {.direction = hone::Direction::minimize}), mentions("contradicts"));
}

TEST_CASE("the best model is refitted on every row, unless that is not wanted") {
  const auto& model = tune_factors(factors({1, 3})).best_model();
  CHECK(model.transform(Eigen::MatrixXd::Zero(1, 1))(0, 0) == -5.5);
  int fits = 0;
  const auto bare = tune_factors(factors({1, 3}, &fits), {.refit = false});
  CHECK((fits == 4 && bare.best_params().factor == 1));
  CHECK_THROWS_WITH(bare.best_model(), mentions("refit is false"));
}

TEST_CASE("a failed fit fails its trial, or gets a fixed score, or ends the search") {
  const auto space = factors({-1, 1, 1.1});
  const auto recorded = tune_factors(space);
  CHECK((recorded.trials()[0].state == hone::TrialState::failed && recorded.trials()[0].error == "singular matrix"));
  CHECK(recorded.ranks() == std::vector<std::size_t>{3, 1, 2});
  CHECK_THROWS_WITH(recorded.validation(0), mentions("it is failed, with: singular matrix"));

  const auto fixed = tune_factors(space, {.failure_score = 99});
  CHECK(fixed.trials()[0].value == 55);
  CHECK_THAT(fixed.validation(0).warnings.at(0), mentions("singular matrix"));

  CHECK_THROWS_WITH(tune_factors(space, {.throw_on_failure = true}), mentions("singular matrix"));
  CHECK_THROWS_WITH(tune_factors(factors({-1, -2})).best_model(),
                    mentions("2 of 2 failed, the first with: singular matrix"));

  const auto unfit = tune_factors(factors({-1}), {.failure_score = 99});
  CHECK_THROWS_WITH(unfit.best_model(), mentions("the refit failed: singular matrix"));
}

TEST_CASE("a request to stop is honoured between folds, and the unfinished trial cannot win") {
  struct AfterThreeFits {
    const int* fits;
    bool stop_requested() const { return *fits >= 3; }
  };
  int fits = 0;
  const auto search = tune_factors(factors({3, 1, 2}, &fits), {.refit = false}, {.stop = AfterThreeFits{&fits}});
  CHECK((fits == 3 && search.trials().size() == 2 && search.best_params().factor == 3));
  CHECK(search.trials()[1].state == hone::TrialState::interrupted);
}

TEST_CASE("work is shared within a fold and within the budget, and changes no score") {
  int sums = 0;
  const hone::Space space{SharedMean{.sums = &sums},
                          hone::param("factor", &SharedMean::factor, hone::Choice{0.5, 1.0, 2.0})};
  const auto run = [&](std::size_t bytes) {
    sums = 0;
    const auto search =
        hone::tune(space, probes::one_to_ten(), hone::Grid{}, {}, {.refit = false, .shared_bytes = bytes});
    return search.validation(2).test[0].folds;
  };
  const std::vector<double> shared = run(1 << 20);
  CHECK(sums == 5);
  CHECK((run(0) == shared && sums == 15));
}

TEST_CASE("data that lives elsewhere is validated on row numbers") {
  const std::vector<float> elsewhere{1, 2, 3, 4, 5, 6};
  const auto error = [&](int guess, const hone::Rows& train, const hone::Rows& test) {
    CHECK(train.size() == 3);
    return std::abs(elsewhere[hone::detail::to_size(test.back())] - static_cast<float>(guess));
  };
  const auto objective = hone::cross_validated(error, hone::KFold{.folds = 2, .shuffle = false}.split(6));
  const auto trials = hone::minimize(objective, hone::Choice{0, 4, 8}, hone::Grid{});
  CHECK(trials.best().value == 1.5);
  CHECK(trials.best().extras.get<std::vector<double>>("test_score") == std::vector{1.0, 2.0});
  CHECK(trials.best().validation->test.at(0).folds == std::vector{1.0, 2.0});
}

TEST_CASE("looking ahead through a grid ends with a stop request") {
  std::atomic<bool> stop = false;
  int calls = 0;
  const auto none = hone::Space{hone::param("k", &hone::KnnClassifier::neighbors, hone::Int{1, 100'000})}.where(
      [&](const hone::KnnClassifier& /*knn*/) { return stop = ++calls >= 5, false; });
  const auto search = hone::tune(none, datasets::iris(), hone::Grid{}, {.stop = stop});
  CHECK((calls == 5 && search.trials().stop_reason() == hone::StopReason::requested));
}
