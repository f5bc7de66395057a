// The reference values are scikit-learn 1.9.1's.
#include <string>
#include <vector>

#include <hone/validation/classification_metrics.hpp>
#include <hone/validation/regression_metrics.hpp>

#include "support/catch.hpp"
#include "support/datasets.hpp"

namespace {

using datasets::vector_of;

auto exactly(double value) { return Approx(value).epsilon(1e-12); }

hone::Predictions three_classes() {
  hone::Predictions p{.truth = vector_of({0, 1, 2, 2, 1, 0, 2, 2}), .classes = {0, 1, 2}};
  p.probabilities = Eigen::MatrixXd{{.7, .2, .1}, {.3, .4, .3}, {.2, .5, .3}, {.1, .1, .8},
                                    {.5, .4, .1}, {.3, .3, .4}, {.2, .2, .6}, {.3, .4, .3}};
  p.decision_values = p.probabilities;
  p.predicted = hone::detail::likeliest_classes(p.probabilities, p.classes);
  p.weights = vector_of({1, 2, 0.5, 1, 3, 1, 1, 2});
  return p;
}

}  // namespace

TEST_CASE("metrics for regression, with and without weights") {
  hone::Predictions p{.truth = vector_of({3, -0.5, 2, 7, 4}), .predicted = vector_of({2.5, 0, 2, 8, 1})};
  CHECK((hone::MeanSquaredError{}(p) == exactly(2.1) && hone::MeanAbsoluteError{}(p) == exactly(1)));
  CHECK(hone::R2{}(p) == exactly(0.652317880794702));
  p.weights = vector_of({1, 2, 0.5, 1, 3});
  CHECK(hone::RootMeanSquaredError{}(p) == exactly(1.9578900207451218));
  CHECK(hone::MeanAbsoluteError{}(p) == exactly(1.5333333333333334));
  CHECK(hone::R2{}(p) == exactly(0.346095526914329));

  const Eigen::VectorXd flat = vector_of({0.1, 0.1, 0.1});
  CHECK((hone::R2{}({flat, flat}) == 1 && hone::R2{}({flat, 2 * flat}) == 0));
  CHECK_THROWS_WITH(hone::R2{}({p.truth, flat}), mentions("3 predictions for 5 true values"));
}

TEST_CASE("metrics for several classes, with and without weights") {
  hone::Predictions p = three_classes();
  CHECK(hone::Accuracy{}(p) == exactly(0.43478260869565216));
  CHECK(hone::BalancedAccuracy{}(p) == exactly(0.4481481481481482));
  CHECK(hone::Precision{}(p) == exactly(0.4537037037037037));
  CHECK(hone::Recall{}(p) == exactly(0.4481481481481482));
  CHECK(hone::F1{}(p) == exactly(0.42923976608187137));
  CHECK(hone::F1{.average = hone::Average::weighted}(p) == exactly(0.44973302822273065));
  CHECK(hone::F1{.average = hone::Average::micro}(p) == exactly(0.43478260869565216));
  CHECK(hone::F1{.positive = 2}(p) == exactly(0.5333333333333333));
  CHECK(hone::LogLoss{}(p) == exactly(0.8596523994374334));
  CHECK(hone::RocAuc{}(p) == exactly(0.7824475719212561));
  p.weights.resize(0);
  CHECK(hone::F1{}(p) == exactly(0.4904761904761905));
  CHECK(hone::LogLoss{}(p) == exactly(0.8168929994681313));
  CHECK(hone::RocAuc{}(p) == exactly(0.7986111111111112));
  CHECK_THROWS_WITH(hone::F1{.average = hone::Average::binary}(p), mentions("name the `positive` one"));
  CHECK_THROWS_WITH(hone::F1{.positive = 3}(p), mentions("3 is not one of the classes"));
}

TEST_CASE("with two classes, the higher label is the positive one") {
  hone::Predictions p = three_classes();
  p.truth = p.truth.cwiseMax(1);
  p.predicted = p.predicted.cwiseMax(1);
  p.classes = {1, 2};
  p.decision_values = p.probabilities.rightCols(2);
  CHECK(hone::Precision{}(p) == exactly(2.0 / 3));
  CHECK(hone::Recall{}(p) == exactly(4.0 / 9));
  CHECK(hone::RocAuc{}(p) == exactly(0.8412698412698412));
}

TEST_CASE("average precision, of all classes or of a named one") {
  hone::Predictions p = three_classes();
  CHECK(hone::AveragePrecision{}(p) == exactly(0.6851851851851851));
  CHECK(hone::AveragePrecision{.positive = 0}(p) == exactly(0.6111111111111112));
  const std::vector<std::string> names{"fraud", "genuine", "refund"};
  p.class_names = names;
  CHECK(hone::AveragePrecision{.positive = "refund"}(p) == exactly(0.7777777777777778));
  CHECK_THROWS_WITH(hone::AveragePrecision{.positive = 3}(p), mentions("3 is not one of the classes"));
  p.weights.resize(0);
  CHECK(hone::AveragePrecision{}(p) == exactly(0.6777777777777777));

  p.truth = p.truth.cwiseMin(1);
  p.classes = {0, 1};
  p.decision_values = p.probabilities.leftCols(2);
  CHECK_THROWS_WITH(hone::AveragePrecision{}(p), mentions("'fraud' and 'genuine' is the positive one"));
}

TEST_CASE("nothing over nothing is 0, and a class that never occurs is left out") {
  CHECK(hone::Precision{}({.truth = vector_of({0, 1}), .predicted = vector_of({0, 0})}) == 0);
  CHECK(hone::F1{}({.truth = vector_of({0, 1}), .predicted = vector_of({0, 1}), .classes = {0, 1, 2}}) == 1);
  CHECK_THROWS_WITH(hone::Accuracy{}({vector_of({1}), vector_of({0.9})}), mentions("0.9 is not a class label"));
}
