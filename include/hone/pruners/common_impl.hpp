#pragma once

#include <hone/pruners/common.hpp>
#include <hone/support/config.hpp>
#include <hone/support/error.hpp>
#include <hone/support/settings.hpp>

namespace hone::detail {

HONE_INLINE void check_pruner(bool holds, std::string_view field, double value, std::string_view rule) {
  check_setting<FatalError>(holds, field, value, rule);
}

HONE_INLINE std::optional<double> Incumbent::loss_at(const History& history, std::int64_t step) {
  update(history);
  const Record* best = history.best();
  if (best == nullptr) return std::nullopt;
  double mean = 0;
  double count = 0;
  const auto add = [&](const Record& run) {
    if (run.curve.empty()) return;
    const auto loss = hone::loss_at(run.curve, std::min(step, run.curve.back().step), sign_of(history));
    if (loss) mean += 2 * (half_gap(*loss, mean) / ++count);
  };
  history.problem().repeats ? for_each_rival(history, successes_[best->number], add) : add(*best);
  return count > 0 ? std::optional(mean) : std::nullopt;
}

HONE_INLINE bool Incumbent::is_reliable(const History& history) {
  return history.best() != nullptr && history.merit(*history.best()).unreliability == 0;
}

HONE_INLINE bool Incumbent::protects(const History& history, const Record& trial) {
  update(history);
  if (curves_decide_ && !history.problem().repeats) return false;
  const Report& last = trial.curve.back();
  const auto bar = loss_at(history, last.step);
  return !is_reliable(history) || (bar && reported_loss(last, sign_of(history)) <= *bar);
}

HONE_INLINE void Incumbent::update(const History& history) {
  finished_.for_each_new(history, [&](const Record& trial) {
    curves_decide_ = curves_decide_ && trial.feasible() && !trial.forbidden;
    if (history.problem().repeats && trial.succeeded())
      successes_[history.runs_at(trial).first_success].push_back(trial.number);
  });
}

HONE_INLINE const BestReports::Best& BestReports::of(const History& history, const Record& trial, double min_delta) {
  if (!by_trial_.contains(trial.number))
    std::erase_if(by_trial_, [&](const auto& entry) { return history[entry.first].state != TrialState::running; });
  Best& best = by_trial_[trial.number];
  if (best.seen >= trial.curve.size()) best = {};  // the trial has gone back to an earlier step
  while (best.seen < trial.curve.size()) {
    const double loss = reported_loss(trial.curve[best.seen++], sign_of(history));
    if (loss < best.loss - min_delta) best = {loss, best.seen, best.seen};
  }
  return best;
}

}  // namespace hone::detail
