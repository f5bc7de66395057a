// What a sample of finished trials says about an objective, or about the constraints.
#pragma once

#include <algorithm>
#include <cmath>
#include <cstddef>
#include <span>
#include <utility>
#include <vector>

#include <hone/core/history.hpp>
#include <hone/support/spread.hpp>
#include <hone/surrogates/unit_table.hpp>
#include <hone/surrogates/warp.hpp>

namespace hone::detail {

// Results at some points, with mean 0 and deviation 1.
struct Evidence {
  std::vector<UnitRow> rows{};
  std::vector<double> targets{};
  std::vector<double> noisiness{};
  double zero = 0;           // the target that stands for a result of 0
  bool informative = false;  // not all are the same

  void standardise() {
    const Spread spread(targets);
    for (double& target : targets) target = spread.standardised(target);
    zero = spread.standardised(0);
    informative = spread.deviation > 0;
    noisiness = std::vector<double>(targets.size());
  }
};

// One row for each of the sample, which is sorted best first. A trial without a final value is taken to be poor:
// a pruned one is placed in the worse half, by how far it got, and a failed one with the worst.
inline Evidence loss_evidence(const History& history, std::span<const Standing> sample, std::vector<UnitRow> rows,
                              std::size_t objective) {
  Evidence evidence{std::move(rows)};
  std::vector<double> losses;
  std::size_t successes = 0;
  for (const Standing& standing : sample) {
    if (standing.tier == Standing::Tier::succeeded) ++successes;
    if (standing.tier <= Standing::Tier::infeasible)
      losses.push_back(history.loss(history[standing.number], objective));
  }
  const bool trade_offs = history.objectives() > 1;  // the whole front matters, and not only each objective's best
  evidence.targets = warp_losses(losses, trade_offs ? 1 : 0.27);
  double middle = typical_size(evidence.targets);
  double worst = middle > 0 ? *std::max_element(evidence.targets.begin(), evidence.targets.end()) : 1;
  if (successes > 0 && successes < losses.size()) {  // infeasible trials may well score better than every success
    middle = std::max(middle, typical_size({evidence.targets.begin(), evidence.targets.begin() + to_index(successes)}));
    worst = std::max(worst, 1.25 * middle);
  }
  for (std::size_t i = losses.size(); i < sample.size(); ++i) {
    const double share = to_double(i - losses.size()) / to_double(sample.size() - losses.size());
    evidence.targets.push_back(sample[i].tier == Standing::Tier::pruned ? middle + share * (worst - middle) : worst);
  }
  evidence.standardise();
  if (trade_offs) return evidence;

  // Poor settings give erratic results, and how poor hardly matters. So the model fits the good ones more closely.
  evidence.noisiness = rank_shares(evidence.targets);
  for (double& each : evidence.noisiness) each = std::exp(4.6 * (each - 0.5));
  return evidence;
}

// Of the trials that measured a constraint. It holds below `zero`.
inline Evidence excess_evidence(const History& history, const UnitTable& table, std::span<const Standing> sample) {
  Evidence evidence;
  std::vector<double> excesses;
  for (const Standing& standing : sample) {
    const Record& trial = history[standing.number];
    if (!trial.measured_a_constraint()) continue;
    evidence.rows.push_back(table[standing.number]);
    excesses.push_back(trial.excess);
  }
  evidence.targets = warp_excesses(excesses);
  evidence.standardise();
  return evidence;
}

}  // namespace hone::detail
