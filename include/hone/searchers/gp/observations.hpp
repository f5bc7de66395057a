// Finished trials as training data for a model of an objective, or of the constraints.
#pragma once

#include <algorithm>
#include <cmath>
#include <cstddef>
#include <span>
#include <utility>
#include <vector>

#include <hone/core/history.hpp>
#include <hone/searchers/gp/tuning.hpp>
#include <hone/searchers/gp/warp.hpp>
#include <hone/support/order.hpp>
#include <hone/support/spread.hpp>
#include <hone/surrogates/unit_table.hpp>

namespace hone::detail {

struct Observations {
  std::vector<UnitRow> rows;
  std::vector<double> targets;        // with mean 0 and deviation 1
  std::vector<double> noise_weights;  // as in `GpData`
  double zero;                        // the target that stands for a result of 0
  bool informative;                   // not all results are the same
};

inline Observations standardised_observations(std::vector<UnitRow> rows, std::vector<double> results) {
  const Spread spread(results);
  for (double& result : results) result = spread.standardised(result);
  std::vector<double> noise_weights(results.size());
  return {std::move(rows), std::move(results), std::move(noise_weights), spread.standardised(0), spread.deviation > 0};
}

// One row for each of the sample, which is sorted best first. A trial without a final value is imputed a poor one:
// a pruned trial is placed in the worse half, by how far it got, and a failed one with the worst.
inline Observations loss_observations(const History& history, std::span<const Standing> sample,
                                      std::vector<UnitRow> rows, std::size_t objective, const GpTuning& tuning) {
  std::vector<double> losses;
  std::size_t successes = 0;
  for (const Standing& standing : sample) {
    if (standing.tier == Standing::Tier::succeeded) ++successes;
    if (standing.tier <= Standing::Tier::infeasible)
      losses.push_back(history.loss(history[standing.number], objective));
  }
  // With several objectives the whole front matters, and not only each objective's best.
  const bool favour_best = history.objectives() <= 1;
  std::vector<double> targets = warp_losses(losses, tuning.warp_stretch, favour_best ? tuning.warp_power : 1);
  double middle = typical_size(targets);
  double worst = middle > 0 ? *std::max_element(targets.begin(), targets.end()) : 1;
  if (successes > 0 && successes < losses.size()) {  // infeasible trials may well score better than every success
    constexpr double least_worst_over_middle = 1.25;
    middle = std::max(middle, typical_size({targets.begin(), targets.begin() + to_index(successes)}));
    worst = std::max(worst, least_worst_over_middle * middle);
  }
  for (std::size_t i = losses.size(); i < sample.size(); ++i) {
    const double share = to_double(i - losses.size()) / to_double(sample.size() - losses.size());
    targets.push_back(sample[i].tier == Standing::Tier::pruned ? middle + share * (worst - middle) : worst);
  }
  Observations observations = standardised_observations(std::move(rows), std::move(targets));
  if (!favour_best) return observations;

  // Poor settings give erratic results, and how poor hardly matters. So the model fits the good ones more closely.
  const std::vector<double> ranks = mid_ranks(observations.targets);
  for (std::size_t i = 0; i < ranks.size(); ++i) {
    const double quantile = (ranks[i] + 0.5) / to_double(ranks.size());
    observations.noise_weights[i] = std::exp(tuning.noise_growth * (quantile - 0.5));
  }
  return observations;
}

// Of those in the sample that measured a constraint. It holds where the target is below `zero`.
inline Observations constraint_observations(const History& history, const UnitTable& table,
                                            std::span<const Standing> sample) {
  std::vector<UnitRow> rows;
  std::vector<double> excesses;
  for (const Standing& standing : sample) {
    const Record& trial = history[standing.number];
    if (!trial.measured_a_constraint()) continue;
    rows.push_back(table[standing.number]);
    excesses.push_back(trial.excess);
  }
  return standardised_observations(std::move(rows), warp_excesses(excesses));
}

}  // namespace hone::detail
