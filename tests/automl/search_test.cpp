#include <algorithm>
#include <chrono>
#include <functional>
#include <memory>
#include <numeric>
#include <set>
#include <stdexcept>
#include <string>
#include <thread>
#include <utility>
#include <vector>

#include <hone/automl.hpp>
#include <hone/automl/fold_evaluator.hpp>
#include <hone/automl/library.hpp>
#include <hone/searchers/genetic.hpp>
#include <hone/searchers/random.hpp>
#include <hone/validation.hpp>

#include "support/catch.hpp"
#include "support/datasets.hpp"

namespace {

// The class follows the colour. One class has a single row.
hone::Dataset messy_table() {
  std::string text = "code,row,same,size,colour,kind\n";
  for (int row = 0; row < 60; ++row) {
    const char* const kind = row % 2 == 0 ? "warm" : "cold";
    text += fmt::format("c{},{},1,{},{},{}\n", row, row, row % 7 == 0 ? "" : std::to_string(row * 37 % 11),
                        row % 2 == 0 ? "red" : "blue", row == 5 ? "odd" : kind);
  }
  return hone::parse_csv(text, {.target = "kind"});
}

// Calls `watch` with the data of each fit.
struct Watched {
  static constexpr hone::TaskKind task = hone::TaskKind::regression;
  std::function<void(const hone::Dataset&)> watch;

  hone::Ridge::Model fit(const hone::Dataset& data) const {
    watch(data);
    return hone::fit(hone::Ridge{.alpha = 1e9}, data);
  }
};

hone::FamilyMaker watching(const std::function<void(const hone::Dataset&)>& watch) {
  return [watch](const hone::LearningTask& /*task*/) {
    return hone::ModelFamily("watched", hone::Space{Watched{watch}}, hone::Inputs::raw);
  };
}

hone::Dataset noisy_line(Eigen::Index rows) {
  const Eigen::MatrixXd x = datasets::noise(rows, 2, 1);
  return {.x = x, .y = 3 * x.col(0) + datasets::noise(rows, 1, 2)};
}

constexpr hone::Seconds ample_time{3600};

}  // namespace

TEST_CASE("AutoML takes missing cells, text, identifiers, constants, a rare class and unseen categories") {
  const hone::Dataset data = messy_table();
  const auto result = hone::automl(data, {.max_time = ample_time, .max_trials = 25, .searcher = hone::Random{}});
  CHECK(result.task == hone::TaskKind::classification);
  CHECK(result.trials.count(hone::TrialState::pruned) > 0);
  CHECK(result.trials.count(hone::TrialState::failed) < 3);
  REQUIRE(result.warnings.size() == 4);
  CHECK_THAT(result.warnings[0], mentions("'code' looks like an identifier"));
  CHECK_THAT(result.warnings[1], mentions("'row' counts the rows"));
  CHECK_THAT(result.warnings[2], mentions("'same' is constant"));
  CHECK_THAT(result.warnings[3], mentions("class 'odd'"));
  CHECK_THAT(hone::cpp_program(result.estimator, result.layout), !mentions("c17"));

  const hone::Dataset later =
      hone::parse_csv_like(data, "code,row,same,size,colour\nz,99,2,,red\nz,,,5,blue\nz,1,1,5,teal\n");
  const Eigen::VectorXd labels = result.predict(later.x);
  CHECK(data.class_names[static_cast<std::size_t>(labels[0])] == "warm");
  CHECK(data.class_names[static_cast<std::size_t>(labels[1])] == "cold");
  const auto apart = hone::parse_csv("colour,code,row,same,size,kind\nred,z,1,1,5,warm\n", {.target = "kind"});
  CHECK(hone::score(result.model, apart, hone::Accuracy{}) == 1);
  CHECK(result.model.probabilities(later.x).sum() == Approx(3));
  CHECK(hone::fit(result.estimator, data).probabilities(later.x) == result.model.probabilities(later.x));
}

TEST_CASE("Genetic gives a front of loss against length") {
  hone::Dataset data = noisy_line(60);
  data.y = data.x.col(0).cwiseProduct(data.x.col(1));
  const auto result =
      hone::automl(data, {.max_time = ample_time, .max_trials = 30, .workers = 2, .searcher = hone::Genetic{}});
  CHECK(result.trials.history().objectives() == 2);
  REQUIRE(result.front.size() >= 2);
  for (std::size_t i = 1; i < result.front.size(); ++i) {
    CHECK(result.front[i].length > result.front[i - 1].length);
    CHECK(result.front[i].loss < result.front[i - 1].loss);
  }
}

