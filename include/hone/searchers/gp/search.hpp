// The loop of Bayesian optimisation: choose the trials to model, condition on them, and maximise an acquisition.
#pragma once

#include <algorithm>
#include <cstddef>
#include <map>
#include <memory>
#include <numeric>
#include <optional>
#include <span>
#include <utility>
#include <vector>

#include <hone/core/searcher.hpp>
#include <hone/searchers/common.hpp>
#include <hone/searchers/gp/candidate_search.hpp>
#include <hone/searchers/gp/earlier_study.hpp>
#include <hone/searchers/gp/initial_design.hpp>
#include <hone/searchers/gp/observations.hpp>
#include <hone/searchers/gp/plan.hpp>
#include <hone/searchers/gp/scores.hpp>
#include <hone/searchers/gp/space_model.hpp>
#include <hone/searchers/gp/steering.hpp>
#include <hone/searchers/gp/windows.hpp>
#include <hone/surrogates/leaders.hpp>

namespace hone::detail {

class GpSearch {
 public:
  GpSearch(GpPlan plan, const Problem& problem)
      : plan_(std::move(plan)), earlier_(learn_from_earlier(problem.schema, plan_)) {
    if (problem.guess) design_.push_back(filled_with_middles(problem.schema, *problem.guess));
    if (earlier_.best) design_.push_back(*earlier_.best);
    for (const Point& point : initial_design(problem, to_size(plan_.initial_trials), plan_.tuning))
      design_.push_back(point);
  }

  // The model of the earlier study refers to the plan.
  GpSearch(const GpSearch&) = delete;
  GpSearch& operator=(const GpSearch&) = delete;

  Proposal propose(const History& history, Rng& rng) {
    if (history.counted() < design_.size()) {
      for (const Point& point : design_) {
        if (history.times_tried(point) == 0 && history.admits(point)) return point;
      }
      return Proposal::any();
    }
    if (plan_.domain_reduction) check_one_objective("DomainReduction", history);
    if (history.finished().size() < 2) return Proposal::any();
    catch_up(history);

    Sample sample{history, modelled_trials(history, history.finished().size()), Region(history.schema())};
    if (history.finished().size() > most_points && history.objectives() == 1 && rng.chance(local_share))
      make_local(sample);
    const RowFunction score = objective_score(sample, rng);
    if (!score) return Proposal::any();

    std::vector<std::size_t> parents(std::min(sample.trials.size(), history.objectives() > 1 ? front_parents : elite));
    for (std::size_t i = 0; i < parents.size(); ++i) parents[i] = sample.trials[i].number;
    const Region region =
        plan_.domain_reduction ? reduced_domain(*plan_.domain_reduction, history, design_.size()) : sample.frame;
    return CandidateSearch(history, region, constrained(score, sample), plan_.tuning, rng).best(parents);
  }

 private:
  // The cost of conditioning is cubic, so beyond this only the best and the latest trials are modelled, half each.
  static constexpr std::size_t most_points = 128;
  static constexpr std::size_t most_fantasies = 64;
  static constexpr std::size_t most_objectives = 8;  // in one proposal

  // Beyond `most_points`, this share of the proposals models only the box around the best trials.
  static constexpr double local_share = 0.5;
  static constexpr std::size_t local_leaders = 16;
  static constexpr std::size_t most_local_points = 64;

  // The best trials, which compete to be the incumbent and which candidates mutate. A Pareto front needs more.
  static constexpr std::size_t elite = 8;
  static constexpr std::size_t front_parents = 32;

  // A model's output is an objective's number, or this.
  static constexpr std::size_t constraints = ~std::size_t{0};

  // The trials on which one proposal is based.
  struct Sample {
    const History& history;
    std::vector<Standing> trials;  // best first
    Region frame;
    bool local = false;

    std::size_t successes() const {
      const auto succeeded = [](const Standing& each) { return each.tier == Standing::Tier::succeeded; };
      return to_size(std::count_if(trials.begin(), trials.end(), succeeded));
    }
  };

  std::vector<Standing> modelled_trials(const History& history, std::size_t finished) const {
    return leaders_.with_latest(history, finished <= most_points ? finished : most_points / 2);
  }

  // Hyperparameters are fitted whenever the finished trials have grown by a tenth, or by 32, and kept in between.
  // The counts are fixed, so that a resumed search fits on the same trials.
  static std::size_t next_refit(std::size_t last) { return last + std::clamp<std::size_t>(last / 10, 1, 32); }

  void catch_up(const History& history) {
    if (next_refit(refit_) <= history.finished().size()) {
      while (next_refit(refit_) <= history.finished().size()) refit_ = next_refit(refit_);
      leaders_.update(history, refit_);
      refit_trials_ = modelled_trials(history, refit_);
      hyperparameters_.clear();
    }
    leaders_.update(history);
    table_.update(history);
  }

  // A model of just the best trials' neighbourhood resolves what a model of the whole space takes for noise.
  void make_local(Sample& sample) const {
    const Schema& schema = sample.history.schema();
    sample.frame = Region(schema, rows_of(std::span(sample.trials).first(local_leaders)));
    std::erase_if(sample.trials,
                  [&](const Standing& each) { return !sample.frame.contains(schema, table_[each.number]); });
    sample.trials.resize(std::min(sample.trials.size(), most_local_points));
    sample.local = true;
  }

