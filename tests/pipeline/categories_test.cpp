#include <array>
#include <optional>
#include <string>
#include <variant>
#include <vector>

#include <hone/models.hpp>
#include <hone/pipeline.hpp>
#include <hone/pipeline/category_statistics.hpp>
#include <hone/searchers/grid.hpp>
#include <hone/validation.hpp>

#include "support/catch.hpp"
#include "support/datasets.hpp"

namespace {

// Rent depends on the area and the town. The towns' names decide their codes, and nothing else.
hone::Dataset rents(const std::array<const char*, 3>& towns = {"Ayr", "Bath", "Cork"}) {
  std::string text = "area,town,lift,rent\n";
  for (std::size_t row = 0; row < 60; ++row) {
    text += fmt::format("{},{},{},{}\n", 20 + row % 11, towns[row % 3], row % 4 == 0 ? "yes" : "no",
                        2 * (row % 11) + (row % 3 == 1 ? 50 : 0));
  }
  return hone::parse_csv(text, {.target = "rent"});
}

auto refuses_town() { return Catch::Matchers::Matches("column 'town' holds 3 categories.*OneHotEncoder.*"); }

// Swaps the first two columns, and does not describe its output.
struct SwapFirstTwo {
  SwapFirstTwo fit(const hone::Dataset& /*data*/) const { return *this; }
  static Eigen::MatrixXd transform(Eigen::MatrixXd x) {
    x.col(0).swap(x.col(1));
    return x;
  }
};

}  // namespace

TEST_CASE("Scalers leave categories as they are, and scale the numbers as if those were alone") {
  const hone::Dataset data = rents();
  for (const hone::AnyStep& step :
       std::vector<hone::AnyStep>{hone::StandardScaler{}, hone::MinMaxScaler{}, hone::MaxAbsScaler{},
                                  hone::RobustScaler{}, hone::Normalizer{}, hone::Binarizer{25}}) {
    const hone::Transformed result = step.fit_transform(data);
    CHECK(result.columns == data.columns);
    CHECK(result.x.rightCols(2) == data.x.rightCols(2));
    CHECK(result.x.leftCols(1) == step.fit_transform({.x = data.x.leftCols(1)}).x);
  }
}

TEST_CASE("No pipeline's predictions depend on which category has which code") {
  const hone::Dataset one = rents();
  const hone::Dataset other = rents({"Ayr", "York", "Cork"});
  for (const hone::AnyStep& step : std::vector<hone::AnyStep>{
           hone::Chain{hone::Imputer{}, hone::StandardScaler{}}, hone::PolynomialFeatures{3},
           hone::SelectByRegressionF{67}, hone::VarianceThreshold{0.2}, hone::numeric_only(hone::Pca{}), SwapFirstTwo{},
           hone::FeatureUnion{hone::MinMaxScaler{}, hone::Chain{hone::OneHotEncoder{}, hone::Pca{}}}}) {
    const hone::Pipeline pipeline{step, hone::OneHotEncoder{}, hone::Ridge{.alpha = 1e-3}};
    CHECK(datasets::largest_difference(pipeline.fit(one).predict(one.x), one.y) < 0.05);
    CHECK(datasets::largest_difference(pipeline.fit(one).predict(one.x), pipeline.fit(other).predict(other.x)) < 1e-4);
  }
}

TEST_CASE("What does arithmetic on its columns refuses more than two categories by name") {
  const hone::Dataset data = rents();
  for (const hone::AnyEstimator& estimator : std::vector<hone::AnyEstimator>{
           hone::Ridge{}, hone::ElasticNet{}, hone::LogisticRegression{}, hone::GaussianNb{}, hone::BernoulliNb{},
           hone::Svr{}, hone::Svc{}, hone::KnnRegressor{}, hone::Pipeline{SwapFirstTwo{}, hone::Ridge{}},
           hone::Pipeline{hone::PredictionFeatures{hone::Ridge{}}, hone::DecisionTreeRegressor{}}}) {
    CHECK_THROWS_WITH(hone::fit(estimator, data), refuses_town());
  }
  hone::SharedWork shared;
  CHECK_THROWS_WITH(hone::Ridge{}.leave_one_out(data, shared), refuses_town());
  CHECK_THROWS_WITH(hone::Svr{}.fit(data, shared), refuses_town());
  CHECK_THROWS_WITH(hone::KnnRegressor{}.fit(data, shared), refuses_town());
  CHECK_THROWS_WITH(hone::Pca{}.fit(data), refuses_town());
  CHECK_THROWS_WITH(hone::KMeansFeatures{}.fit(data), refuses_town());
  CHECK(hone::Pipeline{hone::DropColumns{{1}}, hone::Ridge{}}.fit(data).model.coefficients.size() == 2);
  CHECK(hone::Pipeline{hone::OrdinalEncoder{}, hone::Ridge{}}.fit(data).model.coefficients.size() == 3);
}

