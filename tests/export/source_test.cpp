// Estimators and steps as C++ source.
#include <algorithm>
#include <cstddef>
#include <optional>
#include <string>
#include <string_view>
#include <type_traits>
#include <vector>

#include <hone/automl/baseline.hpp>
#include <hone/export/program.hpp>
#include <hone/pipeline.hpp>

#ifdef HONE_WITH_XGBOOST
#include <hone/automl/xgboost.hpp>
#endif

#include "support/catch.hpp"

namespace {

std::string without_spaces(std::string text) {
  std::erase_if(text, [](char letter) { return letter == ' ' || letter == '\n'; });
  return text;
}

// Gives a field another value. A field of a new kind fails to compile here, and so cannot go untested.
template <class T>
void change(T& field) {
  if constexpr (std::same_as<T, bool>) {
    field = !field;
  } else if constexpr (std::is_arithmetic_v<T>) {
    field += 7;
  } else if constexpr (std::is_enum_v<T>) {
    field = static_cast<T>(field == T{} ? 1 : 0);
  } else if constexpr (std::same_as<T, hone::AnyEstimator>) {
    field = hone::Ridge{.alpha = 9};
  } else if constexpr (std::same_as<T, std::vector<hone::EnsembleMember>>) {
    field.push_back({2, hone::Ridge{}});
  } else if constexpr (requires { field.has_value(); }) {
    change(field.emplace());
  } else if constexpr (requires { typename T::mapped_type; }) {
    field["key"] = "value";
  } else if constexpr (requires { field.emplace_back(); }) {
    change(field.emplace_back());
  } else {
    static_assert(hone::detail::has_readable_fields<T>);
    hone::detail::for_each_field(field, [](std::string_view /*name*/, auto& inner) { change(inner); });
  }
}

struct Texts {
  std::string source;
  std::string fingerprint;
};

Texts texts_of(const hone::CppText& source, const hone::Description& description) {
  Texts texts{source.value(), description.name};
  for (const auto& [setting, value] : description.settings) texts.fingerprint += ' ' + setting + '=' + value.text();
  return texts;
}

using hone::detail::Initialiser;

void check_change(const Texts& before, const Texts& after, const std::string& name, const std::string& value,
                  Initialiser style) {
  CAPTURE(before.source, name);
  CHECK(after.source != before.source);
  CHECK_THAT(after.source, mentions(style == Initialiser::designated ? '.' + name + " = " + value : value));
  const bool changes_score = name != "threads" && name != "cache_bytes";
  CHECK((after.fingerprint != before.fingerprint) == changes_score);
  if (changes_score) CHECK_THAT(after.fingerprint, mentions(' ' + name + '='));
}

// Changes each field in turn, finds the new value in the source and the fingerprint, and changes it back.
template <class T>
void check_each_field(T value, Initialiser style = Initialiser::designated) {
  static_assert(hone::detail::has_readable_fields<T>);
  const auto texts = [&] { return texts_of(hone::cpp_of(value), hone::detail::describe_value(value)); };
  const Texts before = texts();
  hone::detail::for_each_field(value, [&]<class Field>(std::string_view name, Field& field) {
    if constexpr (!std::is_empty_v<Field>) {
      const Field original = field;
      change(field);
      check_change(before, texts(), std::string(name), hone::cpp_of(field).value(), style);
      field = original;
    }
  });
  CHECK(texts().source == before.source);
}

struct Clipped {
  double limit = 3;
  std::string label = "a\"b";
  hone::CppText cpp() const { return hone::cpp_struct("Clipped", *this); }
};

class Hidden {
 public:
  hone::CppText cpp() const { return hone::cpp_struct("Hidden", {{"depth", depth_}}); }

 private:
  int depth_ = 2;
};

struct Foreign {
  Clipped inner{};
};

hone::CppText to_cpp(const Foreign& value) { return hone::cpp_struct("Foreign", value); }

struct Packed {
  unsigned flag : 1;
  int rest;
};

struct Nameless {
  double limit = 3;
  hone::FittedChain fit(const hone::Dataset& /*data*/) const { return {}; }
};

}  // namespace

TEST_CASE("Each field of every step reaches its source and its fingerprint") {
  check_each_field(hone::Imputer{});
  check_each_field(hone::StandardScaler{});
  check_each_field(hone::MinMaxScaler{});
  check_each_field(hone::MaxAbsScaler{});
  check_each_field(hone::RobustScaler{});
  check_each_field(hone::Normalizer{});
  check_each_field(hone::Binarizer{});
  check_each_field(hone::OneHotEncoder{});
  check_each_field(hone::OrdinalEncoder{});
  check_each_field(hone::PolynomialFeatures{});
  check_each_field(hone::Pca{});
  check_each_field(hone::KMeansFeatures{});
  check_each_field(hone::VarianceThreshold{});
  check_each_field(hone::SelectByClassF{});
  check_each_field(hone::DropColumns{});
  check_each_field(hone::SelectByImportance<hone::ExtraTreesRegressor>{}, Initialiser::positional);
  check_each_field(hone::PredictionFeatures<hone::Ridge>{}, Initialiser::positional);
}

TEST_CASE("Each field of every estimator reaches its source and its fingerprint") {
  check_each_field(hone::Ridge{});
  check_each_field(hone::ElasticNet{});
  check_each_field(hone::LogisticRegression{});
  check_each_field(hone::GaussianNb{});
  check_each_field(hone::BernoulliNb{});
  check_each_field(hone::Svr{});
  check_each_field(hone::Svc{});
  check_each_field(hone::KnnRegressor{});
  check_each_field(hone::DecisionTreeClassifier{});
  check_each_field(hone::ExtraTreesRegressor{});
  check_each_field(hone::GpParameters{});
  check_each_field(hone::Ensemble<hone::TaskKind::classification>{});
  check_each_field(hone::Subsampled<hone::TaskKind::classification>{hone::GaussianNb{}});
  check_each_field(hone::GpRegressor{}, Initialiser::positional);
#ifdef HONE_WITH_XGBOOST
  check_each_field(hone::XgboostRegressor{});
#endif
}

// The source of a value must be the expression that made it.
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

TEST_CASE("A user's type names itself, and its fields are read or listed") {
  CHECK(hone::cpp_of(Clipped{}) == R"(Clipped{.limit = 3.0, .label = "a\042b"})");
  CHECK(hone::cpp_of(Hidden{}) == "Hidden{.depth = 2}");
  CHECK(hone::cpp_of(Foreign{{1, ""}}) == R"(Foreign{.inner = Clipped{.limit = 1.0, .label = ""}})");
}

TEST_CASE("Fields whose names the compiler does not give are written in order") {
  CHECK(hone::cpp_struct("Packed", Packed{1, 2}) == "Packed{1U, 2}");
}

TEST_CASE("A type that does not name itself is refused, and so is one that holds it") {
  CHECK_FALSE(hone::cpp_of(Nameless{}).has_value());
  CHECK_FALSE(hone::cpp_struct("Holder", hone::numeric_only(Nameless{})).has_value());
  CHECK_THROWS_WITH(hone::cpp_program(hone::Pipeline{Nameless{}, hone::Ridge{}}, {}),
                    mentions("it has no cpp() and no to_cpp"));
}

TEST_CASE("A program for GpRegressor includes its header") {
  CHECK_THAT(hone::cpp_program(hone::GpRegressor{}, {}),
             mentions("gp_regressor.hpp") && mentions("return hone::GpRegressor{hone::Matern52{}, std::nullopt};"));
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
