#pragma once

#include <algorithm>
#include <array>
#include <cmath>
#include <functional>
#include <span>

#include <hone/report/folds.hpp>
#include <hone/support/config.hpp>
#include <hone/support/error.hpp>
#include <hone/support/spread.hpp>

namespace hone {
namespace detail {

HONE_INLINE double critical_t(std::size_t freedom) {
  if (freedom <= 3) return std::array{12.706, 4.303, 3.182}[freedom - 1];
  const double inverse = 1 / to_double(freedom);
  return 1.959964 + inverse * (2.372271 + inverse * (2.822499 + inverse * (2.555850 + inverse * 1.589534)));
}

// The successful trials, best first. With repeats, points that fail more often than the best are left out.
inline std::vector<std::size_t> rivals_of_best(const History& history) {
  std::vector<std::size_t> numbers = history.top(history.size());
  const double limit = history.merit(*history.best()).unreliability;
  std::erase_if(numbers, [&](std::size_t number) { return history.merit(history[number]).unreliability > limit; });
  return numbers;
}

HONE_INLINE std::vector<std::size_t> within_one_standard_error(const History& history) {
  const std::span<const double> folds = history.best()->fold_scores();
  require(!folds.empty(), "the best trial has no scores of single folds, so there is no standard error");
  const double limit = history.mean_loss(*history.best()) + Spread(folds).standard_error();
  std::vector<std::size_t> numbers = rivals_of_best(history);
  std::erase_if(numbers, [&](std::size_t number) { return history.mean_loss(history[number]) > limit; });
  return numbers;
}

}  // namespace detail

HONE_INLINE std::vector<std::size_t> tied_with_best(const Results& trials) {
  std::vector<std::size_t> tied;
  if (!trials.has_best()) return tied;
  const History& history = trials.history();
  const std::span<const double> best = history.best()->fold_scores();
  if (best.empty()) return tied;
  const double folds = detail::to_double(best.size());
  const double limit = detail::critical_t(best.size() - 1) * std::sqrt(1 + folds / (folds - 1));
  std::vector<double> differences(best.size());
  for (const std::size_t number : detail::rivals_of_best(history)) {
    const std::span<const double> rival = history[number].fold_scores();
    if (number == history.best()->number || rival.size() != best.size()) continue;
    std::ranges::transform(best, rival, differences.begin(), std::minus());
    const detail::Spread spread(differences);
    if (std::abs(spread.mean) <= limit * spread.standard_error()) tied.push_back(number);
  }
  return tied;
}

}  // namespace hone
