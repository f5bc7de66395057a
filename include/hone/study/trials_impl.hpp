#pragma once

#include <map>
#include <string_view>

#include <hone/study/trials.hpp>
#include <hone/support/config.hpp>
#include <hone/support/error.hpp>
#include <hone/support/order.hpp>

namespace hone {

HONE_INLINE std::size_t Results::count(TrialState state) const {
  std::size_t count = 0;
  for (std::size_t number = 0; number < size(); ++number) count += history_[number].state == state ? 1U : 0U;
  return count;
}

HONE_INLINE double Results::mean_value(const Record& trial) const {
  return trial.succeeded() ? history_.problem().directions.sign() * history_.mean_loss(trial) : trial.value;
}

HONE_INLINE std::vector<std::size_t> Results::ranks() const {
  require_one_objective();
  const std::vector<std::size_t> order = history_.top(size());
  std::vector<std::size_t> ranks(size());
  std::size_t ahead = 0;
  std::size_t leader = 0;  // of the present rank
  for (std::size_t i = 0; i < order.size(); ++i) {
    const Record& trial = history_[order[i]];
    const bool tied = i > 0 && history_.merit(history_[leader]).ties_with(history_.merit(trial));
    if (!tied) leader = trial.number;
    ranks[trial.number] = tied ? ranks[leader] : ahead + 1;
    ahead += history_.problem().repeats ? history_.runs_at(trial).successes : 1;
  }
  for (std::size_t number = 0; number < size(); ++number) {
    ranks[number] = history_[number].succeeded() ? ranks[history_.merit(history_[number]).number] : ahead + 1;
  }
  return ranks;
}

HONE_INLINE std::size_t Results::unheeded() const {
  std::size_t count = 0;
  for (const std::size_t number : history_.finished()) {
    const Record& trial = history_[number];
    if (trial.state == TrialState::failed || trial.given) continue;
    if (!trial.unheeded) return 0;
    ++count;
  }
  return count;
}

HONE_INLINE std::vector<std::vector<std::size_t>> Results::fronts(std::size_t most) const {
  std::map<double, std::vector<std::size_t>> by_unreliability;
  for (const std::size_t number : history_.contenders())
    by_unreliability[history_.merit(history_[number]).unreliability].push_back(number);
  std::vector<std::vector<std::size_t>> ranked;
  for (const auto& [unreliability, numbers] : by_unreliability) {
    if (ranked.size() == most) break;
    for (const auto& front : pareto_fronts(mean_losses(numbers), most - ranked.size()))
      ranked.push_back(detail::permuted(numbers, front));
  }
  return ranked;
}

HONE_INLINE double Results::hypervolume(const std::vector<double>& reference) const {
  const std::size_t objectives = history_.objectives();
  if (objectives == 0) return 0;
  detail::require(reference.size() == objectives, "the reference point has {} values, but the study has {} objectives",
                  reference.size(), objectives);
  Values corner(reference);
  for (std::size_t k = 0; k < objectives; ++k) {
    detail::require(is_finite(corner[k]), "the reference point has the value {}, but must be finite", corner[k]);
    corner[k] *= history_.problem().directions.sign(k);
  }
  const auto first = fronts(1);
  return first.empty() ? 0 : hone::hypervolume(mean_losses(first.front()), corner);
}

HONE_INLINE std::string Results::describe(const Record& trial) const { return schema().describe(trial.point); }

HONE_INLINE const Record& Results::record(std::size_t number) const {
  detail::require(number < size(), "there is no trial {}: the study has {}", number, size());
  return history_[number];
}

HONE_INLINE void Results::require_one_objective() const {
  detail::require(history_.objectives() <= 1, "with {} objectives no one trial is the best: see pareto_front()",
                  history_.objectives());
}

HONE_INLINE const Record& Results::best_record() const {
  require_one_objective();
  if (history_.best() != nullptr) return *history_.best();
  detail::require(!empty(), "there is no best trial, since none was run: {}", to_string(stop_reason_));
  std::map<std::string_view, std::size_t> counts;
  const Record* failure = nullptr;  // the first, and if possible one that counts
  for (std::size_t number = 0; number < size(); ++number) {
    const Record& trial = history_[number];
    ++counts[status_of(trial)];
    if (trial.state == TrialState::failed && (failure == nullptr || failure->set_aside > trial.set_aside))
      failure = &trial;
  }
  if (failure != nullptr) {
    detail::fail("there is no best trial: {} of {} failed, the first with: {}", count(TrialState::failed), size(),
                 failure->error);
  }
  detail::fail("there is no best trial: of {}, {} broke a constraint, {}{} were pruned and {} did not finish", size(),
               counts["infeasible"],
               counts.contains("forbidden") ? fmt::format("{} are ruled out by `where`, ", counts["forbidden"]) : "",
               count(TrialState::pruned), history_.pending().size());
}

HONE_INLINE std::vector<Values> Results::mean_losses(const std::vector<std::size_t>& numbers) const {
  std::vector<Values> losses(numbers.size(), Values(history_.objectives()));
  std::vector<double> column(numbers.size());
  for (std::size_t k = 0; k < history_.objectives(); ++k) {
    for (std::size_t i = 0; i < numbers.size(); ++i) column[i] = history_.mean_loss(history_[numbers[i]], k);
    column = detail::without_rounding(std::move(column));
    for (std::size_t i = 0; i < numbers.size(); ++i) losses[i][k] = column[i];
  }
  return losses;
}

}  // namespace hone