TEST_CASE("The estimate comes from rows that no candidate was fitted on") {
  const hone::Dataset data = noisy_line(1000);
  std::set<double> seen;
  const auto note = [&](const hone::Dataset& part) {
    if (part.rows() < data.rows()) seen.insert(part.y.begin(), part.y.end());
  };
  const auto result = hone::automl(data, {.max_time = ample_time, .max_trials = 2, .more_models = {watching(note)}});
  CHECK(result.estimate.rows == 150);
  CHECK(seen.size() == 850);
  const hone::Record& first = result.trials.history()[0];
  const std::vector<double>& losses = first.validation->test.at(0).folds;
  CHECK((losses.size() == 5 && std::reduce(losses.begin(), losses.end()) / 5 == Approx(first.value)));
  CHECK(result.estimate.standard_error == Approx(0.058).margin(0.015));  // 1 / sqrt(2 * 150)
  CHECK(result.estimate.error == Approx(1).margin(0.15));
}

TEST_CASE("A slow candidate is cut off before it gets all the rows") {
  const hone::Dataset data = noisy_line(20'000);
  const hone::detail::FoldEvaluator evaluator(data, hone::TaskKind::regression, 1, 0);
  Eigen::Index most_rows = 0;
  const Watched slow{[&](const hone::Dataset& part) {
    most_rows = std::max(most_rows, part.rows());
    std::this_thread::sleep_for(std::chrono::milliseconds(50));
  }};
  CHECK_THROWS_WITH(evaluator.evaluate_within(0.01, slow, [](std::int64_t, double) { return false; }),
                    mentions("cut off"));
  CHECK(most_rows < 4000);
}

TEST_CASE("With no time, or nothing to learn from, AutoML gives a constant and says so") {
  hone::Dataset data = noisy_line(20);
  const bool hurried = GENERATE(true, false);
  if (!hurried) data.x.setOnes();
  const auto result = hone::automl(data, {.max_time = hurried ? hone::Seconds(1e-9) : ample_time});
  CHECK(result.predict(data.x)[0] == Approx(data.y.mean()));
  CHECK_THAT(result.warnings.back(), mentions("constant prediction"));
}

TEST_CASE("A stall that outlasts the budget makes AutoML late, and not constant") {
  const hone::Dataset data = noisy_line(200);
  const auto stall = [] { std::this_thread::sleep_for(std::chrono::milliseconds(700)); };
  hone::AutoMlOptions options{.max_time = hone::Seconds(0.5)};
  SECTION("after it has found a model") {
    options.on_trial = [&](const hone::Record& trial) {
      if (trial.succeeded()) stall();
    };
  }
  struct StallsOnce {
    std::function<void()> stall;
    std::shared_ptr<bool> done = std::make_shared<bool>(false);
    bool stop_requested() const {
      if (!std::exchange(*done, true)) stall();
      return false;
    }
  };
  SECTION("before it has tried any") { options.stop = StallsOnce{stall}; }
  const auto result = hone::automl(data, options);
  CHECK(result.warnings.empty());
  CHECK(hone::score(result.model, data, hone::R2{}) > 0.8);
}

TEST_CASE("The ensemble keeps the best candidate however long its refit takes, and others only in time") {
  hone::detail::Library library;
  const auto add = [&](const Eigen::Vector2d& errors, double seconds) {
    library.add(
        {.estimator = hone::Ridge{}, .residuals = errors, .loss = errors.squaredNorm(), .refit_seconds = seconds});
  };
  add({9, 9}, 0);
  add({1, 0}, 50);
  add({0, 1.1}, 10);
  REQUIRE(library.ensemble(-1).size() == 1);
  CHECK(library.ensemble(-1).front().candidate->refit_seconds == 50);
  CHECK(library.ensemble(60).size() == 2);
  const auto quick = [](const hone::detail::Candidate& each) { return each.refit_seconds < 50; };
  CHECK(library.ensemble(-1, quick).front().candidate->refit_seconds == 10);
}

TEST_CASE("If the best pipeline fails on the whole data, the next best takes its place") {
  hone::Dataset data = noisy_line(200);
  struct Brittle {  // it knows the noise too, so it is the best
    Eigen::Index all_rows;
    struct Model {
      static Eigen::VectorXd predict(const Eigen::MatrixXd& x) {
        return 3 * x.col(0) + x.col(1).array().sin().matrix();
      }
    };
    Model fit(const hone::Dataset& part) const {
      return part.rows() < all_rows ? Model{} : throw std::runtime_error("out of memory");
    }
  };
  data.y = Brittle::Model::predict(data.x);
  const hone::FamilyMaker brittle = [](const hone::LearningTask& /*task*/) {
    return hone::ModelFamily("brittle", hone::Space{Brittle{200}}, hone::Inputs::raw);
  };
  const auto result = hone::automl(data, {.max_time = ample_time, .max_trials = 8, .more_models = {brittle}});
  REQUIRE(result.warnings.size() == 1);
  CHECK_THAT(result.warnings[0], mentions("out of memory"));
  CHECK(hone::score(result.model, data, hone::R2{}) > 0.95);
}

TEST_CASE("A family may list its first guess again among its other starts") {
  const hone::FamilyMaker twice = [](const hone::LearningTask& /*task*/) {
    const hone::Space space{hone::Ridge{}, hone::param("alpha", &hone::Ridge::alpha, hone::Real{0.1, 10})};
    return hone::ModelFamily("twice", space, hone::Inputs::scaled, {hone::Ridge{}});
  };
  CHECK(hone::automl(noisy_line(30), {.max_time = ample_time, .max_trials = 2, .more_models = {twice}}).trials.size() ==
        2);
}

TEST_CASE("AutoML takes weights and groups") {
  hone::Dataset data = noisy_line(80);
  data.weights.setOnes(80);
  for (Eigen::Index row = 0; row < 80; ++row) {
    data.groups.push_back(row / 4);
    if (row % 4 != 0) continue;
    data.y[row] = 1000;
    data.weights[row] = 0;
  }
  const auto result = hone::automl(data, {.max_time = ample_time, .max_trials = 5});
  CHECK(result.trials.count(hone::TrialState::complete) == 5);
  CHECK(result.estimate.rows == 12);
  CHECK(result.estimate.error < 2);
}

TEST_CASE("AutoML guesses the task, and refuses what it cannot do") {
  CHECK(hone::guess_task(datasets::diabetes()) == hone::TaskKind::regression);
  CHECK(hone::guess_task({.y = datasets::vector_of({0, 1, 1, 0})}) == hone::TaskKind::classification);
  CHECK_THROWS_WITH(hone::automl(noisy_line(9)), mentions("at least 10"));
  CHECK_THROWS_WITH(hone::automl(noisy_line(20), {.max_time = hone::Seconds(0)}), mentions("max_time is 0"));
  CHECK_THROWS_WITH(hone::automl(noisy_line(20), {.task = hone::TaskKind::classification}),
                    mentions("not a whole number"));
  CHECK_THROWS_WITH(hone::automl(datasets::iris().subset(hone::detail::row_range(0, 50))), mentions("only one class"));
}

TEST_CASE("Each ready-made space holds its first guess, and that guess is good") {
  const auto check = [](const auto& space, const hone::Dataset& data, double least) {
    REQUIRE(space.schema().contains(space.guess().value()));
    const hone::AnyEstimator guess = space.decode(*space.guess());
    const auto [train, test] = hone::train_test_split(data);
    const hone::AnyModel model = hone::fit(guess, train);
    CHECK((model.classes().empty() ? hone::score(model, test, hone::R2{})
                                   : hone::score(model, test, hone::Accuracy{})) > least);
    for (std::uint64_t seed = 0; seed < 3; ++seed) CHECK_NOTHROW(hone::fit(space.sample(seed), train));
  };
  hone::Dataset flowers = datasets::iris();
  flowers.x = hone::fit_transform(hone::StandardScaler{}, flowers).x;
  check(hone::ready_space<hone::Svc>(flowers), flowers, 0.89);
  check(hone::ready_space<hone::LogisticRegression>(flowers), flowers, 0.85);
  check(hone::ready_space<hone::GaussianNb>(flowers), flowers, 0.89);
  check(hone::ready_space<hone::BernoulliNb>(flowers), flowers, 0.6);
  check(hone::ready_space<hone::KnnClassifier>(flowers), flowers, 0.89);
  check(hone::ready_space<hone::DecisionTreeClassifier>(flowers), flowers, 0.85);
  check(hone::ready_space<hone::RandomForestClassifier>(flowers), flowers, 0.89);

  hone::Dataset line = noisy_line(150);  // the ranges follow the units
  line.x *= GENERATE(1e-3, 1e3);
  line.y *= 1e6;
  check(hone::ready_space<hone::Svr>(line), line, 0.75);
  check(hone::ready_space<hone::Ridge>(line), line, 0.8);
  check(hone::ready_space<hone::ElasticNet>(line), line, 0.8);
  check(hone::ready_space<hone::ExtraTreesRegressor>(line), line, 0.7);
}
