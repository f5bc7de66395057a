// Two objectives: trades a forest's accuracy against its size.
#include <cstddef>
#include <utility>

#include <fmt/format.h>

#include <hone/hone.hpp>

int main() {
  using Forest = hone::RandomForestClassifier;
  const hone::Dataset cancer = hone::read_csv(HONE_DATA_DIR "/breast_cancer.csv", {.target = "diagnosis"});
  const hone::Space space{hone::param("trees", &Forest::trees, hone::Int{1, 50}.log()),
                          hone::param("max_depth", &Forest::max_depth, hone::Int{1, 8}),
                          hone::param("max_features", &Forest::max_features, hone::Int{1, 10})};
  const auto accuracy_and_leaves = [&](const Forest& forest) {
    const auto model = forest.fit(cancer.x, cancer.y);
    std::size_t leaves = 0;
    for (const hone::Tree& tree : model.trees()) leaves += tree.leaves();
    return std::pair(hone::cross_validate(forest, cancer, hone::Accuracy{}).score, leaves);
  };
  const auto trials =
      hone::optimize(accuracy_and_leaves, space, hone::Tpe{},
                     {.direction = {hone::Direction::maximize, hone::Direction::minimize}, .max_trials = 60});

  fmt::print("The Pareto front of {} trials:\n", trials.size());
  for (const auto& trial : trials.pareto_front()) {
    fmt::print("  accuracy {:.3f} with {:4} leaves: {}\n", trial.values[0], trial.values[1], trials.describe(trial));
  }
  fmt::print("Hypervolume above accuracy 0.9 and below 1,000 leaves: {:.1f}\n", trials.hypervolume({0.9, 1000}));
}
