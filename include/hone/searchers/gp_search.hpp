// The state of a search by Gaussian process. Gp and Auto both run on it.
#pragma once

#include <algorithm>
#include <array>
#include <cmath>
#include <cstddef>
#include <functional>
#include <map>
#include <memory>
#include <numeric>
#include <optional>
#include <span>
#include <utility>
#include <vector>

#include <hone/core/searcher.hpp>
#include <hone/searchers/candidate_search.hpp>
#include <hone/searchers/common.hpp>
#include <hone/searchers/domain_reduction.hpp>
#include <hone/searchers/opening.hpp>
#include <hone/searchers/steering.hpp>
#include <hone/support/order.hpp>
#include <hone/surrogates/acquisitions.hpp>
#include <hone/surrogates/earlier_study.hpp>
#include <hone/surrogates/evidence.hpp>
#include <hone/surrogates/hypervolume_gain.hpp>
#include <hone/surrogates/leaders.hpp>
#include <hone/surrogates/space_model.hpp>

namespace hone::detail {

template <class Scalar>
struct GpPlan {
  Profile<Scalar> kernel;
  std::function<double(const Belief&)> acquisition;
  bool steered;
  std::size_t initial_trials;
  std::optional<DomainReduction> domain_reduction;
  EarlierTrials earlier;
};

template <class Scalar>
class GpSearch {
 public:
  GpSearch(GpPlan<Scalar> plan, const Problem& problem)
      : plan_(std::move(plan)), earlier_(plan_.earlier.lessons_for(problem.schema, plan_.kernel)) {
    if (problem.guess) opening_.push_back(filled_with_middles(problem.schema, *problem.guess));
    if (earlier_.best) opening_.push_back(Point(*earlier_.best));
    for (Point& point : opening_design(problem, plan_.initial_trials)) opening_.push_back(std::move(point));
  }

  Proposal propose(const History& history, Rng& rng) {
    if (history.counted() < opening_.size()) {
      for (const Point& point : opening_) {
        if (history.times_tried(point) == 0 && history.admits(point)) return point;
      }
      return Proposal::any();
    }
    if (plan_.domain_reduction) check_one_objective("DomainReduction", history);
    if (history.finished().size() < 2) return Proposal::any();
    catch_up(history);

    Step step{history, sample(history, history.finished().size()), Region(history.schema())};
    if (history.finished().size() > most_points && history.objectives() == 1 && rng.chance(0.5)) zoom_in(step);
    const CandidateSearch::Score score =
        history.objectives() > 1 ? trade_off_score(step, rng) : improvement_score(step);
    if (!score) return Proposal::any();

    std::vector<std::size_t> parents(std::min<std::size_t>(step.sample.size(), history.objectives() > 1 ? 32 : 8));
    for (std::size_t i = 0; i < parents.size(); ++i) parents[i] = step.sample[i].number;
    const Region region =
        plan_.domain_reduction ? reduced_domain(*plan_.domain_reduction, history, opening_.size()) : step.frame;
    return CandidateSearch(history, region, with_feasibility(step, score), rng).best(parents);
  }

 private:
  using Model = SpaceModel<Scalar>;
  using Score = CandidateSearch::Score;

  // The cost of a fit is cubic, so beyond this only the best and the latest trials are modelled.
  static constexpr std::size_t most_points = 128;
  static constexpr std::size_t most_running = 64;
  static constexpr std::size_t most_objectives = 8;            // in one proposal
  static constexpr std::size_t constraints = ~std::size_t{0};  // in place of an objective's number

  // What one proposal is based on.
  struct Step {
    const History& history;
    std::vector<Standing> sample;  // best first
    Region frame;
    bool zoomed = false;
  };

  struct Fitted {
    Model model;
    Evidence evidence;          // the sample's
    std::vector<double> hopes;  // what running trials are expected to give
  };

  using FittedPointer = std::shared_ptr<Fitted>;  // so that a score can hold one without copying it

  std::vector<Standing> sample(const History& history, std::size_t finished) const {
    return leaders_.with_latest(history, finished <= most_points ? finished : most_points / 2);
  }

  // Parameters are fitted afresh at fixed counts of trials, and kept in between. So they follow from the history alone.
  void catch_up(const History& history) {
    std::size_t checkpoint = checkpoint_;
    for (std::size_t next = 0;
         (next = checkpoint + (checkpoint < 20 ? 1 : std::min<std::size_t>(checkpoint / 10, 32))) <=
         history.finished().size();) {
      checkpoint = next;
    }
    if (checkpoint != checkpoint_) {
      checkpoint_ = checkpoint;
      leaders_.update(history, checkpoint);
      checkpoint_sample_ = sample(history, checkpoint);
      logs_.clear();
    }
    leaders_.update(history);
    table_.update(history);
  }

