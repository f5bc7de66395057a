// HyperGBM's space of four stages: an imputer, preprocessing, a model, and that model's parameters.
#include <string>
#include <vector>

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <hone/automl/model_source.hpp>
#include <hone/automl/ready_spaces.hpp>
#include <hone/data.hpp>
#include <hone/pipeline.hpp>
#include <hone/searchers/genetic.hpp>
#include <hone/searchers/mcts.hpp>
#include <hone/validation.hpp>

int main() {
  hone::Dataset data = hone::read_csv(HONE_DATA_DIR "/breast_cancer.csv", {.target = "diagnosis"});
  hone::Rng rng;
  for (double& cell : data.x.reshaped()) {
    if (rng.chance(0.05)) cell = hone::not_a_number;
  }

  using hone::Imputation;
  const hone::Space imputers{
      hone::param("strategy", &hone::Imputer::strategy,
                  hone::Choice{Imputation::mean, Imputation::median, Imputation::most_frequent, Imputation::constant})};
  const hone::Optional scalers{hone::ModuleChoice{
      hone::branch("standard", hone::StandardScaler{}), hone::branch("min_max", hone::MinMaxScaler{}),
      hone::branch("max_abs", hone::MaxAbsScaler{}), hone::branch("robust", hone::RobustScaler{})}};
  const hone::DataShape shape = hone::DataShape(data).standardised();
  const hone::ModuleChoice models{
      hone::branch("forest", hone::ready_space(shape, hone::RandomForestClassifier{.trees = 10})),
      hone::branch("logistic", hone::ready_space<hone::LogisticRegression>(shape))};
  const auto space =
      hone::pipeline_space(hone::step("impute", imputers), hone::step("scale", scalers), hone::step("model", models));
  fmt::print("Parameters:\n  {}\n", fmt::join(space.paths(), "\n  "));

  const hone::IndexVector indices = space.to_indices(space.sample(1));
  std::vector<std::string> entries;
  for (const hone::Value& entry : indices) entries.push_back(entry.text());
  fmt::print("A sample's index vector: [{}]\n", fmt::join(entries, ", "));
  fmt::print("Decoded: {}\n", *space.from_indices(indices).cpp());

  for (const hone::AnySearcher& searcher : {hone::AnySearcher(hone::Mcts{}), hone::AnySearcher(hone::Genetic{})}) {
    const auto search = hone::tune(space, data, searcher, {.max_trials = 40});
    fmt::print("{}: accuracy {:.3f} with {}\n", searcher.describe().name, search.best_score(),
               search.trials().describe(search.trials().best()));
  }
}
