#include <sstream>
#include <string>

#include <hone/automl.hpp>
#include <hone/data.hpp>

#ifdef HONE_WITH_XGBOOST
#include <hone/automl/xgboost.hpp>
#endif

#include "support/catch.hpp"

namespace {

std::string without_spaces(std::string text) {
  std::erase_if(text, [](char letter) { return letter == ' ' || letter == '\n'; });
  return text;
}

struct Initialiser {
  template <class T>
  operator T() const {
    return T{};
  }
};

template <class T, class... Fields>
constexpr std::ptrdiff_t count_fields() {
  if constexpr (requires { T{Fields{}..., Initialiser{}}; }) {
    return count_fields<T, Fields..., Initialiser>();
  } else {
    return sizeof...(Fields);
  }
}

}  // namespace

// A value must spell the very text that made it.
#define CHECK_SPELLING(...) CHECK(without_spaces(hone::cpp_of(__VA_ARGS__).value()) == without_spaces(#__VA_ARGS__))

TEST_CASE("Every step spells the expression that rebuilds it") {
  CHECK_SPELLING(
      hone::Chain{hone::Imputer{.strategy = hone::Imputation::constant, .constant = -1e-300, .indicators = true},
                  hone::StandardScaler{}, hone::MinMaxScaler{}, hone::MaxAbsScaler{}, hone::RobustScaler{},
                  hone::Normalizer{.norm = hone::Norm::max}, hone::Binarizer{.threshold = 0.30000000000000004}});
  CHECK_SPELLING(hone::FeatureUnion{
      hone::Chain{}, hone::categorical_only(hone::OneHotEncoder{.min_count = 2, .max_categories = 3}),
      hone::numeric_only(hone::Pca{.components = 2, .variance = 0.5, .whiten = true}),
      hone::OrdinalEncoder{.min_count = 4},
      hone::KMeansFeatures{.clusters = 2, .max_iterations = 3, .seed = 18446744073709551615U}});
  CHECK_SPELLING(hone::Chain{hone::DropColumns{.positions = {1, 3}}, hone::VarianceThreshold{.threshold = 2.0},
                             hone::SelectByClassF{.percent = 5.0}, hone::SelectByRegressionF{.percent = 6.0},
                             hone::PolynomialFeatures{.degree = 3, .interactions_only = true, .max_columns = 9},
                             hone::PredictionFeatures{hone::Ridge{.alpha = 2.0}, 4, 5U}});
  CHECK_SPELLING(hone::SelectByImportance{hone::ExtraTreesRegressor{.trees = 2,
                                                                    .max_depth = 3,
                                                                    .max_features = std::nullopt,
                                                                    .min_samples_split = 4,
                                                                    .min_samples_leaf = 5,
                                                                    .bootstrap = true,
                                                                    .criterion = hone::Criterion::entropy,
                                                                    .seed = 6U},
                                          7.0});
}

TEST_CASE("Every model spells the expression that rebuilds it") {
  CHECK_SPELLING(hone::Ensemble<hone::TaskKind::classification>{
      .members = {{0.5, hone::Pipeline{hone::StandardScaler{}, hone::GaussianNb{.var_smoothing = 0.5}}},
                  {1.0,
                   hone::Subsampled<hone::TaskKind::classification>{
                       .estimator = hone::BernoulliNb{.alpha = 2.0, .threshold = 3.0}, .rows = 4, .seed = 5U}},
                  {2.0, hone::Baseline<hone::TaskKind::classification>{}}}});
  CHECK_SPELLING(hone::ElasticNet{.alpha = 2.0, .l1_ratio = 0.25, .tolerance = 0.5, .max_iterations = 3});
  CHECK_SPELLING(hone::LogisticRegression{.c = 2.0, .tolerance = 0.5, .max_iterations = 3});
  CHECK_SPELLING(hone::KnnRegressor{.neighbors = 2, .weighting = hone::Weighting::distance});
  CHECK_SPELLING(hone::DecisionTreeClassifier{.max_depth = 1,
                                              .max_features = 2,
                                              .min_samples_split = 3,
                                              .min_samples_leaf = 4,
                                              .criterion = hone::Criterion::gini,
                                              .seed = 5U});
  CHECK_SPELLING(hone::Svr{.c = 2.0,
                           .epsilon = 3.0,
                           .gamma = 4.0,
                           .kernel = hone::SvmKernel::polynomial,
                           .degree = 5,
                           .coef0 = 6.0,
                           .tolerance = 7.0,
                           .max_iterations = 8,
                           .cache_bytes = 9U});
  CHECK_SPELLING(hone::Svc{.c = 2.0,
                           .gamma = 4.0,
                           .kernel = hone::SvmKernel::linear,
                           .degree = 5,
                           .coef0 = 6.0,
                           .tolerance = 7.0,
                           .max_iterations = 8,
                           .cache_bytes = 9U,
                           .probability = true});
  CHECK_SPELLING(hone::GpRegressor{hone::Matern52{}, std::nullopt});
  CHECK_SPELLING(hone::GpRegressor{
      hone::Rbf{}, hone::GpParameters{
                       .length_scales = {1.0, 2.0}, .signal = 3.0, .noise = 4.0, .effects = {}, .effect_scale = 5.0}});
#ifdef HONE_WITH_XGBOOST
  CHECK_SPELLING(hone::XgboostRegressor{.rounds = 1,
                                        .eta = 2.0,
                                        .max_depth = 3,
                                        .min_child_weight = 4.0,
                                        .gamma = 5.0,
                                        .subsample = 6.0,
                                        .colsample_bytree = 7.0,
                                        .colsample_bylevel = 8.0,
                                        .colsample_bynode = 9.0,
                                        .lambda = 10.0,
                                        .alpha = 11.0,
                                        .max_bin = 12,
                                        .early_stopping_rounds = 13,
                                        .validation_fraction = 14.0,
                                        .seed = 15U,
                                        .threads = 16,
                                        .parameters = {{"objective", "count:poisson"}}});
#endif
}

