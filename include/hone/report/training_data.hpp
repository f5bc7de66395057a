// What an analysis learns from each trial, by the rule of core/standing.hpp.
#pragma once

#include <algorithm>
#include <cstddef>
#include <optional>
#include <vector>

#include <hone/core/history.hpp>
#include <hone/report/pruned_losses.hpp>
#include <hone/report/trial_forest.hpp>
#include <hone/support/error.hpp>

namespace hone::detail {

class TrainingData {
 public:
  TrainingData(const History& history, std::size_t objective) : history_(&history), objective_(objective) {
    std::vector<const Record*> finished;
    std::vector<const Record*> scored;
    std::vector<const Record*> complete;
    for (const std::size_t number : history.finished()) {
      const Record& trial = *finished.emplace_back(&history[number]);
      if (!failed(trial)) scored.push_back(&trial);
      if (!failed(trial) && !pruned(trial)) complete.push_back(&trial);
    }
    require(!complete.empty() && scored.size() >= 2 && history.schema().size() > 0,
            "an analysis needs a parameter and 2 complete trials, but has {} and {}", history.schema().size(),
            complete.size());
    require(objective < history.objectives(), "there is no objective {}: the study has {}", objective,
            history.objectives());

    PrunedLosses estimates(history, complete, objective);
    losses_.trials = thinned(scored);
    for (const Record* trial : losses_.trials)
      losses_.targets.push_back(pruned(*trial) ? estimates.bounded(*trial) : history.loss(*trial, objective));
    cap_outliers(losses_.targets);

    finished_ = thinned(finished);
    failure_ = risk_model([&](const Record& trial) { return failed(trial); });
    infeasibility_matters_ = risk_model([](const Record& trial) { return !trial.feasible(); }).has_value();
    collect_outcomes(estimates);
  }

  // Losses in the score's units: of complete trials, feasible or not, and estimates for pruned ones.
  const Examples& losses() const { return losses_; }

  // How well trials did, in no unit: as `losses`, but one that is `lost` is worse than any other.
  const Examples& outcomes() const { return outcomes_; }

  const std::vector<const Record*>& finished() const { return finished_; }

  // Whether the trial failed or broke a constraint, and the parameters predict that.
  bool lost(const Record& trial) const {
    return (failure_ && failed(trial)) || (infeasibility_matters_ && !trial.feasible());
  }

  double chance_of_a_score(UnitRow row) const { return failure_ ? 1 - failure_->at(row) : 1; }

 private:
  static constexpr std::size_t most_trials = 4000;

  // With fewer trials a significance test has no power, so any pattern is accepted.
  static constexpr std::size_t fewest_to_test = 20;

  bool failed(const Record& trial) const { return history_->standing(trial).tier == Standing::Tier::failed; }
  bool pruned(const Record& trial) const { return history_->standing(trial).tier == Standing::Tier::pruned; }

  // The opening trials are the most spread out, so all of those are kept, and of the rest an even share.
  static std::vector<const Record*> thinned(const std::vector<const Record*>& trials) {
    if (trials.size() <= most_trials) return trials;
    constexpr std::size_t half = most_trials / 2;
    std::vector<const Record*> sample(trials.begin(), trials.begin() + half);
    for (std::size_t i = 0; i < half; ++i) sample.push_back(trials[half + i * (trials.size() - half) / half]);
    return sample;
  }

  // Winsorises the worst 1%, since one diverged trial would otherwise account for all the variance.
  static void cap_outliers(std::vector<double>& losses) {
    const double cap = sorted(losses)[losses.size() - 1 - (losses.size() + 80) / 100];
    for (double& loss : losses) loss = std::min(loss, cap);
  }

  // A model of the chance of a failure or a broken constraint. There is none if the parameters do not predict that,
  // as with a lost connection, since the noise would lend importance to all of them.
  template <class Happened>
  std::optional<TrialForest> risk_model(const Happened& happened) const {
    Examples examples{finished_};
    for (const Record* trial : finished_) examples.targets.push_back(happened(*trial) ? 1 : 0);
    if (std::ranges::min(examples.targets) == std::ranges::max(examples.targets)) return std::nullopt;
    TrialForest forest(history_->schema(), examples);
    if (finished_.size() >= fewest_to_test && forest.skill() < 2.5) return std::nullopt;
    return forest;
  }

  void collect_outcomes(PrunedLosses& estimates) {
    std::vector<const Record*> losers;
    for (const Record* trial : failure_ ? finished_ : losses_.trials) {
      if (lost(*trial)) {
        losers.push_back(trial);
      } else {
        outcomes_.trials.push_back(trial);
        outcomes_.targets.push_back(pruned(*trial) ? estimates.extrapolated(*trial)
                                                   : history_->loss(*trial, objective_));
      }
    }
    if (!outcomes_.targets.empty()) cap_outliers(outcomes_.targets);
    if (losers.empty()) return;
    // The others go from 0 to 1, and the lost ones lie half as far again behind.
    if (!outcomes_.targets.empty()) {
      const auto [best, worst] = std::ranges::minmax(outcomes_.targets);
      for (double& loss : outcomes_.targets) loss = worst > best ? half_gap(loss, best) / half_gap(worst, best) : 0;
    }
    outcomes_.trials.insert(outcomes_.trials.end(), losers.begin(), losers.end());
    outcomes_.targets.resize(outcomes_.trials.size(), 1.5);
  }

  const History* history_;
  std::size_t objective_;
  std::vector<const Record*> finished_;
  Examples losses_;
  Examples outcomes_;
  std::optional<TrialForest> failure_;
  bool infeasibility_matters_ = false;
};

}  // namespace hone::detail
