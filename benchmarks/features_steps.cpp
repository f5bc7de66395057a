// features_steps FEATURE TABLE
#include <hone/models/forest.hpp>
#include <hone/models/naive_bayes.hpp>
#include <hone/models/ridge.hpp>
#include <hone/pipeline.hpp>

#include "support/features/table.hpp"

namespace {

// The check is the mean magnitude of the output.
template <hone::Transformer T>
auto step(const T& transformer, bool invert = false) {
  return [=](const bench::Table& table, bench::Stopwatch& timed) {
    const auto fitted = timed("fit", [&] { return transformer.fit(table.train); });
    const Eigen::MatrixXd output = timed("transform", [&] { return fitted.transform(table.test.x); });
    if constexpr (requires { fitted.inverse_transform(output); }) {
      if (invert) timed("inverse", [&] { return fitted.inverse_transform(output); });
    }
    return output.cwiseAbs().mean();
  };
}

}  // namespace

int main(int /*argc*/, char** argv) {
  using bench::fit_and_predict;
  constexpr bool invert = true;
  constexpr auto regression = hone::TaskKind::regression;
  const hone::ExtraTreesRegressor trees{.trees = 3, .max_depth = 6};
  const hone::Chain fill_and_scale{hone::Imputer{}, hone::StandardScaler{}};
  const bench::Features<bench::Table> features{
      {"Imputer mean", step(hone::Imputer{.indicators = true})},
      {"Imputer median", step(hone::Imputer{.strategy = hone::Imputation::median})},
      {"Imputer most_frequent", step(hone::Imputer{.strategy = hone::Imputation::most_frequent})},
      {"StandardScaler", step(hone::StandardScaler{}, invert)},
      {"MinMaxScaler", step(hone::MinMaxScaler{}, invert)},
      {"MaxAbsScaler", step(hone::MaxAbsScaler{}, invert)},
      {"RobustScaler", step(hone::RobustScaler{}, invert)},
      {"Normalizer", step(hone::Normalizer{})},
      {"Binarizer", step(hone::Binarizer{})},
      {"OneHotEncoder", step(hone::OneHotEncoder{}, invert)},
      {"OrdinalEncoder", step(hone::OrdinalEncoder{}, invert)},
      {"PolynomialFeatures", step(hone::PolynomialFeatures{})},
      {"Pca", step(hone::Pca{.components = 5}, invert)},
      {"KMeansFeatures", step(hone::KMeansFeatures{.max_iterations = 10})},
      {"VarianceThreshold", step(hone::VarianceThreshold{.threshold = 0.5}, invert)},
      {"SelectByClassF", step(hone::SelectByClassF{})},
      {"SelectByRegressionF", step(hone::SelectByRegressionF{})},
      {"SelectByImportance", step(hone::SelectByImportance{trees})},
      {"DropColumns", step(hone::DropColumns{{0, 3}})},
      {"Chain", step(fill_and_scale)},
      {"FeatureUnion", step(hone::FeatureUnion{hone::StandardScaler{}, hone::Passthrough{}})},
      {"numeric_only", step(hone::numeric_only(hone::StandardScaler{}))},
      {"categorical_only", step(hone::categorical_only(hone::OrdinalEncoder{}))},
      {"PredictionFeatures", step(hone::PredictionFeatures{hone::GaussianNb{}})},
      {"Pipeline", fit_and_predict(hone::Pipeline{fill_and_scale, hone::Ridge{}})},
      {"Ensemble", fit_and_predict(hone::Ensemble<regression>{{{2, hone::Ridge{}}, {1, trees}}})},
      {"Subsampled", fit_and_predict(hone::Subsampled<regression>{hone::Ridge{}, 500})},
  };
  bench::run_feature(features, argv[1], bench::read_table(argv[2]));
}
