#pragma once

#include <algorithm>
#include <cmath>
#include <cstddef>
#include <deque>
#include <vector>

#include <hone/pruners/common.hpp>

namespace hone {

// For trials that report their mean so far over the same folds, as those of `tune` do. It compares a trial with the
// best one fold by fold, and prunes it once the folds that are left are unlikely to make up its deficit.
struct Racing {
  double confidence = 0.95;
  int min_folds = 1;

  struct Memory {
    detail::FinishedTrials finished;
    std::deque<std::size_t> recent;  // complete trials
    double usual_variance = 0;
  } memory{};

  bool should_prune(const History& history, const Record& trial) {
    detail::check_pruner(confidence >= 0.5 && confidence < 1, "Racing: confidence", confidence,
                         "at least 0.5 and below 1");
    detail::check_pruner(min_folds >= 1, "Racing: min_folds", min_folds, "at least 1");
    const Record* const best = history.best();
    if (best == nullptr || std::ssize(trial.curve) < min_folds || trial.curve.size() >= best->curve.size())
      return false;
    if (!is_finite(trial.curve.back().value)) return true;
    learn(history, *best);
    const double run = detail::to_double(trial.curve.size());
    const double deficit = detail::reported_loss(history, trial.curve.back()) -
                           detail::reported_loss(history, best->curve[trial.curve.size() - 1]);
    if (deficit <= 0) return false;
    // A few folds say little of their own scatter, and one says nothing, so that of other trials counts too.
    constexpr double borrowed_folds = 2;
    const double variance =
        (borrowed_folds * memory.usual_variance + scatter(trial, best)) / (borrowed_folds + run - 1);
    const double error = std::sqrt(variance * (1 / run - 1 / detail::to_double(best->curve.size())));
    return deficit > detail::normal_quantile(confidence) * error;
  }

 private:
  // The sum of squares about their mean of a trial's scores, less those of `rival` if there is one.
  static double scatter(const Record& trial, const Record* rival) {
    const auto mean = [&](std::size_t i) { return trial.curve[i].value - (rival ? rival->curve[i].value : 0); };
    double squares = 0;
    for (std::size_t i = 1; i < trial.curve.size(); ++i) {
      squares += detail::to_double(i * (i + 1)) * detail::square(mean(i) - mean(i - 1));
    }
    return squares;
  }

  // The median variance of recent trials' differences from the best. Until there is one, the best's own variance.
  void learn(const History& history, const Record& best) {
    constexpr std::size_t remembered = 15;
    bool changed = false;
    memory.finished.for_each_new(history, [&](const Record& other) {
      if (other.state != TrialState::complete) return;
      memory.recent.push_back(other.number);
      if (memory.recent.size() > remembered) memory.recent.pop_front();
      changed = true;
    });
    if (!changed) return;
    std::vector<double> scatters;
    for (const std::size_t number : memory.recent) {
      const double squares = history[number].curve.size() == best.curve.size() ? scatter(history[number], &best) : 0;
      if (is_finite(squares) && squares > 0) scatters.push_back(squares);
    }
    std::ranges::sort(scatters);
    const double usual = scatters.empty() ? scatter(best, nullptr) : scatters[scatters.size() / 2];
    memory.usual_variance = usual / detail::to_double(best.curve.size() - 1);
  }
};

}  // namespace hone
