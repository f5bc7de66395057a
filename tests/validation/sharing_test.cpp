#include <any>
#include <cstddef>
#include <memory>
#include <vector>

#include <hone/executors/threads.hpp>
#include <hone/models/forest.hpp>
#include <hone/models/knn.hpp>
#include <hone/models/svm.hpp>
#include <hone/searchers/grid.hpp>
#include <hone/validation/tune.hpp>

#include "support/catch.hpp"
#include "support/datasets.hpp"

namespace {

constexpr std::size_t ample_bytes = std::size_t{1} << 28;

template <class E>
hone::SharedWork store_for(const std::vector<E>& grid, std::size_t bytes) {
  return hone::SharedWork(std::make_shared<hone::detail::ByteBudget>(bytes), std::make_shared<const std::any>(grid));
}

template <class Model>
Eigen::MatrixXd finest_output(const Model& model, const Eigen::MatrixXd& x) {
  if constexpr (hone::GivesDecisionValues<Model>) {
    return model.decision_values(x);
  } else if constexpr (hone::GivesProbabilities<Model>) {
    return model.probabilities(x);
  } else {
    return model.predict(x);
  }
}

// In any order and under any budget, each candidate gives the same bits, within `tolerance` of a fit on its own.
template <class E>
void check_sharing(const std::vector<E>& grid, const hone::Dataset& data, double tolerance = 0) {
  const Eigen::MatrixXd queries = datasets::noise(30, data.x.cols(), 5);
  std::vector<Eigen::MatrixXd> first(grid.size());
  for (const std::size_t bytes : {ample_bytes, std::size_t{0}, std::size_t{100'000}}) {
    hone::SharedWork shared = store_for(grid, bytes);
    hone::Rows order = hone::detail::row_range(0, std::ssize(grid));
    hone::Rng(bytes).shuffle(order);
    for (const Eigen::Index place : order) {
      const std::size_t i = hone::detail::to_size(place);
      const Eigen::MatrixXd output = finest_output(hone::fit(grid[i], data, shared), queries);
      if (first[i].size() == 0) first[i] = output;
      CHECK(output == first[i]);
    }
  }
  for (std::size_t i = 0; i < grid.size(); ++i) {
    CHECK(datasets::largest_difference(first[i], finest_output(hone::fit(grid[i], data), queries)) <= tolerance);
  }
}

hone::Dataset three_bands(Eigen::Index rows, Eigen::Index columns) {
  hone::Dataset data{.x = datasets::noise(rows, columns, 1)};
  data.y = (data.x.col(0) + data.x.col(1)).array().round().min(1.0).max(-1.0);
  return data;
}

hone::Folds listed(const hone::Folds& folds) {
  return {folds.size(), [folds](std::size_t fold) { return folds[fold]; }};
}

}  // namespace

TEST_CASE("shared dot products change no bit of a support vector machine") {
  using hone::SvmKernel;
  check_sharing<hone::Svc>({{.c = 1, .gamma = 0.01},
                            {.c = 9, .gamma = 0.03},
                            {.kernel = SvmKernel::polynomial},
                            {.kernel = SvmKernel::polynomial, .coef0 = 1},
                            {.kernel = SvmKernel::linear}},
                           three_bands(101, GENERATE(30, 130)));
  check_sharing<hone::Svr>({{.epsilon = 0.6}, {.epsilon = 0.7}}, three_bands(530, 26));  // by working sets
}

TEST_CASE("warm starts are the same in any order, and within the tolerance of cold ones") {
  hone::Dataset data = three_bands(60, 3);
  if (GENERATE(false, true)) data.weights = datasets::noise(60, 1, 2).cwiseMax(0.0);
  std::vector<hone::Svr> regressors;
  std::vector<hone::Svc> classifiers;
  for (const double c : {0.01, 0.1, 0.3, 1.0, 3.0, 30.0}) {
    regressors.push_back({.c = c, .tolerance = 1e-6});
    classifiers.push_back({.c = c, .tolerance = 1e-6});
  }
  check_sharing(regressors, data, 1e-4);
  check_sharing(classifiers, data, 1e-4);
}

TEST_CASE("a warm start does spare the solver steps") {
  const hone::Dataset two = datasets::iris().subset(hone::detail::row_range(0, 100));  // separable: c hardly matters
  hone::Svc svc{.c = 100, .gamma = 1, .max_iterations = 1};
  while (!hone::fit(svc, two).converged()) ++svc.max_iterations;
  svc.max_iterations /= 2;
  std::vector<hone::Svc> grid;
  for (; grid.size() < 4; svc.c *= 2) grid.push_back(svc);
  hone::SharedWork shared = store_for(grid, ample_bytes);
  CHECK((hone::fit(grid.back(), two, shared).converged() && !hone::fit(grid.back(), two).converged()));
}

TEST_CASE("one ranking of neighbours serves every count, and is never taken for that of other rows") {
  using hone::Weighting;
  const hone::Dataset data = three_bands(150, GENERATE(3, 12));
  check_sharing<hone::KnnClassifier>({{1}, {7, Weighting::distance}, {150}}, data);
  check_sharing<hone::KnnRegressor>({{2}, {40, Weighting::distance}, {9}}, data);

  hone::SharedWork shared = store_for(std::vector<int>{}, ample_bytes);
  Eigen::MatrixXd queries = data.x.topRows(5);
  for (const int count : {3, 50, 20}) {
    queries.row(4) *= -2;
    const hone::KnnRegressor knn{count};
    CHECK(hone::fit(knn, data, shared).predict(queries) == hone::fit(knn, data).predict(queries));
  }
}

TEST_CASE("forests share their sorted columns and their trees") {
  check_sharing<hone::RandomForestClassifier>(
      {{.trees = 2}, {.trees = 5}, {.trees = 3, .seed = 1}, {.trees = 4, .seed = 1}}, three_bands(80, 4));
}

TEST_CASE("neighbours leave one out without refitting, with ties, twins and a class of one row") {
  hone::Dataset data = three_bands(300, 2);
  data.x = data.x.array().round();
  data.y[7] = 5;
  const hone::Metrics metrics{hone::LogLoss{}, hone::Accuracy{}, hone::RocAuc{}};
  const hone::Folds folds = hone::LeaveOneOut::split(data);
  const hone::KnnClassifier knn{GENERATE(1, 6), hone::Weighting::distance};
  const hone::Validation quick = hone::cross_validate(knn, data, folds, metrics);
  const hone::Validation slow = hone::cross_validate(knn, data, listed(folds), metrics);
  for (std::size_t i = 0; i < 3; ++i)
    CHECK((quick.test[i].folds == slow.test[i].folds && quick.test[i].mean == slow.test[i].mean));
  CHECK_THROWS_WITH(hone::cross_validate(hone::KnnClassifier{300}, data, folds), mentions("only 299 training rows"));
}

TEST_CASE("under tune nothing passes between folds, on one thread or several") {
  hone::Dataset data = three_bands(90, 30);
  const hone::Space space{hone::param("c", &hone::Svr::c, hone::Choice{10.0, 0.1, 1.0}),
                          hone::param("gamma", &hone::Svr::gamma, hone::Choice{0.01, 0.1})};
  const hone::Folds folds = hone::KFold{.folds = 3}.split(data);
  const auto run = [&](const hone::Folds& some, const hone::Options& search = {},
                       const hone::TuneOptions& options = {}) {
    return hone::tune(space, data, hone::Grid{}, some, hone::MeanSquaredError{}, search, options);
  };
  const auto together = run(folds);
  const auto threaded = run(folds, {.executor = hone::Threads{.workers = 3, .threads = 6}}, {.shared_bytes = 100'000});
  const auto alone = run({folds[2]});
  const auto cold = run(folds, {}, {.look_ahead = false});
  for (const auto& trial : together.trials()) {
    CHECK(threaded.trials()[trial.number].value == trial.value);
    CHECK(alone.trials()[trial.number].value == together.validation(trial.number).test[0].folds[2]);
    const double unshared = hone::cross_validate(trial.params, data, folds, hone::MeanSquaredError{}).score;
    CHECK((cold.trials()[trial.number].value == unshared && trial.value == Approx(unshared).epsilon(2e-3)));
  }
}

TEST_CASE("a store and its branches keep to one budget, and give back what a value does not need") {
  struct Small {
    static std::size_t bytes() { return 100; }
  };
  hone::SharedWork shared = store_for(std::vector<int>{}, 10'000);
  const auto branch = shared.branch(0);
  CHECK(shared.get_if_fits(0, 9000, [] { return Small{}; }));
  CHECK(*branch->get_if_fits(0, 9000, [] { return 1; }) == 1);
  CHECK(shared.get_if_fits(0, 9000, [] { return 2; }) == nullptr);
  CHECK(*shared.branch(0)->get(0, 9000, [] { return 3; }) == 1);
  CHECK(hone::SharedWork().branch(0) == nullptr);
}
