// The one loop over folds. Validation on data and on row numbers, out-of-fold prediction and AutoML all run in it.
#pragma once

#include <algorithm>
#include <cstddef>
#include <exception>
#include <functional>
#include <utility>
#include <vector>

#include <hone/support/error.hpp>
#include <hone/support/numeric.hpp>
#include <hone/support/parallel.hpp>
#include <hone/validation/estimator_type.hpp>
#include <hone/validation/metric.hpp>

namespace hone::detail {

// What one fold gave. An evaluation fills in as much as it has.
struct FoldResult {
  ModelHandle model{};
  Predictions predictions{};          // out of fold: those of `model` for the test rows
  std::vector<double> test_scores{};  // by metric
  std::vector<double> train_scores{};
  double fit_seconds = 0;
  double score_seconds = 0;
  bool abandoned = false;  // the fit was stopped, which ends the loop
};

struct FoldLoop {
  std::size_t folds;
  int threads = 1;

  // Called for up to `threads` folds at once.
  std::function<FoldResult(std::size_t fold)> evaluate;

  // The other two are called in the order of the folds, on the caller's thread, so no result depends on `threads`.
  // If this one returns true, the loop ends.
  std::function<bool(std::size_t fold, FoldResult&)> after_fold;

  // Gives the result of a fold that threw. Without it, and for a FatalError, the exception passes on.
  std::function<FoldResult(std::size_t fold, const std::exception&)> on_failure{};

  // False if it ended early.
  bool run() const {
    std::vector<Attempt> batch(std::min(to_size(threads), folds));
    for (std::size_t first = 0; first < folds; first += batch.size()) {
      const std::size_t count = std::min(batch.size(), folds - first);
      if (count == 1) {
        attempt(first, batch.front());
      } else {
        on_threads(static_cast<int>(count), [&](int thread) {
          attempt(first + to_size(thread), batch[to_size(thread)]);
          return false;
        });
      }
      for (std::size_t i = 0; i < count; ++i) {
        FoldResult result = batch[i].error ? recover(first + i, batch[i].error) : std::move(batch[i].result);
        if (result.abandoned || after_fold(first + i, result)) return false;
      }
    }
    return true;
  }

 private:
  struct Attempt {
    FoldResult result;
    std::exception_ptr error;
  };

  void attempt(std::size_t fold, Attempt& made) const {
    try {
      made.result = evaluate(fold);
      made.error = nullptr;
    } catch (...) {
      made.error = std::current_exception();
    }
  }

  FoldResult recover(std::size_t fold, const std::exception_ptr& failure) const {
    try {
      std::rethrow_exception(failure);
    } catch (const FatalError&) {
      throw;
    } catch (const std::exception& error) {
      if (!on_failure) throw;
      return on_failure(fold, error);
    }
  }
};

}  // namespace hone::detail
