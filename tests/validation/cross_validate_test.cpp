#include <algorithm>
#include <cmath>
#include <limits>
#include <vector>

#include <hone/models/knn.hpp>
#include <hone/models/ridge.hpp>
#include <hone/validation/cross_validate.hpp>

#include "probes.hpp"
#include "support/catch.hpp"
#include "support/datasets.hpp"

namespace {

// Keeps the ten columns that agree most with the labels, and classifies by their signed sum.
struct SelectThenClassify {
  static constexpr hone::TaskKind task = hone::TaskKind::classification;
  std::vector<hone::Dataset>* seen = nullptr;

  struct Model {
    Eigen::VectorXd signs;
    Eigen::MatrixXd decision_values(const Eigen::MatrixXd& x) const { return x.lazyProduct(signs); }
    Eigen::VectorXd predict(const Eigen::MatrixXd& x) const { return (decision_values(x).array() > 0).cast<double>(); }
  };

  Model fit(const hone::Dataset& data) const {
    if (seen != nullptr) seen->push_back(data);
    const Eigen::VectorXd centred = data.y.array() - data.y.mean();
    Eigen::VectorXd agreement = data.x.transpose().lazyProduct(centred);
    Eigen::VectorXd signs = Eigen::VectorXd::Zero(data.x.cols());
    for (int kept = 0; kept < std::min<Eigen::Index>(10, signs.size()); ++kept) {
      Eigen::Index best = 0;
      agreement.cwiseAbs().maxCoeff(&best);
      signs[best] = std::exchange(agreement[best], 0) > 0 ? 1 : -1;
    }
    return {signs};
  }
};

hone::Dataset classes_of_sizes(std::initializer_list<int> sizes) {
  std::string text = "x,y\n";
  for (int label = 0; const int size : sizes) {
    for (int row = 0; row < size; ++row) text += fmt::format("{},{}\n", label, static_cast<char>('a' + label));
    ++label;
  }
  return hone::parse_csv(text, {.target = "y"});
}

}  // namespace

TEST_CASE("fold, mean and training scores of several metrics are scikit-learn 1.9.1's") {
  const hone::Validation found =
      hone::cross_validate(hone::KnnRegressor{7}, datasets::diabetes(), hone::KFold{.folds = 4, .shuffle = false},
                           hone::Metrics{hone::MeanSquaredError{}, hone::R2{}}, {.train_scores = true});
  CHECK(found.score == Approx(4278.566756506042).epsilon(1e-10));
  CHECK(found.test[0].deviation == Approx(255.1931937245056).epsilon(1e-10));
  CHECK(found.test[1].metric == "r2");
  CHECK(found.test[1].folds[0] == Approx(0.04637782721213668).epsilon(1e-10));
  CHECK(found.train[0].folds[3] == Approx(3463.3927342021143).epsilon(1e-10));
  CHECK(found.train[1].mean == Approx(0.446145951968658).epsilon(1e-10));
  CHECK((found.fit_seconds.size() == 4 && found.score_seconds.at(3) > 0));
}

TEST_CASE("sorted labels do not hide a class from training, unless ordered folds are asked for") {
  const hone::Dataset data = classes_of_sizes({30, 30, 30});
  CHECK(hone::cross_validate(hone::KnnClassifier{1}, data).score == 1);
  CHECK(hone::cross_validate(hone::KnnClassifier{1}, data, hone::KFold{.folds = 3}).score == 1);
  CHECK(hone::cross_validate(hone::KnnClassifier{1}, data, hone::KFold{.folds = 3, .shuffle = false}).score == 0);
}

TEST_CASE("a class missing from training keeps its column of probabilities") {
  const hone::Validation found =
      hone::cross_validate(hone::KnnClassifier{1}, classes_of_sizes({1, 6, 5}), hone::StratifiedKFold{.folds = 3},
                           hone::Metrics{hone::LogLoss{}, hone::F1{}, hone::RocAuc{}});
  CHECK(found.score == Approx(-std::log(std::numeric_limits<double>::epsilon()) / 12));  // one row in twelve is lost
  CHECK(found.test[1].folds == std::vector{(0 + 0.8 + 1) / 3, 1.0, 1.0});
  CHECK(found.test[2].folds[1] == 1);
  REQUIRE(found.warnings.size() == 1);
  CHECK_THAT(found.warnings[0], mentions("class 'a'"));
}

TEST_CASE("selection inside the folds finds nothing in noise") {
  double total = 0;
  for (std::uint64_t seed = 0; seed < 4; ++seed) {
    const hone::Dataset data{.x = datasets::noise(60, 5000, seed),
                             .y = (datasets::noise(60, 1, ~seed).array() > 0).cast<double>()};
    total += hone::cross_validate(SelectThenClassify{}, data).score;
    CHECK(hone::score(SelectThenClassify{}.fit(data), data, hone::Accuracy{}) > 0.8);  // what a leak would report
  }
  CHECK(total / 4 == Approx(0.5).margin(0.1));
}

