#include <algorithm>
#include <cmath>
#include <cstdlib>
#include <dlfcn.h>
#include <filesystem>
#include <iterator>
#include <locale>
#include <map>
#include <string>
#include <utility>
#include <vector>

#include <hone/data/csv.hpp>
#include <hone/executors/processes.hpp>
#include <hone/models/xgboost.hpp>
#include <hone/searchers/grid.hpp>
#include <hone/space/numbers.hpp>
#include <hone/study/study.hpp>
#include <hone/validation/regression_metrics.hpp>
#include <hone/validation/scoring.hpp>

#include "support/catch.hpp"
#include "support/datasets.hpp"
#include "support/system.hpp"

namespace {

using XgboostSettings = std::map<std::string, std::string>;

hone::Dataset noisy_classes(Eigen::Index rows) {
  const Eigen::MatrixXd x = datasets::noise(rows, 3, 1);
  return {.x = x, .y = ((x.col(0) + datasets::noise(rows, 1, 2)).array() > 0).cast<double>()};
}

struct GermanMarks : std::numpunct<char> {
  char do_decimal_point() const override { return ','; }
  char do_thousands_sep() const override { return '.'; }
  std::string do_grouping() const override { return "\3"; }
};

class GlobalLocale {
 public:
  explicit GlobalLocale(const std::locale& locale) : before_(std::locale::global(locale)) {}
  GlobalLocale(const GlobalLocale&) = delete;
  GlobalLocale& operator=(const GlobalLocale&) = delete;
  ~GlobalLocale() { std::locale::global(before_); }

 private:
  std::locale before_;
};

// Models whose metric has a number in its name, or a value in the thousands.
Eigen::MatrixXd early_stopped_predictions() {
  hone::Dataset data = datasets::diabetes();
  data.y *= 18;
  Eigen::MatrixXd all(data.rows(), 4);
  hone::XgboostRegressor regressor{.early_stopping_rounds = 3};
  all.col(0) = hone::fit(regressor, data).predict(data.x);
  all.col(1) = hone::fit(regressor, data).first(2).predict(data.x);
  regressor.parameters = {{"objective", "reg:tweedie"}, {"tweedie_variance_power", "1.3"}};
  all.col(2) = hone::fit(regressor, data).predict(data.x);
  data.y = (data.y.array() > 2500).cast<double>();
  const hone::XgboostClassifier classifier{.early_stopping_rounds = 3, .parameters = {{"eval_metric", "error@0.7"}}};
  all.col(3) = hone::fit(classifier, data).probabilities(data.x).col(1);
  return all;
}

}  // namespace

// The numbers are from Python's xgboost 3.4.2, with tree_method="hist".
TEST_CASE("a Cox model gives XGBoost's hazard ratios, also when censoring makes the mean label negative") {
  hone::Dataset data = datasets::diabetes();
  const hone::XgboostRegressor cox{.rounds = 5, .max_bin = 512, .parameters = {{"objective", "survival:cox"}}};
  Eigen::VectorXd hazards = hone::fit(cox, data).predict(data.x);
  CHECK(hazards[1] / hazards[0] == Approx(6.6002693 / 0.7529007).epsilon(1e-4));
  for (Eigen::Index row = 0; row < data.rows(); row += 2) data.y[row] *= -1;
  REQUIRE(data.y.mean() < 0);
  hazards = hone::fit(cox, data).predict(data.x);
  CHECK(hazards[1] / hazards[0] == Approx(3.1268795 / 0.44419873).epsilon(1e-4));
}

TEST_CASE("labels at the edge of an objective's range give predictions near that edge") {
  const Eigen::MatrixXd x = datasets::noise(20, 1, 1);
  for (const char* objective : {"count:poisson", "reg:tweedie", "reg:logistic"}) {
    const hone::XgboostRegressor regressor{.rounds = 3, .parameters = {{"objective", objective}}};
    CHECK(regressor.fit(x, Eigen::VectorXd::Zero(20)).predict(x).isZero(1e-5));
  }
}

TEST_CASE("objectives that give no probabilities, or need query groups, are refused") {
  const auto refusal = [](const hone::Dataset& data, const XgboostSettings& settings) {
    return hone::fit(hone::XgboostClassifier{.rounds = 1, .parameters = settings}, data);
  };
  for (const char* objective : {"binary:logitraw", "reg:squarederror", "multi:softprob"})
    CHECK_THROWS_WITH(refusal(noisy_classes(50), {{"objective", objective}}), mentions("use binary:logistic"));
  CHECK_THROWS_WITH(refusal(datasets::iris(), {{"objective", "multi:softmax"}}), mentions("use multi:softprob"));
  CHECK_THROWS_WITH(refusal(datasets::iris(), {{"num_class", "4"}}), mentions("num_class 4"));
  CHECK_NOTHROW(refusal(datasets::iris(), {{"objective", "multi:softprob"}, {"num_class", "3"}}));
  for (const char* objective : {"rank:pairwise", "rank:ndcg", "rank:map"}) {
    const XgboostSettings settings{{"objective", objective}};
    CHECK_THROWS_WITH(refusal(noisy_classes(50), settings), mentions("query groups"));
    CHECK_THROWS_WITH(hone::fit(hone::XgboostRegressor{.parameters = settings}, noisy_classes(50)),
                      mentions("query groups"));
  }
}

