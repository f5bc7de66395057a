#include <hone/models/forest.hpp>
#include <hone/pipeline.hpp>
#include <hone/pipeline/principal_axes.hpp>

#include "agreement.hpp"
#include "support/catch.hpp"

namespace {

hone::Dataset iris_with_holes() {
  hone::Dataset data = datasets::iris();
  for (Eigen::Index row = 0; row < data.rows(); row += 7) data.x(row, 1) = hone::not_a_number;
  return data;
}

Eigen::MatrixXd flowers_after(const hone::AnyStep& step, const hone::Dataset& data = datasets::iris()) {
  return step.fit(data).transform(three_flowers());
}

recorded::Table kept_by(const hone::Selection& selection) { return {{selection.kept.begin(), selection.kept.end()}}; }

}  // namespace

TEST_CASE("Scalers and imputers agree with scikit-learn, and skip missing cells") {
  const hone::Dataset holed = iris_with_holes();
  CHECK(distance_from(recorded::standard, flowers_after(hone::StandardScaler{}, holed)) < 1e-8);
  CHECK(distance_from(recorded::min_max, flowers_after(hone::MinMaxScaler{}, holed)) < 1e-8);
  CHECK(distance_from(recorded::max_abs, flowers_after(hone::MaxAbsScaler{}, holed)) < 1e-8);
  CHECK(distance_from(recorded::robust, flowers_after(hone::RobustScaler{}, holed)) < 1e-8);
  CHECK(hone::is_nan(hone::StandardScaler::fit(holed).transform(holed.x)(0, 1)));

  const Eigen::MatrixXd blank = Eigen::MatrixXd::Constant(1, 4, hone::not_a_number);
  const auto fills = [&](const hone::Imputer& imputer) { return imputer.fit(holed).transform(blank); };
  CHECK(distance_from(recorded::mean, fills({hone::Imputation::mean})) < 1e-8);
  CHECK(distance_from(recorded::median, fills({hone::Imputation::median})) < 1e-8);
  CHECK(distance_from(recorded::most_frequent, fills({hone::Imputation::most_frequent})) < 1e-8);
  CHECK(distance_from({{9, 9, 9, 9, 1}}, fills({hone::Imputation::constant, 9, true})) == 0);
}

TEST_CASE("Constant and empty columns scale and fill to 0, and weights count") {
  hone::Dataset data{.x = Eigen::MatrixXd::Constant(3, 2, 0.1)};
  data.x.col(1).setConstant(hone::not_a_number);
  CHECK(hone::fit_transform(hone::Chain{hone::StandardScaler{}, hone::Imputer{}}, data).x.isZero(0));
  const hone::Dataset weighted{.x = datasets::vector_of({1, 4, 100}), .weights = datasets::vector_of({2, 1, 0})};
  CHECK(hone::StandardScaler::fit(weighted).centres[0] == 2);
  CHECK(hone::MaxAbsScaler::fit(weighted).scales[0] == 4);
}

TEST_CASE("Features agree with scikit-learn") {
  CHECK(distance_from(recorded::l1, flowers_after(hone::Normalizer{hone::Norm::l1})) < 1e-8);
  CHECK(distance_from(recorded::l2, flowers_after(hone::Normalizer{})) < 1e-8);
  CHECK(distance_from(recorded::max_norm, flowers_after(hone::Normalizer{hone::Norm::max})) < 1e-8);
  CHECK(distance_from(recorded::binary, flowers_after(hone::Binarizer{3.2})) == 0);
  CHECK(distance_from(recorded::pca, flowers_after(hone::Pca{.variance = 0.95})) < 1e-8);
  CHECK(distance_from(recorded::white_pca, flowers_after(hone::Pca{.components = 3, .whiten = true})) < 1e-8);
  CHECK(distance_from(recorded::wide_pca, flowers_after(hone::Pca{}, datasets::iris().subset(hone::Rows{0, 50, 100}))) <
        1e-8);

  const hone::Dataset primes{.x = Eigen::MatrixXd{{2.0, 3.0, 5.0}}};
  CHECK(distance_from(recorded::cubic, hone::fit_transform(hone::PolynomialFeatures{3}, primes).x) == 0);
  CHECK(distance_from(recorded::interactions, hone::fit_transform(hone::PolynomialFeatures{3, true}, primes).x) == 0);
  CHECK_THROWS_WITH(hone::PolynomialFeatures{1'000'000}.fit(primes), mentions("max_columns"));

  Eigen::MatrixXd distances = flowers_after(hone::KMeansFeatures{.clusters = 2});
  for (auto row : distances.rowwise()) std::sort(row.begin(), row.end());
  CHECK(distance_from(recorded::kmeans, distances) < 1e-8);
}

