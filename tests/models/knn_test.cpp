#include <algorithm>
#include <memory>
#include <utility>
#include <vector>

#include <hone/models/knn.hpp>
#include <hone/models/neighbor_index.hpp>

#include "support/catch.hpp"
#include "support/datasets.hpp"

TEST_CASE("neighbours predict as scikit-learn 1.9.1's do") {
  const auto check = [](hone::Weighting weighting, double targets, double shares) {
    const hone::Dataset& few = datasets::diabetes();
    const auto regressor = hone::KnnRegressor{7, weighting}.fit(few.x.topRows(300), few.y.head(300));
    CHECK(regressor.predict(few.x.bottomRows(142)).sum() == Approx(targets).epsilon(1e-10));
    const hone::Dataset& many = datasets::breast_cancer();
    const auto classifier = hone::KnnClassifier{7, weighting}.fit(many.x.topRows(300), many.y.head(300));
    CHECK(classifier.probabilities(many.x.bottomRows(269)).col(1).sum() == Approx(shares).epsilon(1e-10));
  };
  check(hone::Weighting::uniform, 22316.142857142855, 80.85714285714286);
  check(hone::Weighting::distance, 22280.955102625852, 80.24193065167421);
}

// Whole coordinates make many ties and exact sums. The offset and the outlier defeat single precision.
TEST_CASE("the neighbours found are exactly the nearest, and the earlier among equals") {
  const Eigen::Index columns = GENERATE(1, 3, 10, 11, 40);
  const int count = GENERATE(1, 9, 700);
  Eigen::MatrixXd x = datasets::noise(700, columns, 1).array().round() + 1e9;
  if (count == 9) x(5, 0) = 1e15;
  const Eigen::MatrixXd queries = datasets::noise(count == 1 ? 270 : 20, columns, 2).array().round() + 1e9;
  Eigen::Index visited = 0;
  const auto check = [&](Eigen::Index query, std::span<const hone::detail::Neighbor> found) {
    std::vector<std::pair<double, Eigen::Index>> all;
    all.reserve(700);
    for (Eigen::Index row = 0; row < 700; ++row) all.emplace_back(0, row);
    for (Eigen::Index column = 0; column < columns; ++column) {
      const double* const values = &x(0, column);
      const double coordinate = queries(query, column);
      for (auto& [distance, row] : all) distance += (values[row] - coordinate) * (values[row] - coordinate);
    }
    std::partial_sort(all.begin(), all.begin() + count, all.end());
    all.resize(hone::detail::to_size(count));
    REQUIRE(
        std::ranges::equal(found, all, [](const auto& ours, const auto& right) { return ours.row == right.second; }));
    ++visited;
  };
  hone::detail::NeighborIndex(x).for_each_query(queries, hone::detail::to_size(count), check);
  CHECK(visited == queries.rows());
}

TEST_CASE("among many copies of a few rows, the earliest are the nearest") {
  const Eigen::Index odd_rows = GENERATE(0, 3, 150, 297);  // the ties lie below, across and above the median
  Eigen::MatrixXd x = Eigen::MatrixXd::Ones(300, 2);
  x.bottomRows(odd_rows).col(1).setConstant(GENERATE(-4, 4));
  const Eigen::VectorXd y = Eigen::VectorXd::LinSpaced(300, 0, 299);
  const auto model = hone::KnnRegressor{3}.fit(x, y);
  CHECK(model.predict(x.topRows(1))[0] == Approx(1));
  CHECK(model.predict(x.bottomRows(1))[0] == Approx(odd_rows == 0 ? 1 : 301 - odd_rows));
}

TEST_CASE("by distance, a coinciding row decides; a tied vote goes to the lower label") {
  const Eigen::MatrixXd x = datasets::vector_of({0, 1, 3});
  const Eigen::VectorXd y = datasets::vector_of({9, 4, 4});
  CHECK(hone::KnnRegressor{3, hone::Weighting::distance}.fit(x, y).predict(x) == y);
  CHECK(hone::KnnClassifier{2}.fit(x, y).predict(datasets::vector_of({0}))[0] == 4);
}

TEST_CASE("a regressor and a classifier that share work keep their own targets") {
  const hone::Dataset& data = datasets::iris();
  hone::SharedWork shared(std::make_shared<hone::detail::ByteBudget>(1 << 20));
  const auto regressor = hone::KnnRegressor{}.fit(data, shared);
  const auto classifier = hone::KnnClassifier{}.fit(data, shared);
  CHECK(regressor.predict(data.x) == hone::KnnRegressor{}.fit(data.x, data.y).predict(data.x));
  CHECK(classifier.probabilities(data.x) == hone::KnnClassifier{}.fit(data.x, data.y).probabilities(data.x));
}

TEST_CASE("neighbours refuse what they cannot use") {
  hone::Dataset data = datasets::iris();
  CHECK_THROWS_WITH(hone::fit(hone::KnnClassifier{151}, data), mentions("neighbors is 151, but there are only 150"));
  CHECK_THROWS_WITH(hone::fit(hone::KnnClassifier{0}, data), mentions("neighbors is 0"));
  data.x(7, 2) = 1e300;
  CHECK_THROWS_WITH(hone::fit(hone::KnnClassifier{}, data), mentions("x is 1e+300 in row 7, column 2"));
  data.x(7, 2) = hone::not_a_number;
  CHECK_THROWS_WITH(hone::fit(hone::KnnClassifier{}, data), mentions("missing value in row 7, column 2"));
  data.weights = data.y;
  CHECK_THROWS_WITH(hone::fit(hone::KnnClassifier{}, data), mentions("the data has weights"));
}
