#include <cstddef>
#include <string>
#include <vector>

#include <hone/models/knn.hpp>
#include <hone/validation/cross_validate.hpp>

#include "probes.hpp"
#include "support/catch.hpp"
#include "support/datasets.hpp"

TEST_CASE("out-of-fold outputs are those of a plain loop over the folds, in the order of the data") {
  const hone::Dataset& iris = datasets::iris();
  const hone::KnnClassifier knn{7};
  const hone::Folds folds =
      GENERATE(true, false) ? hone::StratifiedKFold{}.split(iris) : hone::LeaveOneOut::split(iris);
  const hone::OutOfFold found = hone::cross_val_predict(knn, iris, hone::Needs::probabilities, folds);
  REQUIRE((found.rows == hone::detail::row_range(0, 150) && found.truth == iris.y));
  for (std::size_t fold = 0; fold < folds.size(); ++fold) {
    const auto [train, test] = folds[fold];
    const auto model = hone::fit(knn, iris.subset(train));
    const Eigen::MatrixXd x = iris.subset(test).x;
    CHECK(hone::detail::take_rows(found.predicted, test) == model.predict(x));
    CHECK(hone::detail::take_rows(found.probabilities, test) == model.probabilities(x));
  }
  CHECK(hone::LogLoss{}(found) ==
        Approx(hone::cross_validate(knn, iris, folds, hone::LogLoss{}, {.pooling = hone::Pooling::pooled}).score));
}

TEST_CASE("out-of-fold outputs own their class names, and have a column for a class that a fold did not see") {
  const std::string text = "x,y\n0,a\n5,b\n5,b\n5,b\n5,b\n5,b\n9,c\n9,c\n9,c\n9,c\n9,c\n";
  const hone::OutOfFold found = hone::cross_val_predict(hone::KnnClassifier{1}, hone::parse_csv(text, {.target = "y"}),
                                                        hone::Needs::decision_values);
  CHECK((found.decision_values.cols() == 3 && found.decision_values(0, 0) == 0 && found.decision_values(0, 1) == 1));
  CHECK(hone::Precision{.positive = "b"}(found) == Approx(5.0 / 6));
  CHECK_THAT(found.warnings.at(0), mentions("class 'a'"));
}

TEST_CASE("rows that no fold tests get no prediction, and none may be tested twice") {
  hone::Dataset data = probes::one_to_ten();
  const hone::OutOfFold found =
      hone::cross_val_predict(probes::Mean{}, data, hone::Folds{{{0, 2}, {9, 7}}, {{4}, {1}}});
  CHECK((found.rows == hone::Rows{1, 7, 9} && found.predicted == datasets::vector_of({5, 2, 2})));
  CHECK((found.truth == datasets::vector_of({2, 8, 10}) && found.probabilities.size() == 0));

  CHECK_THROWS_WITH(hone::cross_val_predict(probes::Mean{}, data, hone::Repeated{hone::KFold{}, 2}),
                    mentions("fold 5 tests row") && mentions("a second time"));
  CHECK_THROWS_WITH(hone::cross_val_predict(probes::Mean{}, data, hone::Needs::probabilities),
                    mentions("cross_val_predict needs probabilities"));
  CHECK_THROWS_WITH(hone::cross_val_predict(probes::Mean{-1}, data), "singular matrix");
}
