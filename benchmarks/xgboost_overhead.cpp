// The work of examples/xgboost_gp.cpp, from reading the file to the held-out scores, and its time outside XGBoost.
#include <fmt/format.h>
#include <xgboost/c_api.h>

#include "support/clock.hpp"

namespace {

double seconds_inside = 0;

int timed(auto call) {
  int status = 0;
  seconds_inside += bench::cpu_seconds([&] { status = call(); });
  return status;
}

}  // namespace

// Only these calls count as XGBoost's, so all of hone's wrapper counts against hone.
#define XGDMatrixCreateFromDense(...) timed([&] { return XGDMatrixCreateFromDense(__VA_ARGS__); })
#define XGBoosterUpdateOneIter(...) timed([&] { return XGBoosterUpdateOneIter(__VA_ARGS__); })
#define XGBoosterPredictFromDense(...) timed([&] { return XGBoosterPredictFromDense(__VA_ARGS__); })

#include <hone/data.hpp>
#include <hone/hone.hpp>
#include <hone/models/xgboost.hpp>
#include <hone/validation.hpp>

int main() {
  using Booster = hone::XgboostRegressor;
  double tuned = 0;
  double untuned = 0;
  const double seconds = bench::cpu_seconds([&] {
    const hone::Dataset data = hone::read_csv(HONE_DATA_DIR "/doctor_visits.csv", {.target = "mdvis"});
    const hone::TrainAndTest parts = hone::train_test_split(data, {.test_fraction = 0.3});
    const hone::Space space{
        Booster{.rounds = 100, .eta = 0.3, .subsample = 0.8},
        hone::param("max_depth", &Booster::max_depth, hone::Int{5, 11}),
        hone::param("gamma", &Booster::gamma, hone::Real{0, 1}),
        hone::param("colsample_bytree", &Booster::colsample_bytree, hone::Real{0.5, 0.9}),
        hone::param("min_child_weight", &Booster::min_child_weight, hone::Real{5, 300}),
    };
    const hone::RootMeanSquaredError rmse;
    tuned = hone::tune(space, parts.train, hone::Gp{.acquisition = hone::ExpectedImprovement{}, .initial_trials = 4},
                       hone::KFold{.folds = 3}, rmse, {.max_trials = 4 + 25})
                .score(parts.test);
    untuned = hone::score(hone::fit(Booster{}, parts.train), parts.test, rmse);
  });
  fmt::print(R"({{"seconds": {}, "inside": {}, "tuned": {}, "default": {}}})", seconds, seconds_inside, tuned, untuned);
}
