// models MODEL TRAIN.csv TEST.csv: the time to fit and predict, and the score. The target is the last column.
#include <functional>
#include <map>
#include <string>

#include <fmt/format.h>

#include <hone/data.hpp>
#include <hone/models.hpp>
#include <hone/validation/cross_validate.hpp>

#include "support/clock.hpp"
#include "support/memory.hpp"

namespace {

template <class E>
double fit_and_score(const E& estimator, const hone::TrainAndTest& data) {
  return hone::score(hone::fit(estimator, data.train), data.test, hone::DefaultMetric<E>{});
}

}  // namespace

int main(int argc, char** argv) {
  hone::detail::require(argc == 4, "usage: models MODEL TRAIN.csv TEST.csv");
  const auto read = [](const char* path) { return hone::read_csv(path, {.target = -1}); };
  const hone::TrainAndTest data{read(argv[2]), read(argv[3])};
  const std::map<std::string, std::function<double()>> models{
      {"read_csv", [&] { return read(argv[2]).y.mean(); }},
      {"svr", [&] { return fit_and_score(hone::Svr{}, data); }},
      {"svc", [&] { return fit_and_score(hone::Svc{}, data); }},
      {"svc c=100", [&] { return fit_and_score(hone::Svc{.c = 100}, data); }},
      {"linear svc", [&] { return fit_and_score(hone::Svc{.kernel = hone::SvmKernel::linear}, data); }},
      {"knn", [&] { return fit_and_score(hone::KnnClassifier{}, data); }},
      {"tree", [&] { return fit_and_score(hone::DecisionTreeClassifier{}, data); }},
      {"forest", [&] { return fit_and_score(hone::RandomForestClassifier{.trees = 20}, data); }},
      {"regression forest", [&] { return fit_and_score(hone::RandomForestRegressor{.trees = 5}, data); }},
      {"extra trees", [&] { return fit_and_score(hone::ExtraTreesClassifier{.trees = 20}, data); }},
  };
  double score = 0;
  double seconds = 0;
  int runs = 0;
  for (; seconds < 0.1; ++runs) seconds += bench::cpu_seconds([&] { score = models.at(argv[1])(); });
  fmt::print(R"({{"seconds": {}, "score": {}, "megabytes": {}}})", seconds / runs, score, bench::peak_megabytes());
}
