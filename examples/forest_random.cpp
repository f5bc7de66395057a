// Random search of a forest on digits, as with scikit-learn's RandomizedSearchCV.
#include <fmt/format.h>

#include <hone/hone.hpp>

int main() {
  using Forest = hone::RandomForestClassifier;
  const hone::Dataset digits = hone::read_csv(HONE_DATA_DIR "/digits.csv", {.target = "digit"});
  const hone::Space space{
      Forest{.trees = 20},
      hone::param("max_depth", &Forest::max_depth, hone::Optional{hone::Choice{3}}),
      hone::param("max_features", &Forest::max_features, hone::Int{1, 10}),
      hone::param("min_samples_split", &Forest::min_samples_split, hone::Int{2, 10}),
      hone::param("bootstrap", &Forest::bootstrap, hone::Bool{}),
      hone::param("criterion", &Forest::criterion, hone::Choice{hone::Criterion::gini, hone::Criterion::entropy}),
  };
  const auto search = hone::tune(space, digits, hone::Random{}, hone::StratifiedKFold{.folds = 5, .shuffle = false},
                                 hone::Accuracy{}, {.max_trials = 20});

  fmt::print("A forest on digits, the best 3 of {} trials:\n{:3}\n", search.trials().size(), search.trials());
  fmt::print("Best accuracy: {:.3f}\n", search.best_score());
}
