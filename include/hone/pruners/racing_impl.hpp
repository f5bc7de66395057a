#pragma once

#include <algorithm>
#include <cmath>
#include <iterator>
#include <optional>
#include <utility>
#include <vector>

#include <hone/pruners/racing.hpp>
#include <hone/support/config.hpp>

namespace hone {

HONE_INLINE bool Racing::should_prune(const History& history, const Record& trial) {
  detail::check_pruner(confidence >= 0.5 && confidence < 1, "Racing: confidence", confidence,
                       "at least 0.5 and below 1");
  detail::check_pruner(min_folds >= 1, "Racing: min_folds", min_folds, "at least 1");
  if (!detail::Incumbent::is_reliable(history) || std::ssize(trial.curve) < min_folds) return false;
  const Record* const best = history.best();
  const Report& last = trial.curve.back();
  const auto bar = memory.incumbent.loss_at(history, last.step);
  if (!bar || best->curve.size() < 2 || last.step >= best->curve.back().step) return false;
  if (!is_finite(last.value)) return true;
  learn(history, *best);
  const double run = detail::to_double(trial.curve.size());
  const double deficit = detail::reported_loss(last, detail::sign_of(history)) - *bar;
  if (deficit <= 0) return false;
  // A few folds give a poor variance estimate, so it is shrunk towards that of other trials.
  constexpr double prior_folds = 2;
  const double variance =
      (prior_folds * memory.pooled_variance + sum_of_squares(trial, best)) / (prior_folds + run - 1);
  const auto left = best->curve.end() - std::ranges::upper_bound(best->curve, last.step, {}, &Report::step);
  // The standard error of the mean difference, with the finite population correction.
  const double error = std::sqrt(variance / run * detail::to_double(left) / detail::to_double(best->curve.size()));
  return deficit > detail::normal_quantile(confidence) * error;
}

HONE_INLINE double Racing::sum_of_squares(const Record& trial, const Record* rival) {
  double squares = 0;
  std::optional<double> previous;
  for (std::size_t i = 0; i < trial.curve.size(); ++i) {
    const auto offset = rival != nullptr ? loss_at(rival->curve, trial.curve[i].step, 1) : 0;
    if (!offset) continue;
    const double mean = trial.curve[i].value - *offset;
    squares += detail::to_double(i * (i + 1)) * detail::square(mean - previous.value_or(mean));
    previous = mean;
  }
  return squares;
}

HONE_INLINE void Racing::learn(const History& history, const Record& best) {
  constexpr std::size_t remembered = 15;
  bool changed = std::exchange(memory.best, best.number) != best.number;  // with repeats, a failure can do that
  memory.finished.for_each_new(history, [&](const Record& other) {
    if (other.state != TrialState::complete) return;
    memory.recent.push_back(other.number);
    if (memory.recent.size() > remembered) memory.recent.pop_front();
    changed = true;
  });
  if (!changed) return;
  std::vector<double> sums;
  for (const std::size_t number : memory.recent) {
    const double squares =
        history[number].curve.size() == best.curve.size() ? sum_of_squares(history[number], &best) : 0;
    if (is_finite(squares) && squares > 0) sums.push_back(squares);
  }
  std::ranges::sort(sums);
  const double usual = sums.empty() ? sum_of_squares(best, nullptr) : sums[sums.size() / 2];
  memory.pooled_variance = usual / detail::to_double(best.curve.size() - 1);
}

}  // namespace hone
