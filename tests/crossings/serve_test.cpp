// Draws tables, pipelines and ensembles, and checks that a saved model predicts as the fitted one, by every way in.
#include <algorithm>
#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include <hone/automl.hpp>
#include <hone/data.hpp>
#include <hone/serve.hpp>
#include <hone/surrogates/gp_regressor.hpp>

#include "support/catch.hpp"
#include "support/datasets.hpp"
#include "support/raw_table.hpp"
#include "support/soak.hpp"
#include "support/system.hpp"

namespace serve_checks {
namespace {

using hone::AnyEstimator;
using hone::AnyStep;

class Drawer {
 public:
  explicit Drawer(std::uint64_t seed) : rng_(seed), classes_(pick({0, 0, 2, 3})) {}

  int classes() const { return classes_; }

  template <class T>
  T pick(std::initializer_list<T> among) {
    return among.begin()[rng_.below(among.size())];
  }

  AnyEstimator estimator() {
    if (rng_.chance(0.7)) return pipeline();
    const std::vector<hone::EnsembleMember> members{{1, pipeline()}, {2, pipeline()}, {0.5, baseline()}};
    if (classes_ == 0) return hone::Ensemble<hone::TaskKind::regression>{members};
    return hone::Ensemble<hone::TaskKind::classification>{members};
  }

 private:
  AnyEstimator baseline() const {
    if (classes_ == 0) return hone::Baseline<hone::TaskKind::regression>{};
    return hone::Baseline<hone::TaskKind::classification>{};
  }

  AnyEstimator trees() {
    if (classes_ == 0) {
      return pick<AnyEstimator>(
          {hone::RandomForestRegressor{.trees = 11}, hone::DecisionTreeRegressor{.max_depth = 1}});
    }
    return pick<AnyEstimator>({hone::ExtraTreesClassifier{.trees = 9}, hone::DecisionTreeClassifier{.max_depth = 2}});
  }

  AnyEstimator model() {
    const auto kernel = pick({hone::SvmKernel::rbf, hone::SvmKernel::linear, hone::SvmKernel::polynomial});
    if (classes_ == 0) {
      return pick<AnyEstimator>({hone::Ridge{}, hone::ElasticNet{.alpha = 0.3}, hone::Svr{.kernel = kernel},
                                 hone::KnnRegressor{3, hone::Weighting::distance}, hone::GpRegressor<hone::Matern32>{},
                                 trees(), baseline()});
    }
    return pick<AnyEstimator>({hone::LogisticRegression{}, hone::GaussianNb{}, hone::BernoulliNb{},
                               hone::Svc{.kernel = kernel, .probability = true}, hone::KnnClassifier{}, trees()});
  }

  AnyStep feature_step() {
    return pick<AnyStep>({hone::Normalizer{hone::Norm::l1}, hone::Binarizer{}, hone::PolynomialFeatures{},
                          hone::Pca{.components = 3, .whiten = true}, hone::VarianceThreshold{0.2},
                          hone::SelectByRegressionF{30}, hone::PredictionFeatures{model()},
                          hone::FeatureUnion{hone::Passthrough{}, hone::KMeansFeatures{.clusters = 2}}});
  }

  AnyEstimator pipeline() {
    std::vector<AnyStep> steps;
    if (rng_.chance(0.3)) steps.emplace_back(hone::DropColumns{{pick<Eigen::Index>({0, 1, 2, 3})}});
    if (rng_.chance(0.7)) steps.emplace_back(hone::DateFeatures{.cyclic = rng_.chance(0.5)});
    if (rng_.chance(0.2)) return hone::Pipeline{steps, trees()};
    steps.emplace_back(hone::Imputer{.strategy = pick({hone::Imputation::median, hone::Imputation::most_frequent}),
                                     .indicators = rng_.chance(0.5)});
    steps.push_back(pick<AnyStep>({hone::StandardScaler{}, hone::numeric_only(hone::MinMaxScaler{})}));
    steps.push_back(pick<AnyStep>({hone::OneHotEncoder{.min_count = 2}, hone::OrdinalEncoder{}}));
    if (rng_.chance(0.6)) steps.push_back(feature_step());
    return hone::Pipeline{steps, model()};
  }

