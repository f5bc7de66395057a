// sharing CASE TABLE.csv: the time, best score and candidates of one cross-validated search. The target is the last
// column, and parameters have scikit-learn's names, so that it can be given the same candidates.
#include <functional>
#include <map>
#include <optional>
#include <string>
#include <type_traits>
#include <vector>

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <hone/data.hpp>
#include <hone/models.hpp>
#include <hone/pipeline.hpp>
#include <hone/searchers/grid.hpp>
#include <hone/searchers/tpe.hpp>
#include <hone/validation.hpp>

#include "support/clock.hpp"
#include "support/memory.hpp"

namespace {

using hone::Choice, hone::Int, hone::param, hone::Real, hone::Space, hone::Svc, hone::Svr;
using Forest = hone::RandomForestClassifier;
using Knn = hone::KnnClassifier;
using Numbers = std::vector<double>;
using Counts = std::vector<int>;

std::string candidates_of(const hone::History& history) {
  std::vector<std::string> candidates;
  for (const std::size_t number : history.finished()) {
    std::vector<std::string> settings;
    for (const auto& [name, value] : history.schema().values(history[number].point)) {
      settings.push_back(fmt::format(R"("{}": [{}])", name, value.text()));
    }
    candidates.push_back(fmt::format("{{{}}}", fmt::join(settings, ", ")));
  }
  return fmt::format("[{}]", fmt::join(candidates, ", "));
}

// With `trials`, the searcher is Tpe, and otherwise Grid.
template <class E>
void measure(const Space<E>& space, const hone::Dataset& data, const hone::Folds& folds, int trials = 0) {
  using Metric = std::conditional_t<hone::Classifier<E>, hone::Accuracy, hone::MeanSquaredError>;
  std::optional<hone::Tuning<E>> search;
  double seconds = 0;
  int runs = 0;
  for (; seconds < 0.3; ++runs) {
    seconds += bench::cpu_seconds([&] {
      search.emplace(trials > 0 ? hone::tune(space, data, hone::Tpe{}, folds, Metric{}, {.max_trials = trials})
                                : hone::tune(space, data, hone::Grid{}, folds, Metric{}));
    });
  }
  fmt::print(R"({{"seconds": {}, "score": {}, "megabytes": {}, "candidates": {}}})", seconds / runs,
             search->best_score(), bench::peak_megabytes(), candidates_of(search->trials().history()));
}

Space<Svr> svr_grid(const Numbers& costs, const Numbers& epsilons, const Numbers& gammas) {
  return Space{param("C", &Svr::c, Choice{costs}), param("epsilon", &Svr::epsilon, Choice{epsilons}),
               param("gamma", &Svr::gamma, Choice{gammas})};
}

Space<Svc> svc_grid(const Numbers& costs, const Numbers& gammas) {
  return Space{param("C", &Svc::c, Choice{costs}), param("gamma", &Svc::gamma, Choice{gammas})};
}

Space<Knn> knn_grid(const Counts& counts) { return Space{param("n_neighbors", &Knn::neighbors, Choice{counts})}; }

Space<Forest> forest_grid(const Counts& features, const Counts& splits) {
  return Space{Forest{.trees = 20}, param("max_features", &Forest::max_features, Choice{features}),
               param("min_samples_split", &Forest::min_samples_split, Choice{splits})};
}

}  // namespace

int main(int argc, char** argv) {
  hone::detail::require(argc == 3, "usage: sharing CASE TABLE.csv");
  const hone::Dataset data = hone::read_csv(argv[2], {.target = -1});
  const hone::Folds plain = hone::KFold{.shuffle = false}.split(data);
  const hone::Folds five = hone::StratifiedKFold{.shuffle = false}.split(data);
  const hone::Folds each = hone::LeaveOneOut::split(data);
  const double scale = 1 / static_cast<double>(data.x.cols());
  const Space up_to_99{param("n_neighbors", &Knn::neighbors, Int{1, 99})};
  const Space any_svr{param("C", &Svr::c, Real{0.1, 100.0}.log()),
                      param("epsilon", &Svr::epsilon, Real{1e-4, 10.0}.log()),
                      param("gamma", &Svr::gamma, Real{1e-3, 1.0}.log())};
  const Space any_svc{param("C", &Svc::c, Real{0.1, 100.0}.log()), param("gamma", &Svc::gamma, Real{1e-4, 3e-3}.log())};

  const std::map<std::string, std::function<void()>> cases{
      {"svr",
       [&] {
         measure(svr_grid({0.1, 1, 10, 100}, {1e-4, 1e-3, 0.01, 0.1, 1, 10}, {1e-3, 0.01, 0.1, 1}), data, plain);
       }},
      {"svr large", [&] { measure(svr_grid({0.3, 1}, {0.25, 0.35}, {scale}), data, plain); }},
      {"svr adaptive", [&] { measure(any_svr, data, plain, 96); }},
      {"svc", [&] { measure(svc_grid({0.1, 1, 10, 100}, {1e-4, 3e-4, 1e-3, 3e-3}), data, five); }},
      {"svc large", [&] { measure(svc_grid({1, 10}, {0.3 * scale, scale}), data, five); }},
      {"svc adaptive", [&] { measure(any_svc, data, five, 16); }},
      {"pipeline",
       [&] {
         const Space pca{param("n_components", &hone::Pca::components, Choice{10, 20, 40})};
         measure(hone::pipeline_space(hone::step("scale", hone::StandardScaler{}), hone::step("pca", pca),
                                      hone::step("svc", svc_grid({0.1, 1, 10, 100}, {0.003, 0.01, 0.03}))),
                 data, five);
       }},
      {"knn", [&] { measure(up_to_99, data, five); }},
      {"knn large", [&] { measure(knn_grid({1, 3, 5, 9, 13, 19, 29, 45, 67, 99}), data, five); }},
      {"knn adaptive", [&] { measure(up_to_99, data, five, 30); }},
      {"knn leave-one-out", [&] { measure(knn_grid({1, 5, 9, 13}), data, each); }},
      {"knn leave-one-out large", [&] { measure(knn_grid({5}), data, each); }},
      {"forest", [&] { measure(forest_grid({2, 4, 6, 8, 10}, {2, 4, 6, 8}), data, five); }},
      {"forest large", [&] { measure(forest_grid({4, 8}, {2, 8}), data, five); }},
      {"forest adaptive",
       [&] { measure(forest_grid({2, 3, 4, 5, 6, 7, 8, 9, 10}, {2, 3, 4, 5, 6, 7, 8}), data, five, 20); }},
  };
  cases.at(argv[1])();
}