TEST_CASE("tune refuses at once if every trial would be refused, and otherwise finds those that are not") {
  const hone::Space ridge{hone::param("alpha", &hone::Ridge::alpha, hone::Choice{0.01, 100.0})};
  const auto after = [&](const auto& first) {
    return hone::tune(hone::pipeline_space(hone::step("first", first), hone::step("ridge", ridge)), rents(),
                      hone::Grid{});
  };
  CHECK_THROWS_WITH(hone::tune(ridge, rents(), hone::Grid{}, {}, {.failure_score = 0}), refuses_town());
  CHECK_THROWS_WITH(after(hone::Optional{hone::Space{hone::StandardScaler{}}}), refuses_town());
  CHECK(after(hone::Optional{hone::Space{hone::OneHotEncoder{}}}).best_score() > 0.999);
  STATIC_REQUIRE(
      !hone::TakesCategories<hone::Pipeline<hone::Chain<hone::Imputer>, hone::Pca, hone::DecisionTreeRegressor>>);
  STATIC_REQUIRE(!hone::TakesCategories<hone::Pipeline<std::variant<hone::Ridge, hone::Svr>>>);
  STATIC_REQUIRE(hone::TakesCategories<hone::Pipeline<std::variant<hone::Ridge, hone::DecisionTreeRegressor>>>);
}

TEST_CASE("Steps that make numbers say so, and a later encoder leaves them alone") {
  const hone::Dataset& iris = datasets::iris();
  const auto encoded = [&](const hone::AnyStep& step) {
    return hone::fit_transform(hone::Chain{step, hone::OneHotEncoder{}}, iris).columns;
  };
  CHECK(encoded(hone::Pca{.components = 2}) == hone::Columns{{"component1"}, {"component2"}});
  CHECK(encoded(hone::KMeansFeatures{.clusters = 2}) == hone::Columns{{"cluster1"}, {"cluster2"}});
  const hone::Columns products = hone::fit_transform(hone::PolynomialFeatures{}, rents()).columns;
  CHECK(hone::Columns(products.begin() + 3, products.end()) ==
        hone::Columns{{"area*area"}, {"area*lift"}, {"lift*lift"}});
}

TEST_CASE("A constant does not stand for a category: missing becomes one") {
  const hone::Dataset data = hone::parse_csv("a,b,c\np,q,1\n,q,\nr,p,3\n");
  const hone::Transformed filled = hone::fit_transform(hone::Imputer{hone::Imputation::constant, 7}, data);
  CHECK(filled.x.row(1) == Eigen::RowVector3d(2, 1, 7));
  CHECK(filled.columns == hone::Columns{{"a", {"p", "r", "missing"}}, data.columns[1], {"c"}});
}

TEST_CASE("Selectors judge categories by what they tell apart, and an identifier by chance") {
  std::string text = "noise,id,town,y\n";
  for (int row = 0; row < 60; ++row)
    text += fmt::format("{},k{},{},{}\n", row % 7, row, "abc" [row % 3], int { row % 3 == 1 });
  const hone::Dataset data = hone::parse_csv(text, {.target = "y"});
  CHECK(hone::SelectByClassF{33}.fit(data).kept == hone::Rows{2});
  CHECK(hone::SelectByRegressionF{33}.fit(data).kept == hone::Rows{2});

  // By hand: the means 1.5, 4 and 9 explain 175/3 of 377/6, and the table of classes has a chi squared of 4.
  hone::Dataset small = hone::parse_csv("c,y\np,1\np,2\nq,3\nq,5\nr,8\nr,10\n", {.target = "y"});
  CHECK(hone::detail::share_explained_by_categories(small, 0) == Approx(1 - 27.0 / 377 * 4 / 3));
  CHECK(hone::detail::column_variance(small, 0) == Approx(1.0 / 3));
  small.y = datasets::vector_of({0, 0, 0, 1, 1, 1});
  CHECK(hone::detail::association_with_classes(small, 0) == Approx(4.0 / 6 - 1.0 / 5));
}