TEST_CASE("No model has a setting that its spelling leaves out") {
  const auto check = []<class... Models>(const Models&... models) {
    const auto spelt = [](const auto& model) { return std::ranges::count(hone::cpp_of(model).value(), '='); };
    CHECK(std::vector{spelt(models)...} == std::vector{count_fields<Models>()...});
  };
  check(hone::Ridge{}, hone::ElasticNet{}, hone::LogisticRegression{}, hone::GaussianNb{}, hone::BernoulliNb{},
        hone::Svr{}, hone::Svc{}, hone::KnnClassifier{}, hone::DecisionTreeRegressor{}, hone::RandomForestClassifier{});
#ifdef HONE_WITH_XGBOOST
  check(hone::XgboostClassifier{}, hone::XgboostRegressor{});
#endif
}

TEST_CASE("Names and labels stay text in the program and in the predictions") {
  const hone::Dataset data = hone::parse_csv("\"a\"\"\n\\\",=y\n1,=1+1\n2,-1\n3,\"b,c\"\n", {.target = "=y"});
  const std::string program = hone::cpp_program(hone::GaussianNb{}, data);
  CHECK_THAT(program, mentions(R"(.name = "a\042\012\134")"));
  CHECK_THAT(program, mentions(R"({"-1", "=1+1", "b,c"})"));
  CHECK(hone::cpp_of(std::string("a\0b", 3)) == R"(std::string("a\000b", 3))");
  std::ostringstream out;
  hone::write_predictions(data.y, data, out);
  CHECK(out.str() == "'=y\n'=1+1\n-1\n\"b,c\"\n");
}

TEST_CASE("A program for GpRegressor includes its header") {
  CHECK_THAT(hone::cpp_program(hone::GpRegressor{}, {}),
             mentions("gp_regressor.hpp") && mentions("return hone::GpRegressor{hone::Matern52{}, std::nullopt};"));
}

TEST_CASE("Long whole labels are written as they were spelt") {
  const hone::Dataset data = hone::parse_csv("a,y\n1,-9007199254740993\n2,30000000000000001\n", {.target = "y"});
  std::ostringstream out;
  hone::write_predictions(hone::fit(hone::DecisionTreeClassifier{}, data).predict(data.x), data, out);
  CHECK(out.str() == "y\n-9007199254740993\n30000000000000001\n");
}

TEST_CASE("AutoML shows category codes to trees alone") {
  std::string text = "size,town,y\n";
  for (int row = 0; row < 30; ++row) text += fmt::format("{},{},{}\n", row, "abc"[row % 3], row % 7);
  const hone::Dataset data = hone::parse_csv(text, {.target = "y"});
  const hone::detail::Cookbook<> cookbook(data, {hone::TaskKind::regression, data, 0, false, 0}, {}, 2);
  const auto space = cookbook.space();
  int with_codes = 0;
  for (std::uint64_t seed = 0; seed < 200; ++seed) {
    const hone::detail::Recipe recipe = space.sample(seed);
    if (recipe.one_hot) continue;
    ++with_codes;
    CHECK((recipe.family == "forest" || recipe.family == "extra_trees"));
    const hone::detail::StepList steps = std::get<0>(cookbook.pipeline(recipe).steps);
    CHECK(steps.back().get<hone::OrdinalEncoder>() != nullptr);
    CHECK(hone::fit_transform(hone::Chain{steps}, data).columns.back().name == "town");
  }
  CHECK(with_codes > 10);
}

TEST_CASE("An export that would differ from the model is refused") {
  struct Mute : hone::Baseline<hone::TaskKind::regression> {
    static hone::CppText cpp() { return std::nullopt; }
  };
  const hone::Dataset weighted{.x = Eigen::MatrixXd::Ones(1, 1), .weights = Eigen::VectorXd::Ones(1)};
  CHECK_THROWS_WITH(hone::cpp_program(hone::Pipeline{hone::Imputer{}, Mute{}}, {}), mentions("cannot be written"));
  CHECK_THROWS_WITH(hone::cpp_program(hone::Ridge{}, weighted), mentions("has weights"));
  CHECK_THAT(hone::cpp_program(hone::Ridge{}, weighted, {.weights = "w"}), mentions(".weights = \"w\""));
}
