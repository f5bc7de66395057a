// automl TRAIN.csv TEST.csv SECONDS: AutoML's test error and time, for a target called `target`.
#include <optional>
#include <string>

#include <fmt/format.h>

#include <hone/automl.hpp>
#include <hone/automl/xgboost.hpp>
#include <hone/data.hpp>
#include <hone/validation.hpp>
#include <hone/validation/stopwatch.hpp>

#include "support/clock.hpp"

int main(int count, char** arguments) {
  hone::detail::require(count == 4, "usage: automl TRAIN.csv TEST.csv SECONDS");
  const hone::Dataset train = hone::read_csv(arguments[1], {.target = "target"});
  const hone::Dataset test = hone::read_csv_like(train, arguments[2]);
  const hone::AutoMlOptions options{.max_time = hone::Seconds(std::stod(arguments[3])),
                                    .more_models = {hone::XgboostFamily{}}};
  std::optional<hone::AutoMlResult> result;
  const hone::detail::Stopwatch watch;
  const double cpu_seconds = bench::cpu_seconds([&] { result.emplace(hone::automl(train, options)); });
  const double seconds = watch.seconds();
  const double error = result->task == hone::TaskKind::classification
                           ? 1 - hone::score(result->model, test, hone::Accuracy{})
                           : hone::score(result->model, test, hone::RootMeanSquaredError{});
  fmt::print(R"({{"error": {}, "estimate": {}, "seconds": {}, "cpu_seconds": {}, "pipelines": {}}})", error,
             result->estimate.error, seconds, cpu_seconds, result->trials.size());
}
