// Tunes XGBoost regression by Bayesian optimisation, then compares it with the defaults on rows that neither saw.
#include <cstdio>
#include <string>
#include <vector>

#include <CLI/CLI.hpp>
#include <fmt/format.h>

#include <hone/hone.hpp>
#include <hone/models/xgboost.hpp>

namespace {

using Booster = hone::XgboostRegressor;

void tune_and_compare(const hone::Dataset& data) {
  if (!data.class_names.empty()) throw hone::Error("the target holds text, and regression needs numbers");
  const hone::TrainAndTest parts = hone::train_test_split(data, {.test_fraction = 0.3});
  const hone::Space space{
      Booster{.rounds = 100, .eta = 0.3, .subsample = 0.8},
      hone::param("max_depth", &Booster::max_depth, hone::Int{5, 11}),
      hone::param("gamma", &Booster::gamma, hone::Real{0, 1}),
      hone::param("colsample_bytree", &Booster::colsample_bytree, hone::Real{0.5, 0.9}),
      hone::param("min_child_weight", &Booster::min_child_weight, hone::Real{5, 300}),
  };
  const auto search =
      hone::tune(space, parts.train, hone::Gp{.acquisition = hone::ExpectedImprovement{}, .initial_trials = 4},
                 hone::KFold{.folds = 3}, hone::RootMeanSquaredError{}, {.max_trials = 4 + 25});
  const Booster::Model& tuned = search.best_model();
  fmt::print("XGBoost on {} rows, the best 5 of {} trials:\n{:5}\n", parts.train.rows(), search.trials().size(),
             search.trials());

  fmt::print("On {} held-out rows:\n", parts.test.rows());
  const auto report = [&](const char* name, const Booster::Model& model) {
    fmt::print("  {:8} RMSE {:.4f}, R2 {:.4f}\n", name, hone::score(model, parts.test, hone::RootMeanSquaredError{}),
               hone::score(model, parts.test, hone::R2{}));
  };
  report("default", hone::fit(Booster{}, parts.train));
  report("tuned", tuned);
}

}  // namespace

int main(int argc, char** argv) {
  std::string file = HONE_DATA_DIR "/doctor_visits.csv";
  std::string target = "mdvis";
  std::vector<std::string> drop;
  std::vector<std::string> categorical;
  hone::CsvOptions options;

  CLI::App app("Tunes XGBoost regression on a CSV file, by default one of visits to the doctor.");
  CLI::Option* target_flag = app.add_option("--target", target, "The column to predict");
  app.add_option("file", file, "Your own CSV file")->needs(target_flag);
  app.add_option("--drop", drop, "Columns to leave out")->delimiter(',')->allow_extra_args(false);
  app.add_option("--categorical", categorical, "Columns to read as text")->delimiter(',')->allow_extra_args(false);
  app.add_option("--missing", options.missing, "The spellings of a missing value")
      ->delimiter(',')
      ->allow_extra_args(false);
  app.add_option("--delimiter", options.delimiter, "The character between cells");
  app.add_option("--decimal", options.decimal, "The decimal mark");
  app.add_option("--header", options.header, "Whether the first row names the columns");
  app.add_option("--skip-lines", options.skip_lines, "Lines to pass over at the top");
  app.add_flag("--skip-unlabelled", options.skip_unlabelled, "Leave out rows with no target");
  CLI11_PARSE(app, argc, argv);
  options.target = target;
  options.drop.assign(drop.begin(), drop.end());
  options.categorical.assign(categorical.begin(), categorical.end());

  try {
    tune_and_compare(hone::read_csv(file, options));
  } catch (const hone::Error& error) {
    fmt::print(stderr, "{}\n", error.what());
    return 1;
  }
}
