// pruning SEED TARGET: the time that a pruned search of XGBoost takes to reach an RMSE on doctor_visits.
#include <string>

#include <fmt/format.h>

#include <hone/data.hpp>
#include <hone/models/xgboost.hpp>
#include <hone/pruners.hpp>
#include <hone/validation.hpp>

#include "support/clock.hpp"

int main(int argc, char** argv) {
  using hone::Int, hone::param, hone::Real;
  using Booster = hone::XgboostRegressor;
  hone::detail::require(argc == 3, "usage: pruning SEED TARGET");
  const hone::Space space{
      param("eta", &Booster::eta, Real{0.01, 0.5}.log()),
      param("max_depth", &Booster::max_depth, Int{2, 10}),
      param("min_child_weight", &Booster::min_child_weight, Real{1, 300}.log()),
      param("subsample", &Booster::subsample, Real{0.5, 1.0}),
      param("colsample_bytree", &Booster::colsample_bytree, Real{0.4, 1.0}),
      param("lambda", &Booster::lambda, Real{1e-3, 100.0}.log()),
      param("alpha", &Booster::alpha, Real{1e-3, 100.0}.log()),
      param("rounds", &Booster::rounds, Int{10, 300}.log()),
  };
  const hone::Options options{
      .max_trials = 200, .target = std::stod(argv[2]), .seed = std::stoi(argv[1]), .pruner = hone::Racing{}};
  double rmse = 0;
  std::size_t trials = 0;
  std::size_t pruned = 0;
  const double seconds = bench::cpu_seconds([&] {
    const hone::Dataset data = hone::read_csv(HONE_DATA_DIR "/doctor_visits.csv", {.target = "mdvis"});
    const auto search = hone::tune(space, data, hone::DefaultSearcher{}, hone::KFold{.folds = 3, .shuffle = false},
                                   hone::RootMeanSquaredError{}, options, {.refit = false});
    rmse = search.best_score();
    trials = search.trials().size();
    pruned = search.trials().count(hone::TrialState::pruned);
  });
  int version[3] = {};
  XGBoostVersion(&version[0], &version[1], &version[2]);
  fmt::print(R"({{"seconds": {}, "rmse": {}, "trials": {}, "pruned": {}, "xgboost": "{}.{}.{}"}})", seconds, rmse,
             trials, pruned, version[0], version[1], version[2]);
}
