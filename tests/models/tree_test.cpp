// The reference values are scikit-learn 1.9.1's.
#include <cmath>
#include <set>
#include <vector>

#include <hone/data/partition.hpp>
#include <hone/models/forest.hpp>

#include "support/catch.hpp"
#include "support/datasets.hpp"

using datasets::vector_of;

TEST_CASE("a regression tree equals scikit-learn's") {
  const hone::Dataset& data = datasets::diabetes();
  const auto check = [&](const hone::DecisionTreeRegressor& tree, const Eigen::VectorXd& weights, std::size_t leaves,
                         int depth, double error, double importance) {
    const auto model = tree.fit(data.x, data.y, weights);
    CHECK((model.trees().front().leaves() == leaves && model.trees().front().depth() == depth));
    CHECK((model.predict(data.x) - data.y).squaredNorm() / 442 == Approx(error).epsilon(1e-10));
    CHECK(model.importances()[2] == Approx(importance).epsilon(1e-10));
  };
  check({.max_depth = 3}, {}, 8, 3, 2960.9574740671464, 0.37584937246690475);
  check({.min_samples_leaf = 20}, {}, 17, 5, 2679.338192150794, 0.3432867176286104);
  check({.min_samples_split = 100}, {}, 7, 3, 3022.65189979161, 0.3838252764333999);
  Eigen::VectorXd weights(442);
  for (int row = 0; row < 442; ++row) weights[row] = 1 + row % 3;
  check({.max_depth = 3}, weights, 8, 3, 2972.3377767708744, 0.35732604902742665);
}

TEST_CASE("a classification tree equals scikit-learn's, by either criterion") {
  const hone::Dataset& data = datasets::breast_cancer();
  const auto squares = [&](hone::Criterion criterion) {
    const hone::DecisionTreeClassifier tree{.max_depth = 3, .min_samples_leaf = 10, .criterion = criterion};
    return tree.fit(data.x, data.y).probabilities(data.x).col(1).squaredNorm();
  };
  CHECK(squares(hone::Criterion::gini) == Approx(195.99554080665433).epsilon(1e-10));
  CHECK(squares(hone::Criterion::entropy) == Approx(196.86740303227765).epsilon(1e-10));
}

// The margins are three of scikit-learn's standard deviations over seeds.
TEST_CASE("forests predict as well as scikit-learn's") {
  const auto halves = [](const hone::Dataset& data) {
    return hone::TrainAndTest{data.subset(hone::detail::row_range(0, 300)),
                              data.subset(hone::detail::row_range(300, data.rows()))};
  };
  const auto squared_error = [parts = halves(datasets::diabetes())](const auto& forest) {
    return (hone::fit(forest, parts.train).predict(parts.test.x) - parts.test.y).array().square().mean();
  };
  CHECK(squared_error(hone::RandomForestRegressor{.trees = 50}) == Approx(3460).margin(218));
  CHECK(squared_error(hone::ExtraTreesRegressor{.trees = 50}) == Approx(3145).margin(205));
  const auto brier = [parts = halves(datasets::breast_cancer())](const auto& forest) {
    return (hone::fit(forest, parts.train).probabilities(parts.test.x).col(1) - parts.test.y).array().square().mean();
  };
  CHECK(brier(hone::RandomForestClassifier{.trees = 50}) == Approx(0.0325).margin(0.0031));
  CHECK(brier(hone::ExtraTreesClassifier{.trees = 50}) == Approx(0.0276).margin(0.0052));
}

TEST_CASE("a full tree reproduces any distinct rows, whatever their scale and gaps") {
  for (std::uint64_t seed = 0; seed < 8; ++seed) {
    Eigen::MatrixXd x = datasets::noise(300, 3, seed);
    x.col(0) = x.col(0).array().round() * 1e300;
    for (int row = 0; row < 300; ++row) x(row, 1) = 1 + row * 0x1p-52;  // neighbouring doubles
    for (int row = 0; row < 300; row += 3) x(row, 2) = hone::not_a_number;
    const Eigen::VectorXd y = datasets::noise(300, 1, seed + 100).array() + 1e9;
    const hone::TreeRules rules{.max_features = 1,
                                .thresholds = seed % 2 == 0 ? hone::Thresholds::best : hone::Thresholds::random};
    hone::Rng rng(seed);
    const hone::Tree tree = hone::TreeBuilder(x, y, rules).grow(rng);
    std::set<std::size_t> leaves;
    for (int row = 0; row < 300; ++row) {
      REQUIRE(tree.mean_at(x.row(row)) == y[row]);
      leaves.insert(tree.leaf_of(x.row(row)));
    }
    CHECK((leaves.size() == 300 && *leaves.rbegin() == tree.leaves() - 1));
  }
}

