// features_xgboost FEATURE TABLE
#include <hone/models/xgboost.hpp>

#include "support/features/table.hpp"

int main(int /*argc*/, char** argv) {
  const bench::Features<bench::Table> features{
      {"XgboostRegressor", bench::fit_and_predict(hone::XgboostRegressor{.rounds = 20})},
      {"XgboostClassifier", bench::fit_and_give_probabilities(hone::XgboostClassifier{.rounds = 20})},
  };
  bench::run_feature(features, argv[1], bench::read_table(argv[2]));
}
