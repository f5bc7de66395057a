// Tunes the number of neighbours on iris by TPE, then classifies a new flower.
#include <cstddef>

#include <Eigen/Core>
#include <fmt/format.h>

#include <hone/hone.hpp>

int main() {
  const hone::Dataset iris = hone::read_csv(HONE_DATA_DIR "/iris.csv", {.target = "species"});
  const hone::Space space{hone::param("neighbors", &hone::KnnClassifier::neighbors, hone::Int{1, 99})};
  const auto search = hone::tune(space, iris, hone::Tpe{}, hone::StratifiedKFold{.folds = 5, .shuffle = false},
                                 hone::Accuracy{}, {.max_trials = 100});

  fmt::print("KNN on iris, the best 5 of {} trials:\n{:5}\n", search.trials().size(), search.trials());
  fmt::print("Best: {} neighbours, accuracy {:.2f}\n", search.best_params().neighbors, search.best_score());
  const double label = search.predict(Eigen::MatrixXd{{6.0, 2.8, 4.3, 1.3}})[0];
  fmt::print("A flower of 6.0, 2.8, 4.3 and 1.3 cm is {}\n", iris.class_names[static_cast<std::size_t>(label)]);
}
