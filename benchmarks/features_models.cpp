// features_models FEATURE TABLE
#include <hone/models.hpp>

#include "support/features/table.hpp"

int main(int /*argc*/, char** argv) {
  using bench::fit_and_give_probabilities;
  using bench::fit_and_predict;
  const bench::Features<bench::Table> features{
      {"Ridge", fit_and_predict(hone::Ridge{})},
      {"ElasticNet", fit_and_predict(hone::ElasticNet{.alpha = 0.05})},
      {"LogisticRegression", fit_and_give_probabilities(hone::LogisticRegression{})},
      {"GaussianNb", fit_and_give_probabilities(hone::GaussianNb{})},
      {"BernoulliNb", fit_and_give_probabilities(hone::BernoulliNb{})},
      {"Svr", fit_and_predict(hone::Svr{})},
      {"Svr linear", fit_and_predict(hone::Svr{.c = 0.1, .kernel = hone::SvmKernel::linear})},
      {"Svc", fit_and_predict(hone::Svc{})},
      {"Svc polynomial", fit_and_predict(hone::Svc{.kernel = hone::SvmKernel::polynomial})},
      {"Svc calibrated", fit_and_give_probabilities(hone::Svc{.probability = true})},
      {"KnnRegressor", fit_and_predict(hone::KnnRegressor{.neighbors = 15, .weighting = hone::Weighting::distance})},
      {"KnnClassifier", fit_and_predict(hone::KnnClassifier{})},
      {"DecisionTreeRegressor", fit_and_predict(hone::DecisionTreeRegressor{})},
      {"DecisionTreeClassifier", fit_and_predict(hone::DecisionTreeClassifier{.criterion = hone::Criterion::entropy})},
      {"RandomForestRegressor", fit_and_predict(hone::RandomForestRegressor{.trees = 5, .max_features = 5})},
      {"RandomForestClassifier", fit_and_give_probabilities(hone::RandomForestClassifier{.trees = 5})},
      {"ExtraTreesRegressor", fit_and_predict(hone::ExtraTreesRegressor{.trees = 5})},
      {"ExtraTreesClassifier", fit_and_predict(hone::ExtraTreesClassifier{.trees = 5})},
  };
  bench::run_feature(features, argv[1], bench::read_table(argv[2]));
}