TEST_CASE("Selectors keep the right columns") {
  CHECK(kept_by(hone::SelectByClassF{20}.fit(datasets::breast_cancer())) == recorded::class_f);
  CHECK(kept_by(hone::SelectByRegressionF{40}.fit(datasets::diabetes())) == recorded::regression_f);
  CHECK(hone::VarianceThreshold{0.6}.fit(datasets::iris()).kept == hone::Rows{0, 2});
  CHECK(hone::SelectByImportance{hone::RandomForestClassifier{}, 50}.fit(datasets::iris()).kept == hone::Rows{2, 3});
  CHECK(hone::DropColumns{{1}}.fit(datasets::iris()).kept == hone::Rows{0, 2, 3});
  CHECK_THROWS_WITH(hone::VarianceThreshold{100}.fit(datasets::iris()), mentions("no column"));
  CHECK_THROWS_WITH(hone::SelectByClassF{0}.fit(datasets::iris()), mentions("percent is 0"));
  CHECK_THROWS_WITH(hone::SelectByClassF{}.fit(iris_with_holes()), mentions("Imputer"));
}

TEST_CASE("Encoders pool what is rare, unseen or missing") {
  const hone::Dataset train = hone::parse_csv("size,colour\n1,red\n2,blue\n3,red\n4,blue\n5,pink\n");
  const hone::Dataset test = hone::parse_csv_like(train, "size,colour\n6,red\n7,teal\n8,\n9,pink\n");
  const auto one_hot = hone::OneHotEncoder{.min_count = 2}.fit(train);
  CHECK(distance_from({{6, 0, 1}, {7, 0, 0}, {8, 0, 0}, {9, 0, 0}}, one_hot.transform(test.x)) == 0);
  CHECK(one_hot.columns(train.columns) == hone::Columns{{"size"}, {"colour=blue"}, {"colour=red"}});
  CHECK(hone::fit_transform(hone::OneHotEncoder{.max_categories = 1}, train).x.cols() == 2);
  CHECK(distance_from({{6, 1}, {7, -1}, {8, -1}, {9, -1}}, hone::OrdinalEncoder{2}.fit(train).transform(test.x)) == 0);
  CHECK(hone::Imputer{}.fit(train).fills == std::vector<double>{3, 0});
}

TEST_CASE("inverse_transform undoes a step, and a chain of them") {
  const auto seed = GENERATE(range(0U, 5U));
  const hone::Dataset data{.x = (datasets::noise(30, 4, seed) * 3).array().round()};
  for (const hone::AnyStep& step : std::vector<hone::AnyStep>{
           hone::StandardScaler{}, hone::MinMaxScaler{}, hone::MaxAbsScaler{}, hone::RobustScaler{},
           hone::OneHotEncoder{}, hone::OrdinalEncoder{}, hone::VarianceThreshold{},
           hone::Chain{hone::RobustScaler{}, hone::Pca{.whiten = true}}}) {
    const hone::Transformed result = step.fit_transform(data);
    CHECK(datasets::largest_difference(result.fitted.inverse_transform(result.x), data.x) < 1e-9);
    CHECK_THROWS_WITH(result.fitted.transform(Eigen::MatrixXd::Zero(1, 5)), mentions("5 columns"));
  }
  CHECK_THROWS_WITH(hone::Chain{hone::Binarizer{}}.fit(data).inverse_transform(data.x), mentions("no inverse"));
}

