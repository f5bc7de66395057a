// Grid search of a support vector regressor on iris, as with scikit-learn's GridSearchCV.
#include <fmt/format.h>
#include <fmt/ranges.h>

#include <hone/hone.hpp>

int main() {
  const hone::Dataset iris = hone::read_csv(HONE_DATA_DIR "/iris.csv", {.target = "species"});
  const hone::Space space{
      hone::param("C", &hone::Svr::c, hone::Choice{0.1, 1.0, 10.0, 100.0}),
      hone::param("epsilon", &hone::Svr::epsilon, hone::Choice{1e-4, 1e-3, 0.01, 0.1, 1.0, 10.0}),
      hone::param("gamma", &hone::Svr::gamma, hone::Choice{1e-3, 0.01, 0.1, 1.0}),
  };
  const auto search =
      hone::tune(space, iris, hone::Grid{}, hone::KFold{.folds = 5, .shuffle = false}, hone::MeanSquaredError{});

  fmt::print("SVR on iris, the best 5 of {} trials:\n{:5}\n", search.trials().size(), search.trials());
  const hone::Svr& best = search.best_params();
  fmt::print("Best: C={}, epsilon={}, gamma={}, MSE {:.5f}\n", best.c, best.epsilon, *best.gamma, search.best_score());
  fmt::print("MSE by fold: {:.4f}\n", fmt::join(search.validation(search.best_index()).test[0].folds, ", "));
}