TEST_CASE("missing values go to the side that suits them, or else to the larger") {
  const double gap = hone::not_a_number;
  const Eigen::MatrixXd x = vector_of({1, 2, 3, 4, gap, gap});
  for (const Eigen::VectorXd& y :
       {vector_of({5, 5, 7, 7, 5, 5}), vector_of({5, 5, 7, 7, 7, 7}), vector_of({5, 5, 5, 5, 7, 7})}) {
    CHECK(hone::DecisionTreeClassifier{.max_depth = 1}.fit(x, y).predict(x) == y);
  }
  const auto model = hone::DecisionTreeClassifier{}.fit(vector_of({1, 2, 3}), vector_of({4, 4, -1}));
  CHECK(model.predict(vector_of({gap, 2.5, 2.6})) == vector_of({4, 4, -1}));
  CHECK(model.classes() == std::vector{-1.0, 4.0});
}

TEST_CASE("a forest follows from its seed, and starts with the trees of a smaller one") {
  const hone::Dataset& data = datasets::diabetes();
  const auto grow = [&](int trees, std::uint64_t seed) {
    return hone::RandomForestRegressor{.trees = trees, .max_features = 3, .seed = seed}.fit(data.x, data.y);
  };
  CHECK(grow(3, 1).predict(data.x) == grow(3, 1).predict(data.x));
  CHECK(grow(3, 1).predict(data.x) != grow(3, 2).predict(data.x));
  CHECK(grow(3, 1).trees()[1].gains() == grow(2, 1).trees()[1].gains());
}

TEST_CASE("a row of weight 0 is no row to a forest") {
  const hone::Dataset& data = datasets::diabetes();
  Eigen::VectorXd weights = Eigen::VectorXd::Zero(442);
  weights.tail(100).setOnes();
  const hone::RandomForestRegressor forest{.trees = 3};
  CHECK(forest.fit(data.x, data.y, weights).predict(data.x) ==
        forest.fit(data.x.bottomRows(100), data.y.tail(100)).predict(data.x));
}

TEST_CASE("trees refuse bad settings and data by name") {
  const hone::Dataset& iris = datasets::iris();
  using Forest = hone::RandomForestClassifier;
  CHECK_THROWS_WITH(hone::fit(Forest{.trees = 0}, iris), mentions("trees is 0"));
  CHECK_THROWS_WITH(hone::fit(Forest{.max_depth = 0}, iris), mentions("max_depth is 0"));
  CHECK_THROWS_WITH(hone::fit(Forest{.min_samples_split = 1}, iris), mentions("min_samples_split is 1"));
  CHECK_THROWS_WITH(hone::fit(hone::RandomForestRegressor{.criterion = hone::Criterion::entropy}, iris),
                    mentions("needs classes"));
  CHECK_THROWS_WITH(Forest{}.fit(iris.x, iris.x.col(0)), mentions("5.1 is not a whole number"));
  CHECK_THROWS_WITH(Forest{}.fit(iris.x, iris.y.head(10)), mentions("y has 10 values, but x has 150 rows"));
  CHECK_THROWS_WITH(Forest{}.fit(iris.x, iris.y, -iris.y), mentions("the weight of row 50 is -1"));
  CHECK_THROWS_WITH(hone::fit(Forest{.trees = 1}, iris).predict(iris.x.leftCols(3)), mentions("x has 3 columns"));
}

TEST_CASE("columns of few values, which are not sorted, give the same trees") {
  hone::Dataset data{.x = datasets::noise(300, 4, 3), .weights = Eigen::VectorXd::Zero(300)};
  data.y = (data.x.rowwise().sum() + datasets::noise(300, 1, 4)).array().round();
  data.x.topRows(200) = (3 * data.x.topRows(200)).array().round();
  data.weights.head(200).setOnes();  // the rows without weight only give the columns many values
  const hone::Dataset few = data.subset(hone::detail::row_range(0, 200));
  const hone::RandomForestClassifier classifier{.trees = 3, .min_samples_leaf = 2};
  CHECK(hone::fit(classifier, data).importances() == hone::fit(classifier, few).importances());
  const hone::RandomForestRegressor regressor{.trees = 3};
  CHECK(hone::fit(regressor, data).predict(data.x) == hone::fit(regressor, few).predict(data.x));
}

TEST_CASE("rows that descend a tree in batches reach the leaves that they reach alone") {
  Eigen::MatrixXd x = datasets::noise(300, 4, 1);
  for (Eigen::Index i = 0; i < x.size(); i += 11) x(i) = hone::not_a_number;
  const double spread = GENERATE(0.0, 1.0);  // without any, the root is a leaf
  const hone::Tree tree = hone::DecisionTreeRegressor{}.fit(x, spread * datasets::noise(300, 1, 2)).trees().front();
  Eigen::Index agreeing = 0;
  tree.for_each_leaf(x, [&](Eigen::Index row, std::size_t leaf) { agreeing += leaf == tree.leaf_of(x.row(row)); });
  CHECK(agreeing == 300);
}