  hone::Rng rng_;
  int classes_;
};

RawTable with_only(const std::vector<std::string>& names, RawTable table) {
  for (std::size_t column = table.header.size(); column-- > 0;) {
    if (std::ranges::count(names, table.header[column]) > 0) continue;
    const auto place = static_cast<std::ptrdiff_t>(column);
    table.header.erase(table.header.begin() + place);
    for (auto& row : table.rows) row.erase(row.begin() + place);
  }
  return table;
}

std::vector<hone::ColumnGaps> gaps_by_hand(const RawTable& table, const hone::Dataset& train) {
  std::vector<hone::ColumnGaps> all;
  for (std::size_t column = 0; column < table.header.size(); ++column) {
    hone::ColumnGaps gaps{table.header[column]};
    for (const auto& row : table.rows) {
      gaps.missing += row[column].empty() || row[column] == "NA" || row[column] == "null" ? 1 : 0;
      gaps.unseen += row[column] == "mauve" && std::ranges::count(train.columns[1].levels, "mauve") == 0 ? 1 : 0;
    }
    if (gaps.missing + gaps.unseen > 0) all.push_back(gaps);
  }
  return all;
}

// True if the model does without some column.
bool check_seed(std::uint64_t seed) {
  Drawer drawer(seed);
  hone::Dataset train = RawTable(drawer.pick({30, 70}), drawer.classes(), drawer.pick({0.0, 0.1}), seed).data();
  const RawTable test(20, drawer.classes(), 0.3, seed + 1);
  const AnyEstimator estimator = drawer.estimator();
  CAPTURE(estimator.describe().name);
  const hone::AnyModel fitted = hone::fit(estimator, train);
  const Eigen::MatrixXd x = hone::parse_csv_like(train, test.csv()).x;
  const Eigen::VectorXd expected = fitted.predict(x);
  const bool classifies = drawer.classes() > 0;
  const Eigen::MatrixXd chances = classifies ? fitted.probabilities(x) : Eigen::MatrixXd();

  const ScratchFolder folder;
  hone::save_model(fitted, folder / "model");
  const hone::SavedModel saved = hone::load_model(folder / "model");
  REQUIRE(saved.layout().columns == train.columns);
  REQUIRE((saved.class_names() == train.class_names && saved.has_probabilities() == classifies));

  constexpr double rounding = 1e-7;  // a Gaussian process is factorised again
  const RawTable needed = with_only(saved.required_columns(), test);
  save_text(folder / "test.csv", needed.header.size() > 1 ? needed.csv() : test.csv());
  const hone::BatchOptions options{.probabilities = classifies};
  for (const hone::BatchPrediction& batch :
       {saved.predict(needed.header, needed.rows, options),
        saved.predict(saved.read_csv(folder / "test.csv").data, options), saved.predict(test.data(), options)}) {
    REQUIRE(datasets::largest_difference(batch.values, expected) < rounding);
    REQUIRE((!classifies || datasets::largest_difference(batch.probabilities, chances) < rounding));
    REQUIRE(batch.gaps == gaps_by_hand(needed, train));
  }
  REQUIRE(datasets::largest_difference(saved.predict(test.header, test.rows).values, expected) < rounding);
  for (Eigen::Index row = 0; row < x.rows(); ++row) {
    const hone::RowPrediction one = saved.predict(needed.cells(static_cast<std::size_t>(row)));
    if (classifies) {
      REQUIRE(datasets::largest_difference(one.probabilities, chances.row(row).transpose()) < rounding);
      REQUIRE(one.label == train.class_names[static_cast<std::size_t>(one.value)]);
    }
    REQUIRE(one.value == Approx(fitted.predict(x.row(row))[0]).margin(rounding));
  }
  REQUIRE(hone::SavedModel(hone::model_bytes(saved.model())).required_columns() == saved.required_columns());
  return needed.header.size() < train.columns.size();
}

TEST_CASE("a saved model predicts as the fitted one, whatever it is made of and however it is asked") {
  int seeds = 0;
  int sparing = 0;
  for_each_seed(120, [&](std::uint64_t seed) {
    ++seeds;
    sparing += check_seed(seed) ? 1 : 0;
  });
  CHECK(sparing > seeds / 10);
}

}  // namespace
}  // namespace serve_checks
