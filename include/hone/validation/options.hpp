// The options of `cross_validate` and `tune`.
#pragma once

#include <cstddef>
#include <optional>
#include <string_view>

#include <hone/support/eigen.hpp>

namespace hone {

// Whether a metric is averaged over folds, or scored once on all their predictions.
// `automatic` pools a metric only if some fold cannot define it.
enum class Pooling { automatic, per_fold, pooled };

struct ValidationOptions {
  bool train_scores = false;
  Pooling pooling = Pooling::automatic;
  std::optional<double> failure_score{};  // what a fold that throws scores; if empty, the error passes on
};

// What a trial of `tune` reports to the pruner.
enum class Steps {
  folds,   // its mean score after each fold
  rounds,  // its score on the first fold while that is being fitted
  rows     // its score with a small share of the training rows, then with larger ones
};

constexpr std::string_view to_string(Steps steps) {
  return steps == Steps::folds ? "folds" : steps == Steps::rounds ? "rounds" : "rows";
}

// The shares of the training rows under Steps::rows: all, 1 / factor, 1 / factor^2 and so on, the least first.
struct RowShares {
  int factor = 3;
  Eigen::Index min_rows = 100;  // no share is smaller
};

// What concerns folds and fits. What concerns the search is in Options.
struct TuneOptions {
  bool refit = true;
  bool train_scores = false;
  Pooling pooling = Pooling::automatic;

  // A fold that throws fails its trial, unless it is given this score, or is to end the search with its error.
  std::optional<double> failure_score{};
  bool throw_on_failure = false;

  // The most memory that is kept from one candidate to the next.
  std::size_t shared_bytes = std::size_t{256} << 20;

  // Shows models the other candidates of a grid, so that they can plan their work. Of hone's models, only a
  // warm-started SVM scores differently for it.
  bool look_ahead = true;

  // What the pruner of Options judges. Without one, folds are not pruned, and rounds and rows get successive halving.
  Steps steps = Steps::folds;
  RowShares row_shares{};
};

}  // namespace hone