  // A model of just the best trials' neighbourhood resolves what a model of the whole space takes for noise.
  void zoom_in(Step& step) const {
    step.frame = Region(step.history.schema(), rows_of(std::span(step.sample).first(most_points / 8)));
    std::vector<Standing> inside;
    for (const Standing& each : step.sample) {
      if (inside.size() < most_points / 2 && step.frame.contains(step.history.schema(), table_[each.number]))
        inside.push_back(each);
    }
    step.sample = std::move(inside);
    step.zoomed = true;
  }

  std::vector<UnitRow> rows_of(std::span<const Standing> trials) const {
    std::vector<UnitRow> rows(trials.size());
    for (std::size_t i = 0; i < rows.size(); ++i) rows[i] = table_[trials[i].number];
    return rows;
  }

  Evidence evidence_of(const History& history, std::span<const Standing> trials, std::size_t target) const {
    return target == constraints ? excess_evidence(history, table_, trials)
                                 : loss_evidence(history, trials, rows_of(trials), target);
  }

  // Unexplored places are expected to be poor.
  Model model_of(const Step& step, std::size_t target, const Evidence& evidence) const {
    Expectations expectations;
    if (target != constraints)
      expectations = step.history.objectives() > 1 ? Expectations{0.5} : Expectations{1.6, earlier_.hint};
    return {step.history.schema(), plan_.kernel, step.frame, std::move(expectations), evidence};
  }

  // Running trials join as if they had given what the model expects, which removes the doubt that would draw a
  // second trial to the same place. Null if the sample says nothing.
  FittedPointer fit(const Step& step, std::size_t target) {
    const History& history = step.history;
    Evidence evidence = evidence_of(history, step.sample, target);
    if (!evidence.informative) return nullptr;
    const FittedPointer kept(new Fitted{model_of(step, target, evidence), std::move(evidence), {}});
    Fitted& fitted = *kept;
    const std::vector<double> logs = parameters(step, target, fitted.model);
    fitted.model.condition(logs);
    if (history.pending().empty() || target == constraints) return kept;

    Evidence extended = fitted.evidence;
    for (const std::size_t number :
         std::span(history.pending()).last(std::min(history.pending().size(), most_running))) {
      extended.rows.push_back(table_[number]);
    }
    fitted.hopes = fitted.model.predict(std::span(extended.rows).subspan(extended.targets.size())).means;
    for (const double hope : fitted.hopes) {
      extended.targets.push_back(hope);
      extended.noisiness.push_back(0);
    }
    fitted.model = model_of(step, target, extended);
    fitted.model.condition(logs);
    return kept;
  }

  std::vector<double> parameters(const Step& step, std::size_t target, Model& current) {
    if (step.zoomed) return current.fit();
    if (logs_[target].empty()) {
      const Evidence evidence = evidence_of(step.history, checkpoint_sample_, target);
      if (!evidence.informative) return current.fit();
      logs_[target] = model_of(step, target, evidence).fit();
    }
    return logs_[target];
  }

  static std::size_t count(const Step& step, Standing::Tier tier) {
    std::size_t found = 0;
    for (const Standing& each : step.sample) found += each.tier == tier ? 1 : 0;
    return found;
  }

  // With constraints that nothing has met yet, only meeting them counts.
  static Score indifferent() {
    return [](std::span<const UnitRow> rows) { return std::vector<double>(rows.size()); };
  }