TEST_CASE("a fit sees only its training rows, a metric only its test rows, and groups are respected by default") {
  hone::Dataset data{.x = Eigen::VectorXd::LinSpaced(20, 0, 19), .y = Eigen::VectorXd::Zero(20)};
  data.weights = data.x.array() + 1;
  for (int row = 0; row < 20; ++row) data.groups.push_back(row % 5);
  std::vector<hone::Dataset> seen;
  const auto inspect = [&](const hone::Predictions& p) {
    CHECK((p.rows.size() == 4 && seen.back().rows() == 16));
    for (Eigen::Index i = 0; const Eigen::Index row : p.rows) {
      CHECK(p.weights[i++] == data.weights[row]);
      CHECK(std::ranges::count(seen.back().groups, row % 5) == 0);
    }
    return 0.0;
  };
  hone::cross_validate(SelectThenClassify{&seen}, data, hone::CustomMetric{"spy", hone::Direction::minimize, inspect});
  CHECK(seen.size() == 5);
}

TEST_CASE("a metric that one row cannot define is scored on the pooled predictions") {
  const hone::Validation found =
      hone::cross_validate(probes::Mean{}, probes::one_to_ten(), hone::LeaveOneOut{},
                           hone::Metrics{hone::R2{}, hone::RootMeanSquaredError{}, hone::MeanAbsoluteError{}});
  CHECK((found.score == Approx(-19.0 / 81) && found.test[0].pooled()));
  CHECK(found.test[1].mean == Approx(std::sqrt(8.25) * 10 / 9));
  CHECK(found.test[2].folds.size() == 10);

  const hone::Dataset binary{.x = datasets::vector_of({1, 2, 3, 4, 6, 5, 7, 8, 9, 10}),
                             .y = datasets::vector_of({0, 0, 0, 0, 0, 1, 1, 1, 1, 1})};
  CHECK(hone::cross_validate(SelectThenClassify{}, binary, hone::LeaveOneOut{}, hone::RocAuc{}).score ==
        Approx(24.0 / 25));
}

TEST_CASE("a metric can read the fitted model, on the user's own folds") {
  const hone::CustomMetric level{
      "level", hone::Direction::maximize,
      [](const probes::Mean::Model& model, const hone::Dataset& test) { return model.level + test.y[0]; }};
  const hone::Folds own{{.train = {0, 2}, .test = {9}}, {.train = {4}, .test = {0, 1}}};
  CHECK(hone::cross_validate(probes::Mean{}, probes::one_to_ten(), own, level).test[0].folds == std::vector{12.0, 6.0});
}

TEST_CASE("what would fail for every candidate is refused before any fit") {
  int fits = 0;
  const probes::Mean counted{.fits = &fits};
  hone::Dataset data = probes::one_to_ten();
  CHECK_THROWS_WITH(
      hone::cross_validate(counted, data, hone::LeaveOneOut{}, hone::R2{}, {.pooling = hone::Pooling::per_fold}),
      mentions("cannot define r2"));
  const hone::CustomMetric own_log_loss{"own", hone::Direction::minimize, hone::LogLoss{}, hone::Needs::probabilities};
  CHECK_THROWS_WITH(hone::cross_validate(counted, data, own_log_loss), mentions("needs probabilities"));
  CHECK_THROWS_WITH(hone::cross_validate(counted, data, hone::Folds{{{0, 1}, {2}}, {{0, 1}, {1}}}),
                    mentions("fold 1 has row 1 among both"));
  CHECK_THROWS_WITH(hone::cross_validate(counted, data, hone::Folds{hone::Split{{0}, {10}}}),
                    mentions("row 10 does not exist"));
  data.weights = data.y;
  CHECK_THROWS_WITH(hone::cross_validate(counted, data), mentions("the data has weights"));
  data.y[3] = hone::not_a_number;
  CHECK_THROWS_WITH(hone::cross_validate(counted, data), mentions("y is nan in row 3"));
  CHECK(fits == 0);
}

TEST_CASE("a fold that fails is never dropped from the mean") {
  const hone::KFold halves{.folds = 2, .shuffle = false};
  const hone::Dataset data = probes::one_to_ten();
  CHECK_THROWS_WITH(hone::cross_validate(probes::Mean{-1}, data, halves), "singular matrix");
  CHECK_THROWS_WITH(hone::cross_validate(probes::Mean{hone::not_a_number}, data), mentions("predict gave nan"));
  const auto found =
      hone::cross_validate(probes::Mean{-1}, data, halves, hone::MeanAbsoluteError{}, {.failure_score = 99});
  CHECK(found.test[0].folds == std::vector{11.0, 99.0});
  CHECK(found.warnings == std::vector<std::string>{"fold 1 failed: singular matrix"});
}

TEST_CASE("rows without weight neither define a metric nor add a class to an average") {
  const hone::Predictions p{.truth = datasets::vector_of({0, 1, 2}),
                            .predicted = datasets::vector_of({0, 1, 0}),
                            .classes = {0, 1, 2},
                            .weights = datasets::vector_of({1, 1, 0})};
  CHECK(hone::F1{}(p) == 1);

  hone::Dataset data = probes::one_to_ten();
  data.weights = Eigen::VectorXd::Ones(10);
  data.weights[0] = 0;  // which leaves the first fold one row
  CHECK(hone::cross_validate(hone::Ridge{}, data, hone::KFold{.shuffle = false}, hone::R2{}).test[0].pooled());
}