TEST_CASE("a name that has a field, is misspelt or is unused is an error, and XGBoost's other names are not") {
  const auto fit_with = [](const XgboostSettings& settings) {
    return hone::fit(hone::XgboostRegressor{.rounds = 1, .parameters = settings}, noisy_classes(50));
  };
  const XgboostSettings fields{{"learning_rate", "eta"},   {"reg_lambda", "lambda"},
                               {"reg_alpha", "alpha"},     {"min_split_loss", "gamma"},
                               {"random_state", "seed"},   {"n_jobs", "threads"},
                               {"nthread", "threads"},     {"n_estimators", "rounds"},
                               {"max_depth", "max_depth"}, {"eta", "eta"}};
  for (const auto& [name, field] : fields)
    CHECK_THROWS_WITH(fit_with({{name, "1"}}), mentions("'" + name + "'") && mentions("the field " + field));
  for (const std::string name : {"max_leafs", "Max_leaves", "leaves", "name", "learner", "tweedie_variance_power"})
    CHECK_THROWS_WITH(fit_with({{name, "1"}}), mentions("'" + name + "', which is misspelt"));

  CHECK_NOTHROW(fit_with({{"max_leaves", "4"},
                          {"grow_policy", "lossguide"},
                          {"monotone_constraints", "(1,0,0)"},
                          {"interaction_constraints", "[[0,1]]"},
                          {"max_delta_step", "1"},
                          {"num_parallel_tree", "2"},
                          {"scale_pos_weight", "2"},
                          {"base_score", "0.2"},
                          {"eval_metric", "mae"},
                          {"verbosity", "1"}}));
  CHECK_NOTHROW(fit_with({{"tree_method", "exact"}, {"objective", "reg:pseudohubererror"}, {"huber_slope", "2"}}));
  CHECK_NOTHROW(fit_with({{"booster", "dart"}, {"rate_drop", "0.1"}, {"skip_drop", "0.5"}}));
  CHECK_NOTHROW(fit_with(
      {{"booster", "gblinear"}, {"updater", "coord_descent"}, {"feature_selector", "greedy"}, {"top_k", "1"}}));
}

TEST_CASE("early stopping on the approximate median significance keeps the round where that is highest") {
  const hone::Dataset data = noisy_classes(2000);
  const hone::XgboostClassifier stopping{.rounds = 12,
                                         .max_depth = 4,
                                         .early_stopping_rounds = 12,
                                         .validation_fraction = 0.5,
                                         .parameters = {{"eval_metric", "ams@0.5"}}};
  const hone::TrainAndTest parts = hone::train_test_split(data, {.test_fraction = 0.5, .stratify = true});
  const auto whole = hone::fit(hone::XgboostClassifier{.rounds = 12, .max_depth = 4}, parts.train);
  const auto significance = [&](int rounds) {  // of the likelier half, as in the Higgs challenge
    const Eigen::VectorXd scores = whole.first(rounds).probabilities(parts.test.x).col(1);
    hone::Rows order = hone::detail::row_range(0, 1000);
    std::ranges::sort(
        order, [&](Eigen::Index a, Eigen::Index b) { return std::pair(-scores[a], a) < std::pair(-scores[b], b); });
    double signal = 0;
    for (std::size_t place = 0; place < 500; ++place) signal += parts.test.y[order[place]];
    const double background = 500 - signal + 10;
    return std::sqrt(2 * ((signal + background) * std::log(1 + signal / background) - signal));
  };
  std::vector<double> curve;
  for (int rounds = 1; rounds <= 12; ++rounds) curve.push_back(significance(rounds));
  const auto [lowest, highest] = std::ranges::minmax(curve);
  CHECK(significance(hone::fit(stopping, data).rounds()) >
        lowest + 0.7 * (highest - lowest));  // XGBoost breaks ties its own way
}

TEST_CASE("a decimal comma in the C++ locale changes no model, and no unreadable one is saved") {
  const Eigen::MatrixXd plain = early_stopped_predictions();
  const ScratchFolder folder;
  const hone::Dataset& data = datasets::diabetes();
  const auto save = [&](const hone::XgboostRegressor& regressor, const std::string& name) {
    hone::fit(regressor, data).save(folder / name);
    return contents_of(folder / name);
  };
  const std::string saved = save({.early_stopping_rounds = 3}, "plain.json");
  const GlobalLocale german(std::locale(std::locale::classic(), new GermanMarks));
  CHECK(early_stopped_predictions() == plain);
  CHECK(save({.early_stopping_rounds = 3}, "german.json") == saved);
  CHECK_THROWS_WITH(save({.rounds = 2, .parameters = {{"objective", "count:poisson"}}}, "comma.json"),
                    mentions("global locale"));
  CHECK_THROWS_WITH(save({.rounds = 1000, .max_depth = 1}, "grouped.json"), mentions("global locale"));
}

