// A little of every part that needs no POSIX. It needs no test library either, so any toolchain can build it.
// Its arguments are a CSV file of iris and a folder to write in.
#include <exception>
#include <filesystem>
#include <string_view>
#include <utility>
#include <vector>

#include <hone/hone.hpp>
#include <hone/serve.hpp>

namespace {

void expect(bool holds, std::string_view what) { hone::detail::require(holds, "expected {}", what); }

void search_with_each_searcher() {
  const std::vector<hone::AnySearcher> searchers{
      hone::Auto{},    hone::Tpe{},  hone::AdaptiveTpe{}, hone::Anneal{}, hone::CmaEs{}, hone::CoordinateDescent{},
      hone::Genetic{}, hone::Mcts{}, hone::Smac{},        hone::Random{}, hone::Sobol{}, hone::Grid{}};
  for (const hone::AnySearcher& searcher : searchers) {
    const auto trials = hone::minimize([](int x) { return (x - 7) * (x - 7); }, hone::Int{-10, 10}, searcher,
                                       {.executor = hone::Threads{.workers = 2}});
    expect(trials.size() == 21 && trials.best().params == 7, searcher.describe().name + " to try every point");
  }
}

void prune_with_each_pruner() {
  const auto curve = [](double x, hone::TrialContext& context) {
    for (int step = 1; step <= 9 && !context.stop_requested(); ++step) context.report(step, x);
    return x;
  };
  for (const hone::AnyPruner& pruner :
       std::vector<hone::AnyPruner>{hone::MedianPruner{}, hone::SuccessiveHalving{}, hone::Hyperband{}, hone::Racing{},
                                    hone::Patience{.reports = 2}}) {
    const auto trials = hone::minimize(curve, hone::Real{0, 1}, hone::Random{}, {.pruner = pruner});
    expect(trials.count(hone::TrialState::pruned) > 10, "poor trials to be pruned");
  }
}

void tune_and_report(const hone::Dataset& iris, const std::filesystem::path& folder) {
  const auto search = hone::tune(hone::ready_space<hone::Svc>(iris), iris, {.max_trials = 8});
  expect(search.best_score() > 0.94, "a tuned Svc to tell the species apart");
  expect(fmt::format("{}", search).find("over 5 folds") != std::string::npos, "the summary to count the folds");
  for (int time = 0; time < 2; ++time) {  // the second replaces the files
    hone::write_html(search.trials(), folder / "report.html");
    hone::write_csv(search.trials(), folder / "trials.csv");
    hone::write_optuna_journal(search.trials(), folder / "optuna.log");
  }
  expect(hone::read_csv(folder / "trials.csv").rows() == 8, "a row for each trial");
  expect(hone::read_optuna_journal(folder / "optuna.log").best().value == search.best_score(), "the same best score");
}

void search_pipelines(const hone::Dataset& iris, const std::filesystem::path& folder) {
  const auto result = hone::automl(iris, {.max_time = hone::Seconds(600), .max_trials = 8, .depth = 0});
  expect(result.estimate.error < 0.2, "AutoML to tell the species apart");
  hone::export_cpp(result, folder / "exported.cpp");
  hone::save_model(result, folder / "model.hone");
  expect(hone::load_model(folder / "model.hone").predict(iris).values == result.predict(iris), "the model to load");
}

}  // namespace

int main(int count, char** arguments) try {
  expect(count == 3, "a CSV file and a folder");
  const hone::Dataset iris = hone::read_csv(arguments[1], {.target = "species"});
  search_with_each_searcher();
  prune_with_each_pruner();
  tune_and_report(iris, arguments[2]);
  search_pipelines(iris, arguments[2]);
} catch (const std::exception& error) {
  fmt::print(stderr, "{}\n", error.what());
  return 1;
}
