#pragma once

#include <hone/core/curve.hpp>
#include <hone/core/leaderboard.hpp>
#include <hone/support/config.hpp>
#include <hone/support/numeric.hpp>

namespace hone {

HONE_INLINE double Runs::unreliability() const {
  if (infeasible == 0 && successes > cut_short) return 0;
  return 1 - detail::to_double(successes) / detail::to_double(successes + infeasible + cut_short);
}

namespace detail {

HONE_INLINE void Leaderboard::add(const Merit& merit) {
  if (merit.number > best_.number && merit.loss >= best_.loss) return;
  order_.insert(merit);
  while (!order_.begin()->ties_with(*order_.rbegin())) order_.erase(*order_.rbegin());
  find_best();
}

HONE_INLINE void Leaderboard::count_start(std::size_t first) {
  if (first >= points_.size()) points_.resize(first + 1);
  ++points_[first].started;
}

HONE_INLINE void Leaderboard::add_run(std::size_t first, const Record& trial, const Directions& directions) {
  PointStatistics& statistics = points_[first];
  Runs& runs = statistics.runs;
  if (runs.first_success != Runs::none) order_.erase(merit_of(runs));
  if (trial.state == TrialState::complete) statistics.add_values(trial.values, directions);
  if (trial.succeeded()) {
    if (runs.successes++ == 0) statistics.set_first_success(trial, directions.sign());
  } else if (!trial.feasible()) {
    ++runs.infeasible;
  } else {
    ++runs.cut_short;
    if (trial.state == TrialState::pruned) statistics.pruned_at.push_back(trial.curve.back());
  }
  if (runs.first_success == Runs::none) return;
  order_.insert(merit_of(runs));
  find_best();
}

HONE_INLINE void Leaderboard::PointStatistics::set_first_success(const Record& trial, double sign) {
  runs.first_success = trial.number;
  for (const Report& last : pruned_at) {
    if (reported_loss(last, sign) <= loss_at(trial.curve, last.step, sign).value_or(-huge)) --runs.cut_short;
  }
}

HONE_INLINE void Leaderboard::PointStatistics::add_values(const Values& values, const Directions& directions) {
  if (complete++ == 0) compensation = runs.mean_losses = Values(values.size());
  const double count = to_double(complete);
  for (std::size_t k = 0; k < values.size(); ++k) {
    double& mean = runs.mean_losses[k];
    const double step = (directions.sign(k) * values[k] / count - mean / count) + compensation[k] * (1 - 1 / count);
    const double next = mean + step;
    compensation[k] = step - (next - mean);
    mean = next;
  }
}

HONE_INLINE void Leaderboard::find_best() {
  const Merit& lowest = *order_.begin();
  best_ = lowest;
  for (auto each = order_.begin(); each != order_.end() && lowest.ties_with(*each);
       each = order_.upper_bound({each->unreliability, each->loss, Runs::none})) {
    if (each->number < best_.number) best_ = *each;
  }
}

}  // namespace detail
}  // namespace hone