  std::vector<UnitRow> rows_of(std::span<const Standing> trials) const {
    std::vector<UnitRow> rows(trials.size());
    for (std::size_t i = 0; i < rows.size(); ++i) rows[i] = table_[trials[i].number];
    return rows;
  }

  Observations observations_of(const History& history, std::span<const Standing> trials, std::size_t output) const {
    return output == constraints ? constraint_observations(history, table_, trials)
                                 : loss_observations(history, trials, rows_of(trials), output, plan_.tuning);
  }

  SpacePrior prior_of(const Sample& sample, std::size_t output) const {
    const Schema& schema = sample.history.schema();
    if (output == constraints) return {schema, plan_, sample.frame, 0};
    if (sample.history.objectives() > 1) return {schema, plan_, sample.frame, plan_.tuning.multi_objective_prior_mean};
    return {schema, plan_, sample.frame, plan_.tuning.prior_mean, earlier_.posterior_mean};
  }

  // Those of the last refit. A local model has its own, and so has one whose results were all the same at the refit.
  GpHyperparameters hyperparameters_of(const Sample& sample, std::size_t output, const SpacePrior& prior,
                                       const Observations& current) {
    if (sample.local) return prior.fit(current);
    if (const auto known = hyperparameters_.find(output); known != hyperparameters_.end()) return known->second;
    const Observations at_refit = observations_of(sample.history, refit_trials_, output);
    if (!at_refit.informative) return prior.fit(current);
    return hyperparameters_[output] = prior.fit(at_refit);
  }

  // Running trials join an objective's as fantasy observations. Null if all the sample's results are the same.
  SharedPosterior posterior_of(const Sample& sample, std::size_t output) {
    const Observations observations = observations_of(sample.history, sample.trials, output);
    if (!observations.informative) return nullptr;
    const SpacePrior prior = prior_of(sample, output);
    SharedPosterior posterior = std::make_shared<const SpacePosterior>(
        prior, observations, hyperparameters_of(sample, output, prior, observations));
    const std::span pending(sample.history.pending());
    if (pending.empty() || output == constraints) return posterior;
    std::vector<UnitRow> rows;
    for (const std::size_t number : pending.last(std::min(pending.size(), most_fantasies)))
      rows.push_back(table_[number]);
    return std::make_shared<const SpacePosterior>(posterior->with_fantasies(rows));
  }

  // Empty if there is nothing to learn from.
  RowFunction objective_score(const Sample& sample, Rng& rng) {
    // Until a trial has met the constraints, only meeting them counts.
    if (sample.trials.front().tier == Standing::Tier::infeasible)
      return [](std::span<const UnitRow> rows) { return std::vector<double>(rows.size()); };
    return sample.history.objectives() > 1 ? multi_objective_score(sample, rng) : single_objective_score(sample);
  }

  RowFunction single_objective_score(const Sample& sample) {
    const SharedPosterior posterior = posterior_of(sample, 0);
    if (!posterior) return {};

    // With noise the lowest result is partly luck, so the incumbent is the one of the elite with the best mean.
    const auto contenders =
        std::span(posterior->observations().rows).first(std::clamp<std::size_t>(sample.successes(), 1, elite));
    const std::vector<double> means = posterior->predict(contenders).means;
    const std::size_t incumbent = to_size(std::min_element(means.begin(), means.end()) - means.begin());
    double best = means[incumbent];
    for (const double fantasy : posterior->fantasies()) best = std::min(best, fantasy);

    const History& history = sample.history;
    std::optional<Steering> steering;
    if (plan_.steering) {
      best -= plan_.tuning.noise_margin * posterior->noise_deviation(incumbent);
      const std::size_t finished = history.finished().size();
      const std::size_t until_best = std::min(finished, history.counted_before(sample.trials.front().number) + 1);
      steering.emplace(plan_.tuning, history.schema(), sample.frame, contenders[incumbent], finished,
                       finished - until_best);
    }
    return acquisition_score(plan_, posterior, best, history.counted() - design_.size(), steering);
  }

  RowFunction multi_objective_score(const Sample& sample, Rng& rng) {
    std::vector<std::size_t> chosen(sample.history.objectives());
    std::iota(chosen.begin(), chosen.end(), std::size_t{0});
    if (chosen.size() > most_objectives) {
      rng.shuffle(chosen);
      chosen.resize(most_objectives);
    }
    std::vector<SharedPosterior> posteriors;
    for (const std::size_t objective : chosen) {
      if (SharedPosterior posterior = posterior_of(sample, objective)) posteriors.push_back(std::move(posterior));
    }
    return posteriors.empty() ? RowFunction() : hypervolume_score(posteriors, sample.successes());
  }

  RowFunction constrained(const RowFunction& score, const Sample& sample) {
    const auto feasible = [&](const Standing& each) { return sample.history[each.number].feasible(); };
    if (std::all_of(sample.trials.begin(), sample.trials.end(), feasible)) return score;
    const SharedPosterior posterior = posterior_of(sample, constraints);
    return posterior ? with_feasibility(score, posterior, plan_.tuning.feasibility_power) : score;
  }

  GpPlan plan_;
  EarlierStudy earlier_;
  std::vector<Point> design_;
  UnitTable table_;
  Leaders leaders_{most_points / 2};
  std::size_t refit_ = 0;  // how many trials had finished at the last refit
  std::vector<Standing> refit_trials_;
  std::map<std::size_t, GpHyperparameters> hyperparameters_;  // of the last refit, by output, once they are needed
};

}  // namespace hone::detail