TEST_CASE("Steps apply to one kind of column, or side by side") {
  const hone::Dataset data = hone::parse_csv("colour,size\nred,1\nblue,3\n");
  const auto scaled = hone::fit_transform(hone::numeric_only(hone::StandardScaler{}), data);
  CHECK(distance_from({{-1, 1}, {1, 0}}, scaled.x) == 0);
  CHECK(scaled.fitted.transform(data.x) == scaled.x);
  CHECK(scaled.columns == hone::Columns{data.columns[1], data.columns[0]});
  CHECK(distance_from({{0, 1, 1}, {1, 0, 3}},
                      hone::fit_transform(hone::categorical_only(hone::OneHotEncoder{}), data).x) == 0);
  CHECK(flowers_after(hone::categorical_only(hone::Pca{})) == three_flowers());

  const hone::FeatureUnion both{hone::Passthrough{}, std::optional<hone::Pca>{}, hone::Binarizer{2}};
  CHECK(distance_from({{1, 1, 1, 0}, {0, 3, 0, 1}}, both.fit(data).transform(data.x)) == 0);
}

TEST_CASE("a few components of a large table are the first of all its components") {
  const auto [rows, columns] = GENERATE(table<int, int>({{400, 170}, {170, 400}}));
  Eigen::MatrixXd x = datasets::noise(rows, columns, 1);
  const double strength = GENERATE(0.0, 3.0);  // in pure noise, iteration does not settle
  x += strength * datasets::noise(rows, 4, 2).lazyProduct(datasets::noise(4, columns, 3));
  const hone::Dataset data{.x = x};
  const auto few = hone::Pca{.components = 3}.fit(data);
  const auto all = hone::Pca{}.fit(data);
  CHECK(hone::detail::leading_axes(x, 3).has_value() == (strength > 0));
  CHECK(datasets::largest_difference(few.directions, all.directions.leftCols(3)) < 1e-7);
  CHECK(datasets::largest_difference(few.variances, all.variances.head(3)) < 1e-8);
}

TEST_CASE("a large table of low rank has no more components than its rank") {
  const Eigen::MatrixXd x = datasets::noise(200, 2, 2).lazyProduct(datasets::noise(2, 200, 3));
  CHECK(hone::Pca{.components = 4}.fit({.x = x}).variances.size() == 2);
}

TEST_CASE("Normalizer is right where squares would overflow or vanish, and beside missing cells") {
  const Eigen::MatrixXd x{{3e200, 4e200, 0}, {3e-200, 4e-200, 0}, {3, 4, hone::not_a_number}, {3, 4, 0}};
  const auto [norm, first] =
      GENERATE(table<hone::Norm, double>({{hone::Norm::l2, 0.6}, {hone::Norm::l1, 3.0 / 7}, {hone::Norm::max, 0.75}}));
  const Eigen::MatrixXd scaled = hone::Normalizer{norm}.fit({.x = x}).transform(x);
  for (const double value : scaled.col(0)) CHECK(value == Approx(first));
  CHECK(hone::is_nan(scaled(2, 2)));
}

TEST_CASE("the most frequent value is the same for category codes as for other numbers") {
  const double shift = GENERATE(0.0, -0.5, 1e6);
  const Eigen::VectorXd values = datasets::vector_of({2, 0, 2, 1, 1, hone::not_a_number, 3}).array() + shift;
  const hone::Imputer imputer{.strategy = hone::Imputation::most_frequent};
  CHECK(imputer.fit({.x = values}).fills.front() == 1 + shift);
  CHECK(imputer.fit({.x = values, .weights = datasets::vector_of({1, 0, 2, 1, 1, 9, 1})}).fills.front() == 2 + shift);
}

TEST_CASE("fitting combined steps alone gives the steps that fitting and transforming does") {
  const hone::Dataset data{.x = datasets::noise(30, 3, 1), .columns = {{"a"}, {"b", {"p"}}, {"c"}}};
  const hone::Chain chain{hone::numeric_only(hone::StandardScaler{}),
                          hone::FeatureUnion{hone::Passthrough{}, hone::Chain{hone::Binarizer{}, hone::Pca{}}}};
  const Eigen::MatrixXd expected = hone::fit_transform(chain, data).x;
  CHECK(expected.cols() == 6);
  CHECK(chain.fit(data).transform(data.x) == expected);
}
