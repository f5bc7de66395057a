#include <algorithm>
#include <atomic>
#include <chrono>
#include <thread>

#include <hone/data.hpp>
#include <hone/executors.hpp>
#include <hone/journal.hpp>
#include <hone/models/knn.hpp>
#include <hone/searchers/grid.hpp>
#include <hone/validation.hpp>

#include "support/catch.hpp"
#include "support/system.hpp"

namespace {

hone::Tuning<hone::KnnClassifier> tune_neighbours(const hone::Options& options, const hone::Dataset& data,
                                                  int folds = 5) {
  const hone::Space space{hone::param("neighbors", &hone::KnnClassifier::neighbors, hone::Int{1, 12})};
  return hone::tune(space, data, hone::Grid{}, hone::StratifiedKFold{.folds = folds}, hone::Accuracy{}, options);
}

hone::Dataset iris_flowers() { return hone::read_csv(HONE_DATA_DIR "/iris.csv", {.target = "species"}); }

std::vector<std::vector<double>> fold_scores(const hone::Tuning<hone::KnnClassifier>& search) {
  std::vector<std::vector<double>> scores;
  for (const auto& trial : search.trials()) scores.push_back(search.validation(trial.number).test.front().folds);
  return scores;
}

struct FitCounter {
  std::atomic<int> now = 0;
  std::atomic<int> most = 0;
};

// Waits for company, so that the count reaches the budget however slow the machine is.
struct CountsFits {
  FitCounter* counter = nullptr;
  int unused = 0;

  struct Model {
    static Eigen::VectorXd predict(const Eigen::MatrixXd& x) { return Eigen::VectorXd::Zero(x.rows()); }
  };

  Model fit(const Eigen::MatrixXd& /*x*/, const Eigen::VectorXd& /*y*/) const {
    const int now = ++counter->now;
    for (int most = counter->most; most < now && !counter->most.compare_exchange_weak(most, now);) {
    }
    eventually([&] { return counter->most >= 4; });
    std::this_thread::sleep_for(std::chrono::milliseconds(2));
    --counter->now;
    return {};
  }
};

}  // namespace

TEST_CASE("tune gives the same scores on threads", "[threads]") {
  const hone::Dataset iris = iris_flowers();
  CHECK(fold_scores(tune_neighbours({.executor = hone::Threads{.workers = 2, .threads = 6}}, iris)) ==
        fold_scores(tune_neighbours({}, iris)));
}

TEST_CASE("trials and folds share one budget of threads", "[threads]") {
  FitCounter counter;
  const hone::Space space{CountsFits{&counter}, hone::param("unused", &CountsFits::unused, hone::Int{1, 4})};
  hone::tune(space, iris_flowers(), hone::Grid{}, hone::KFold{}, hone::MeanSquaredError{},
             {.executor = hone::Threads{.workers = 2, .threads = 4}});
  CHECK(counter.most == 4);
}

TEST_CASE("tune runs in processes and resumes from a journal, but not with other data, folds or metrics") {
  const ScratchFolder folder;
  const hone::Journal journal{folder / "j"};
  hone::Dataset iris = iris_flowers();
  tune_neighbours({.max_trials = 5, .executor = hone::Processes{2}, .journal = journal}, iris);
  CHECK(fold_scores(tune_neighbours({.journal = journal}, iris)) == fold_scores(tune_neighbours({}, iris)));
  CHECK_THAT(contents_of(journal.path),
             mentions("88d0270a48990857") && mentions("8513add38a722c26"));  // stored hashes must never change

  CHECK_THROWS_WITH(tune_neighbours({.journal = journal}, iris, 3), mentions("folds was"));
  const hone::Space space{hone::param("neighbors", &hone::KnnClassifier::neighbors, hone::Int{1, 12})};
  CHECK_THROWS_WITH(
      hone::tune(space, iris, hone::Grid{}, hone::StratifiedKFold{}, hone::BalancedAccuracy{}, {.journal = journal}),
      mentions("metrics was"));
  iris.x(70, 2) += 0.1;
  CHECK_THROWS_WITH(tune_neighbours({.journal = journal}, iris), mentions("data was"));
}

TEST_CASE("a journal notices a metric's settings and what the steps mean, and a raced search resumes exactly") {
  const ScratchFolder folder;
  const hone::Dataset iris = iris_flowers();
  const hone::Space space{hone::param("neighbors", &hone::KnnClassifier::neighbors, hone::Int{10, 110}.step(10))};
  const auto run = [&](const hone::F1& metric, const hone::Options& search, const hone::TuneOptions& options = {}) {
    return hone::tune(space, iris, hone::Grid{}, hone::StratifiedKFold{}, metric, search, options);
  };
  const hone::Options resume{.pruner = hone::Racing{}, .journal = hone::Journal{folder / "j"}};
  run({}, {.max_trials = 7, .pruner = resume.pruner, .journal = resume.journal});
  CHECK_THROWS_WITH(run({.average = hone::Average::weighted}, resume), mentions("f1.average"));
  CHECK_THROWS_WITH(run({.positive = 1}, resume), mentions("f1.positive"));
  CHECK_THROWS_WITH(run({}, resume, {.steps = hone::Steps::rows}), mentions("steps was") && mentions("row_shares"));
  CHECK_THROWS_WITH(run({}, resume, {.look_ahead = false}), mentions("look_ahead"));
  CHECK_THROWS_WITH(run({}, {.journal = resume.journal}), mentions("steps was"));

  const auto resumed = run({}, resume);
  const auto straight = run({}, {.pruner = resume.pruner});
  CHECK(straight.trials()[10].state == hone::TrialState::pruned);
  for (const auto& trial : straight.trials()) CHECK(resumed.trials()[trial.number].curve == trial.curve);
}
