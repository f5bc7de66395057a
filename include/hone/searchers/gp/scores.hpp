// Acquisition functions over a space: from posteriors to a score for each candidate. Higher is better.
#pragma once

#include <algorithm>
#include <cstddef>
#include <optional>
#include <span>
#include <utility>
#include <vector>

#include <hone/core/pareto.hpp>
#include <hone/searchers/gp/hypervolume_improvement.hpp>
#include <hone/searchers/gp/plan.hpp>
#include <hone/searchers/gp/space_model.hpp>
#include <hone/searchers/gp/steering.hpp>
#include <hone/support/order.hpp>
#include <hone/surrogates/normal_tail.hpp>

namespace hone::detail {

// The plan's acquisition, for one objective. The plan must outlive the result.
inline RowFunction acquisition_score(const GpPlan& plan, SharedPosterior posterior, double best, std::size_t round,
                                     std::optional<Steering> steering) {
  return [=, &plan](std::span<const UnitRow> rows) {
    const Forecast forecast = posterior->predict(rows);
    std::vector<Belief> beliefs(rows.size());
    for (std::size_t i = 0; i < rows.size(); ++i) {
      const double deviation = forecast.deviations[i];
      beliefs[i] = {forecast.means[i], steering ? steering->tempered(deviation) : deviation, best, round};
    }
    std::vector<double> scores(rows.size());
    plan.acquisition(beliefs, scores);
    for (std::size_t i = 0; steering && i < rows.size(); ++i)
      scores[i] += steering->bonus(rows[i], beliefs[i].deviation);
    return scores;
  };
}

// The Pareto front of the fantasies and of the first `successes` observations, thinned if it is large.
inline std::vector<Values> observed_front(const std::vector<SharedPosterior>& objectives, std::size_t successes) {
  const std::size_t fantasies = objectives.front()->fantasies().size();
  std::vector<Values> results(fantasies + successes, Values(objectives.size()));
  for (std::size_t k = 0; k < objectives.size(); ++k) {
    for (std::size_t i = 0; i < fantasies; ++i) results[i][k] = objectives[k]->fantasies()[i];
    for (std::size_t i = 0; i < successes; ++i) results[fantasies + i][k] = objectives[k]->observations().targets[i];
  }
  std::vector<bool> on_front(results.size());
  for (const std::size_t i : non_dominated(results)) on_front[i] = true;
  const std::size_t most = HypervolumeImprovement::largest_front(objectives.size());
  std::vector<Values> front;
  for (std::size_t i = 0; i < results.size() && front.size() < most; ++i) {
    if (on_front[i]) front.push_back(results[i]);
  }
  return front;
}

// The logarithm of the expected hypervolume improvement, given a posterior for each objective.
inline RowFunction hypervolume_score(const std::vector<SharedPosterior>& objectives, std::size_t successes) {
  constexpr double reference_margin = 0.1;  // beyond the worst result, as a share of the results' range
  Values reference(objectives.size());
  for (std::size_t k = 0; k < objectives.size(); ++k) {
    const std::vector<double>& targets = objectives[k]->observations().targets;
    const auto [best, worst] =
        std::minmax_element(targets.begin(), targets.end() - std::ssize(objectives[k]->fantasies()));
    reference[k] = *worst + reference_margin * (*worst - *best);
  }
  return [objectives, improvement = HypervolumeImprovement(observed_front(objectives, successes), reference)](
             std::span<const UnitRow> rows) {
    std::vector<Forecast> forecasts(objectives.size());
    for (std::size_t k = 0; k < objectives.size(); ++k) forecasts[k] = objectives[k]->predict(rows);
    std::vector<double> scores(rows.size());
    Values means(objectives.size());
    Values deviations(objectives.size());
    for (std::size_t i = 0; i < rows.size(); ++i) {
      for (std::size_t k = 0; k < objectives.size(); ++k) {
        means[k] = forecasts[k].means[i];
        deviations[k] = forecasts[k].deviations[i];
      }
      scores[i] = improvement.log_expected(means, deviations);
    }
    return scores;
  };
}

// Adds `power` times the logarithm of the probability of feasibility (Gardner et al. 2014).
inline RowFunction with_feasibility(RowFunction score, SharedPosterior constraints, double power) {
  return [score = std::move(score), constraints, power](std::span<const UnitRow> rows) {
    std::vector<double> scores = score(rows);
    const auto [means, deviations] = constraints->predict(rows);
    for (std::size_t i = 0; i < rows.size(); ++i)
      scores[i] += power * log_normal_cdf((constraints->observations().zero - means[i]) / deviations[i]);
    return scores;
  };
}

}  // namespace hone::detail