TEST_CASE("a decimal comma in the C locale changes no model either") {
  const Eigen::MatrixXd plain = early_stopped_predictions();
  const ScratchFolder folder;
  REQUIRE(std::system(fmt::format("localedef -i de_DE -f UTF-8 '{}'", (folder / "de_DE.UTF-8").string()).c_str()) == 0);
  Child german([&] {
    ::setenv("LOCPATH", (folder / ".").c_str(), 1);
    std::locale::global(std::locale("de_DE.UTF-8"));
    return early_stopped_predictions() == plain && std::to_string(0.5) == "0,500000" ? 0 : 1;
  });
  CHECK(german.wait() == 0);
}

// The numbers are from Python's xgboost 3.4.2, with eta=0.3, lambda=1 and the mean label as base_score.
TEST_CASE("a linear booster predicts as XGBoost does") {
  const hone::Dataset& data = datasets::diabetes();
  const auto model = hone::fit(hone::XgboostRegressor{.rounds = 5, .parameters = {{"booster", "gblinear"}}}, data);
  CHECK(datasets::largest_difference(model.predict(data.x.topRows(3)),
                                     datasets::vector_of({160.87115, 144.83957, 159.941})) < 1e-3);

  const hone::Dataset& iris = datasets::iris();
  const auto classifier =
      hone::fit(hone::XgboostClassifier{.lambda = 0, .parameters = {{"booster", "gblinear"}}}, iris);
  CHECK((classifier.predict(iris.x).array() == iris.y.array()).count() > 135);
}

TEST_CASE("a booster that revises earlier rounds is stopped early at the model as it then stood") {
  const XgboostSettings settings =
      GENERATE(XgboostSettings{{"booster", "gblinear"}}, XgboostSettings{{"booster", "dart"}, {"rate_drop", "0.3"}});
  const Eigen::MatrixXd x = datasets::noise(60, 30, 3);
  const hone::Dataset data{.x = x, .y = x.col(0) + datasets::noise(60, 1, 4)};
  hone::XgboostRegressor regressor{
      .lambda = 0, .early_stopping_rounds = 5, .validation_fraction = 0.3, .parameters = settings};
  const auto stopped = hone::fit(regressor, data);
  REQUIRE(stopped.rounds() < 90);
  regressor.rounds = stopped.rounds();
  regressor.early_stopping_rounds.reset();
  CHECK(stopped.predict(x) ==
        hone::fit(regressor, hone::train_test_split(data, {.test_fraction = 0.3}).train).predict(x));
  regressor.rounds = 2;
  CHECK_THROWS_WITH(hone::fit(regressor, data).first(1), mentions("revises earlier rounds"));
}

TEST_CASE("a fit on one thread starts no other, so workers that are forked afterwards do not hang") {
  const hone::Dataset data = noisy_classes(8000);
  const auto fit_by_auc = [&](int rounds) {
    const hone::XgboostClassifier classifier{.rounds = rounds,
                                             .early_stopping_rounds = 2,
                                             .validation_fraction = 0.5,
                                             .parameters = {{"eval_metric", "auc"}}};
    return hone::fit(classifier, data).probabilities(data.x)(0, 0);
  };
  Child program([&] {
    ::alarm(100);
    if (void* const set_threads = ::dlsym(RTLD_DEFAULT, "omp_set_num_threads"))
      reinterpret_cast<void (*)(int)>(set_threads)(4);
    fit_by_auc(2);
    if (std::distance(std::filesystem::directory_iterator("/proc/self/task"), {}) != 1) return 1;
    const auto trials = hone::Study(hone::Int{1, 2}, hone::Grid{}, {.executor = hone::Processes{1}}).run(fit_by_auc);
    return trials.count(hone::TrialState::complete) == 2 ? 0 : 2;
  });
  CHECK(program.wait() == 0);
}

TEST_CASE("XGBoost's trees recode another file by name, and its linear booster refuses categories") {
  const auto train =
      hone::parse_csv("colour,y\nblue,1.5\ngreen,9.5\nred,3.5\nblue,1.5\ngreen,9.5\nred,3.5\n", {.target = "y"});
  const auto other = hone::parse_csv("colour,y\ngreen,9.5\nred,3.5\n", {.target = "y"});
  CHECK(hone::score(hone::fit(hone::XgboostRegressor{}, train), other, hone::R2{}) > 0.99);
  CHECK_THROWS_WITH(hone::fit(hone::XgboostRegressor{.parameters = {{"booster", "gblinear"}}}, train),
                    mentions("column 'colour' holds 3 categories"));
}
