// hone automl: from a CSV file to a tuned ensemble, its predictions and its file.
#include <algorithm>
#include <chrono>
#include <cstdint>
#include <cstdio>
#include <exception>
#include <filesystem>
#include <memory>
#include <optional>
#include <set>
#include <string>
#include <vector>

#include <fmt/format.h>

#include <hone/automl.hpp>
#include <hone/data.hpp>
#include <hone/executors/interrupt_guard.hpp>
#include <hone/searchers/genetic.hpp>
#include <hone/serve.hpp>

#ifdef HONE_WITH_XGBOOST
#include <hone/automl/xgboost.hpp>
#endif
#ifdef HONE_WITH_LIGHTGBM
#include <hone/automl/lightgbm.hpp>
#endif

#include "commands.hpp"
#include "files.hpp"

namespace command {
namespace {

struct AutoMlRequest {
  std::string train;
  std::string target;
  std::string task;
  double seconds = 60;
  int workers = 1;
  std::uint64_t seed = 0;
  bool genetic = false;
  std::vector<std::string> drop;
  std::vector<std::string> categorical;
  hone::CsvOptions csv;
  bool skip_unlabelled = false;
  std::string test;
  std::string output;
  std::string source;
  std::string model;
};

void declare_flags(CLI::App& app, AutoMlRequest& request) {
  app.add_option("TRAIN.csv", request.train, "The table to learn from")->required();
  app.add_option("--target", request.target, "The column to predict")->required();
  app.add_option("--task", request.task, "Found from the target if left out")
      ->check(CLI::IsMember({"classification", "regression"}));
  app.add_option("--seconds", request.seconds, "The budget, the last fit included")->capture_default_str();
  app.add_option("--workers", request.workers, "Threads; 0 means one for each core")->capture_default_str();
  app.add_option("--seed", request.seed, "For the folds, the search and the models")->capture_default_str();
  app.add_flag("--genetic", request.genetic, "Evolve pipelines, and print the front of loss against length");
  app.add_option("--drop", request.drop, "A column to leave out; may be repeated")->allow_extra_args(false);
  app.add_option("--categorical", request.categorical, "A column to read as text; may be repeated")
      ->allow_extra_args(false);
  app.add_flag("--skip-unlabelled", request.skip_unlabelled, "Leave out rows with no target");
  auto* const predict =
      app.add_option("--predict", request.test, "A table with the same columns; the target may be absent");
  predict->needs(app.add_option("--output", request.output, "Where its predictions go, as CSV")->needs(predict));
  app.add_option("--export", request.source, "Write the winner as a C++ program");
  app.add_option("--save", request.model, "Write the fitted ensemble, for `hone predict` or hone::load_model");
  add_csv_flags(app, request.csv);
}

hone::Dataset read_training_data(const AutoMlRequest& request) {
  hone::CsvOptions options = request.csv;
  options.target = request.target;
  options.drop = {request.drop.begin(), request.drop.end()};
  options.categorical = {request.categorical.begin(), request.categorical.end()};
  options.skip_unlabelled = request.skip_unlabelled;
  hone::Dataset data = hone::read_csv(request.train, options);
  const std::string task = request.task.empty() ? std::string(to_string(hone::guess_task(data))) : request.task;
  if (task == "regression" || !data.class_names.empty() || !std::filesystem::is_regular_file(request.train))
    return data;

  // Labels such as 01 or 2.50 keep their spelling, unless one number has several.
  options.categorical.emplace_back(request.target);
  hone::Dataset spelt = hone::read_csv(request.train, options);
  const std::set<double> numbers(data.y.begin(), data.y.end());
  return numbers.size() == spelt.class_names.size() && spelt.rows() == data.rows() ? spelt : data;
}

hone::AutoMlResult search(const hone::Dataset& train, const AutoMlRequest& request, hone::TaskKind task,
                          hone::Seconds spent) {
  const hone::Seconds budget(request.seconds);
  const hone::InterruptGuard ctrl_c;
  hone::AutoMlOptions options{.task = task,
                              .max_time = std::max(budget - spent, budget / 2),
                              .workers = request.workers,
                              .seed = request.seed,
                              .stop = ctrl_c};
  if (request.genetic) options.searcher = hone::Genetic{};
#ifdef HONE_WITH_XGBOOST
  options.more_models.emplace_back(hone::XgboostFamily{});
#endif
#ifdef HONE_WITH_LIGHTGBM
  options.more_models.emplace_back(hone::LightgbmFamily{});
#endif
  options.on_trial = [best = std::optional<double>(), shown = 0.0](const hone::Record& trial) mutable {
    const double now = (trial.started + trial.duration).count();
    const bool better = trial.succeeded() && (!best || trial.value < *best);
    if (better) best = trial.value;
    if (!best || (!better && now < shown + 10)) return;
    shown = now;
    fmt::print(stderr, "{:6.1f} s  pipeline {:<5} best loss {:.5g}\n", now, trial.number + 1, *best);
  };
  options.progress = hone::Progress::silent;  // the rows above say more
  return hone::automl(train, options);
}

void print_result(const hone::AutoMlResult& result, bool with_front) {
  for (const std::string& warning : result.warnings) fmt::print(stderr, "warning: {}\n", warning);
  const bool classifies = result.task == hone::TaskKind::classification;
  fmt::print("Tried {} pipelines. The ensemble, with each member's {}:\n", result.trials.size(),
             classifies ? "Brier score" : "mean squared error");
  for (const auto& member : result.members)
    fmt::print("  {:3.0f}%  {:<10.5g} {}\n", 100 * member.weight, member.loss, member.description);
  if (with_front) {
    fmt::print("The front of loss against length:\n");
    for (const auto& best : result.front)
      fmt::print("  {:4}  {:<10.5g} {}\n", best.length, best.loss, best.description);
  }
  fmt::print("Estimated {}: {:.4g} +/- {:.2g}, on {} rows that the search never saw\n",
             classifies ? "error rate" : "RMSE", result.estimate.error, result.estimate.standard_error,
             result.estimate.rows);
}

void run_automl(const AutoMlRequest& request) {
  const auto began = std::chrono::steady_clock::now();
  if (!hone::is_finite(request.seconds) || request.seconds <= 0)
    throw hone::Error(fmt::format("--seconds is {}, and must be above 0", request.seconds));
  check_outputs({request.train, request.test}, {request.output, request.source, request.model});
  const hone::Dataset train = read_training_data(request);
  const std::optional<hone::Dataset> test =
      request.test.empty() ? std::nullopt : std::optional(hone::read_csv_like(train, request.test, request.csv));
  hone::TaskKind task = request.task == "regression" ? hone::TaskKind::regression : hone::TaskKind::classification;
  if (request.task.empty()) task = hone::guess_task(train);
  fmt::print("Task: {}{}, on {} rows and {} columns\n", to_string(task),
             request.task.empty() ? " (--task changes that)" : "", train.rows(), train.x.cols());
  std::fflush(stdout);

  const hone::AutoMlResult result = search(train, request, task, std::chrono::steady_clock::now() - began);
  print_result(result, request.genetic);
  if (!request.model.empty()) {
    hone::save_model(result, request.model);
    fmt::print("Saved the model as {}\n", request.model);
  }
  if (!request.source.empty()) {
    hone::export_cpp(result, request.source);
    fmt::print("Wrote the program to {}\n", request.source);
  }
  if (test) {
    hone::write_predictions(result.predict(test->x), train, request.output);
    fmt::print("Wrote {} predictions to {}\n", test->rows(), request.output);
  }
}

}  // namespace

void add_automl(CLI::App& app) {
  const auto request = std::make_shared<AutoMlRequest>();
  CLI::App& automl = *app.add_subcommand(
      "automl", "Searches pipelines for a table, and fits the best ensemble of them. Ctrl-C ends the search early.");
  declare_flags(automl, *request);
  automl.callback([request] { run_automl(*request); });
}

}  // namespace command