  Score improvement_score(const Step& step) {
    if (step.sample.front().tier == Standing::Tier::infeasible) return indifferent();
    const FittedPointer fitted = fit(step, 0);
    if (!fitted) return {};

    // With noise the lowest result is partly luck, so the model says which of the leaders is the best.
    const History& history = step.history;
    const auto means = fitted->model
                           .predict(std::span(fitted->evidence.rows)
                                        .first(std::clamp<std::size_t>(count(step, Standing::Tier::succeeded), 1, 8)))
                           .means;
    const std::size_t leader = to_size(std::min_element(means.begin(), means.end()) - means.begin());
    double best = means[leader];
    for (const double hope : fitted->hopes) best = std::min(best, hope);
    if (plan_.steered) best -= 0.7 * fitted->model.noise_deviation(leader);  // a gain within the noise is none
    const std::size_t finished = history.finished().size();
    const std::size_t stale = finished - std::min(finished, history.counted_before(step.sample.front().number) + 1);
    const Steering steering(history.schema(), step.frame, fitted->evidence.rows[leader], finished, stale);

    return [=, this, round = history.counted() - opening_.size()](std::span<const UnitRow> rows) {
      auto [scores, deviations] = fitted->model.predict(rows);
      for (std::size_t i = 0; i < rows.size(); ++i) {
        const double deviation = plan_.steered ? steering.tempered(deviations[i]) : deviations[i];
        scores[i] = plan_.acquisition({scores[i], deviation, best, round}) +
                    (plan_.steered ? steering.bonus(rows[i], deviation) : 0);
      }
      return std::move(scores);
    };
  }

  Score trade_off_score(const Step& step, Rng& rng) {
    if (step.sample.front().tier == Standing::Tier::infeasible) return indifferent();
    std::array<FittedPointer, most_objectives> fits;
    std::size_t objectives = 0;  // that the sample says something about
    std::vector<std::size_t> chosen(step.history.objectives());
    std::iota(chosen.begin(), chosen.end(), std::size_t{0});
    if (chosen.size() > most_objectives) {
      rng.shuffle(chosen);
      chosen.resize(most_objectives);
    }
    for (const std::size_t objective : chosen) {
      fits[objectives] = fit(step, objective);
      if (fits[objectives]) ++objectives;
    }
    if (objectives == 0) return {};
    const std::size_t running = fits[0]->hopes.size();
    std::vector<Values> results;
    for (std::size_t i = 0; i < running + count(step, Standing::Tier::succeeded); ++i) {
      Values result(objectives);
      for (std::size_t k = 0; k < objectives; ++k)
        result[k] = i < running ? fits[k]->hopes[i] : fits[k]->evidence.targets[i - running];
      results.push_back(std::move(result));
    }
    Values reference(objectives);
    for (std::size_t k = 0; k < objectives; ++k) {
      const std::vector<double> targets = sorted(fits[k]->evidence.targets);
      reference[k] = targets.back() + 0.1 * (targets.back() - targets.front());
    }
    const std::vector<std::size_t> members = non_dominated(results);
    std::vector<Values> front;
    for (const std::size_t i : order_by(members.size(), [&](std::size_t each) { return to_double(members[each]); })) {
      if (front.size() < HypervolumeGain::largest_front(objectives)) front.push_back(std::move(results[members[i]]));
    }
    return [=, gain = HypervolumeGain(front, reference)](std::span<const UnitRow> rows) {
      std::array<Forecast, most_objectives> forecasts;
      for (std::size_t k = 0; k < objectives; ++k) forecasts[k] = fits[k]->model.predict(rows);
      std::vector<double> scores(rows.size());
      Values means(objectives);
      Values deviations(objectives);
      for (std::size_t i = 0; i < rows.size(); ++i) {
        for (std::size_t k = 0; k < objectives; ++k) {
          means[k] = forecasts[k].means[i];
          deviations[k] = forecasts[k].deviations[i];
        }
        scores[i] = gain.log_expected(means, deviations);
      }
      return scores;
    };
  }

  // Weighs each point by the chance that the measured constraints hold: squared, to stand up to an acquisition that
  // is keenest just beyond their limit.
  Score with_feasibility(const Step& step, Score score) {
    const auto feasible = [&](const Standing& each) { return step.history[each.number].feasible(); };
    if (std::all_of(step.sample.begin(), step.sample.end(), feasible)) return score;
    const FittedPointer fitted = fit(step, constraints);
    if (!fitted) return score;
    return [score = std::move(score), fitted](std::span<const UnitRow> rows) {
      std::vector<double> scores = score(rows);
      const auto [means, deviations] = fitted->model.predict(rows);
      for (std::size_t i = 0; i < rows.size(); ++i)
        scores[i] += 2 * log_normal_cdf((fitted->evidence.zero - means[i]) / deviations[i]);
      return scores;
    };
  }

  GpPlan<Scalar> plan_;
  EarlierStudy<Scalar> earlier_;
  std::vector<Point> opening_;
  UnitTable table_;
  Leaders leaders_{most_points / 2};
  std::size_t checkpoint_ = 0;
  std::vector<Standing> checkpoint_sample_;
  std::map<std::size_t, std::vector<double>> logs_;  // by target; empty until fitted
};

}  // namespace hone::detail
