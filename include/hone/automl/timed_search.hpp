// One run of AutoML: it searches pipelines while there is time, and then refits the best ensemble of them.
#pragma once

#include <algorithm>
#include <atomic>
#include <cstddef>
#include <cstdint>
#include <exception>
#include <map>
#include <mutex>
#include <optional>
#include <string>
#include <utility>
#include <vector>

#include <hone/automl/baseline.hpp>
#include <hone/automl/error_estimate.hpp>
#include <hone/automl/fold_evaluator.hpp>
#include <hone/automl/inspection.hpp>
#include <hone/automl/library.hpp>
#include <hone/automl/options.hpp>
#include <hone/automl/recipe.hpp>
#include <hone/automl/result.hpp>
#include <hone/executors/cores.hpp>
#include <hone/executors/threads.hpp>
#include <hone/pruners/racing.hpp>
#include <hone/searchers/random.hpp>
#include <hone/searchers/tpe.hpp>
#include <hone/study/study.hpp>
#include <hone/support/parallel.hpp>

namespace hone::detail {

template <class... OnUse>
class TimedSearch {
 public:
  // `options` must outlive it. `watch` has been running since the budget began.
  TimedSearch(const Dataset& given, const AutoMlOptions& options, Stopwatch watch)
      : options_(&options),
        watch_(watch),
        budget_(options.max_time.count()),
        workers_(options.workers == 0 ? usable_cores() : options.workers),
        task_(options.task.value_or(guess_task(given))),
        drop_{useless_columns(given, warnings_)},
        selection_(drop_.fit(given)),
        data_(with_features(given, selection_.transform(given.x),
                            given.columns.empty() ? Columns{} : selection_.columns(given.columns))),
        evaluator_(data_, task_, budget_ * workers_, options.seed.value) {
    warnings_.insert(warnings_.end(), evaluator_.warnings().begin(), evaluator_.warnings().end());
    warn_of_dates(data_, warnings_);
  }

  // `layout` is the first row of the data as it was given.
  AutoMlResult run(Dataset layout) {
    const AnyEstimator baseline = for_task(task_, [](auto kind) { return Baseline<kind()>{}; });
    Candidate fallback = evaluator_.evaluate_on(data_.rows(), baseline);
    fallback.description = "baseline";
    fallback.refit_seconds = 0;
    admit(std::move(fallback));
    Results trials = data_.x.cols() > 0 ? search() : Results(History(Problem{}));
    for (const Eigen::Index column : drop_.positions) {  // an identifier's values have no place in an export
      layout.x(0, column) = not_a_number;
      if (is_categorical(layout, column)) layout.columns[to_size(column)].levels = {"unused"};
    }
    return conclude(std::move(trials), layout);
  }

 private:
  // Shares of the time budget.
  static constexpr double candidate_share = 0.25;   // the most for one candidate
  static constexpr double refit_share = 0.4;        // the most that is reserved for several members' refits
  static constexpr double planned_overrun = 0.05;   // when the members to refit are chosen
  static constexpr double tolerated_overrun = 0.1;  // when a member's refit is about to begin

  static constexpr double refit_margin = 1.05;  // on the forecast time of the refits
  static constexpr double refit_in_folds = 2;   // what a candidate's refit costs, about

  // The search ends in time for the refits.
  struct Deadline {
    const TimedSearch* search;
    bool stop_requested() const {
      return search->options_->stop.stop_requested() || search->seconds_left() <= search->reserve_;
    }
  };

  double seconds_left() const { return budget_ - watch_.seconds(); }

  Results search() {
    const LearningTask task{task_, DataShape(data_).standardised(), evaluator_.classes().size(),
                            data_.weights.size() > 0, options_->seed.value};
    const PipelineSpace pipelines(data_, task, options_->more_models, options_->depth);
    const Space<Recipe> space = pipelines.space();
    const AnySearcher searcher = options_->searcher.value_or(Tpe{});
    const bool counts_length = searcher.describe().name == "Genetic";
    Options study{.max_trials = options_->max_trials,
                  .max_time = options_->max_time,
                  .stop = Deadline{this},
                  .on_trial = options_->on_trial,
                  .progress = options_->progress,
                  .seed = options_->seed,
                  .start = pipelines.opening(),
                  .executor = Threads{.workers = workers_}};
    if (!counts_length) study.pruner = Racing{};  // a short pipeline may be on the front however it scores

    const auto objective = [&](const Recipe& recipe, TrialContext& context) {
      const AnyPipeline pipeline = pipelines.pipeline(recipe);
      const bool opening = context.number() < study.start.size();  // even a weak one may add to the ensemble
      auto candidate = evaluator_.evaluate_within(allowance(), pipeline, [&](std::int64_t folds, double loss) {
        if (!counts_length) context.report(folds, loss);
        return to_size(folds) < evaluator_.folds() && (!opening || Deadline{this}.stop_requested()) &&
               context.stop_requested();
      });
      std::vector<double> values{candidate ? candidate->loss : not_a_number};
      if (counts_length) values.push_back(to_double(pipeline.length()));
      if (candidate) {
        context.set_validation(candidate->validation);
        admit_recipe(pipelines, space, recipe, *std::move(candidate));
      }
      return values;
    };
    Results trials = Study<Recipe>(space, searcher, study).run(objective);
    if (&library_.best() == &library_.first() && trials.stop_reason() != StopReason::max_trials)
      score_first_guesses(pipelines, space, study.start, trials);
    return trials;
  }

  // A stalled or busy machine can use the time up before anything is scored. Then the first two guesses get a
  // sample that the budget would normally pay for, whatever the clock says.
  void score_first_guesses(const PipelineSpace<>& pipelines, const Space<Recipe>& space,
                           const std::vector<StartingPoint>& start, const Results& trials) {
    constexpr double cells_per_second = 20'000;
    constexpr Eigen::Index overhead_columns = 10;
    constexpr Eigen::Index classes_per_column = 10;
    constexpr double least_rows = 10;
    const Eigen::Index width =
        data_.x.cols() + overhead_columns + std::ssize(evaluator_.classes()) / classes_per_column;
    const double rows = std::min(cells_per_second * budget_ / to_double(width), to_double(data_.rows()));
    Study<Recipe> guesses(space, Random{},
                          {.max_trials = rows < least_rows ? 0 : 2,
                           .stop = options_->stop,
                           .progress = Progress::silent,
                           .start = start});
    guesses.run([&](const Recipe& recipe, TrialContext& context) {
      if (context.number() >= trials.size() || !trials.history()[context.number()].succeeded())
        admit_recipe(pipelines, space, recipe, evaluator_.evaluate_on(to_index(rows), pipelines.pipeline(recipe)));
      return 0;
    });
  }

  // A candidate must leave time for the others, and for its own refit.
  double allowance() const {
    const double folds = to_double(evaluator_.folds());
    return std::min(
        {candidate_share * budget_, seconds_left() - reserve_, seconds_left() * folds / (folds + refit_in_folds)});
  }

  void admit_recipe(const PipelineSpace<>& pipelines, const Space<Recipe>& space, const Recipe& recipe,
                    Candidate candidate) {
    candidate.description = space.schema().describe(space.encode(recipe)) + candidate.description;
    candidate.length = pipelines.pipeline(recipe).length();
    admit(std::move(candidate));
  }

  // Adds it to the library, and updates the time that is reserved for the refits.
  void admit(Candidate candidate) {
    const std::scoped_lock lock(mutex_);
    const auto [rival, is_first] = best_of_length_.try_emplace(candidate.length, scored(candidate));
    if (candidate.loss < rival->second.loss) rival->second = scored(candidate);
    library_.add(std::move(candidate));
    double total = 0;
    double longest = 0;
    for (const auto& [member, votes] : library_.ensemble(huge)) {
      total += member->refit_seconds;
      longest = std::max(longest, member->refit_seconds);
    }
    reserve_ = refit_margin * std::max(longest, std::min(total / workers_, refit_share * budget_));
  }

  ScoredPipeline scored(const Candidate& candidate, double weight = 1) const {
    const AnyEstimator whole =
        drop_.positions.empty() ? candidate.estimator : AnyPipeline({drop_}, candidate.estimator);
    return {whole, candidate.description, candidate.length, candidate.loss, weight};
  }

  // By candidate, with an empty model for one that failed. Those that there is no time for are absent.
  using Refits = std::map<const Candidate*, std::optional<AnyModel>>;

  // The best candidate comes first, and is fitted however late it is.
  void refit(const Candidate& best, const std::vector<Library::Pick>& picks, Refits& refits) {
    std::vector<const Candidate*> queue{&best};
    for (const Library::Pick& pick : picks) {
      if (pick.candidate != &best) queue.push_back(pick.candidate);
    }
    std::erase_if(queue, [&](const Candidate* each) { return refits.contains(each); });
    std::atomic<std::size_t> taken = 0;
    on_threads(std::clamp(static_cast<int>(queue.size()), 1, workers_), [&](int /*thread*/) {
      const std::size_t i = taken++;
      if (i >= queue.size()) return false;
      const Candidate& candidate = *queue[i];
      if (&candidate != &best && candidate.refit_seconds > seconds_left() + tolerated_overrun * budget_) return true;
      try {
        AnyModel model = hone::fit(candidate.estimator, data_);
        const std::scoped_lock lock(mutex_);
        refits[&candidate] = std::move(model);
      } catch (const std::exception& error) {
        const std::scoped_lock lock(mutex_);
        refits[&candidate] = std::nullopt;
        warnings_.push_back(
            fmt::format("{} failed on the whole data, and is left out: {}", candidate.description, error.what()));
      }
      return true;
    });
  }

  // Refits until the best candidate that has not failed is among the fitted. The baseline always is.
  AutoMlResult conclude(Results trials, const Dataset& layout) {
    Refits refits{{&library_.first(), hone::fit(library_.first().estimator, data_)}};
    const auto has_not_failed = [&](const Candidate& each) { return !refits.contains(&each) || refits.at(&each); };
    while (!refits.contains(&library_.best(has_not_failed))) {
      const double seconds = (seconds_left() + planned_overrun * budget_) * workers_;
      refit(library_.best(has_not_failed), library_.ensemble(seconds, has_not_failed), refits);
    }
    // The weights are chosen again, since some of the planned members may have failed or found no time.
    const std::vector<Library::Pick> picks =
        library_.ensemble(huge, [&](const Candidate& each) { return refits.contains(&each) && refits.at(&each); });
    double votes = 0;
    for (const Library::Pick& pick : picks) votes += pick.votes;

    std::vector<EnsembleMember> unfitted;
    std::vector<EnsembleModel::Member> fitted;
    std::vector<ScoredPipeline> members;
    Eigen::MatrixXd held_out = 0 * library_.first().held_out;
    for (const auto& [candidate, its_votes] : picks) {
      const double weight = its_votes / votes;
      unfitted.push_back({weight, candidate->estimator});
      fitted.push_back({weight, *refits.at(candidate)});
      members.push_back(scored(*candidate, weight));
      held_out += weight * candidate->held_out;
    }
    if (members.size() == 1 && members.front().description == library_.first().description) warn_of_baseline(trials);
    const AnyEstimator ensemble =
        for_task(task_, [&](auto kind) { return Pipeline{drop_, Ensemble<kind()>{unfitted}}; });
    AnyModel model{PipelineModel<EnsembleModel>{{{selection_}}, {std::move(fitted), evaluator_.classes()}},
                   evaluator_.classes()};
    model.layout = layout_of(layout);
    return {.task = task_,
            .estimator = ensemble,
            .model = std::move(model),
            .estimate = estimate_error(held_out, evaluator_.held_out(), evaluator_.classes()),
            .members = std::move(members),
            .front = front(),
            .trials = std::move(trials),
            .warnings = warnings_,
            .layout = layout};
  }

  void warn_of_baseline(const Results& trials) {
    std::string warning = "no pipeline beat a constant prediction in the time allowed";
    if (!trials.empty() && !trials.history()[0].error.empty())
      warning += "; the first ended with: " + trials.history()[0].error;
    warnings_.push_back(std::move(warning));
  }

  // The Pareto front of loss against length.
  std::vector<ScoredPipeline> front() const {
    std::vector<ScoredPipeline> pipelines;
    for (const auto& [length, best] : best_of_length_) {
      if (pipelines.empty() || best.loss < pipelines.back().loss) pipelines.push_back(best);
    }
    return pipelines;
  }

  const AutoMlOptions* options_;
  Stopwatch watch_;
  double budget_;
  int workers_;
  TaskKind task_;
  std::vector<std::string> warnings_;
  DropColumns drop_;
  Selection selection_;
  Dataset data_;  // without the dropped columns
  FoldEvaluator<> evaluator_;
  std::mutex mutex_;
  Library library_;
  std::map<std::size_t, ScoredPipeline> best_of_length_;
  std::atomic<double> reserve_ = 0;  // the seconds that the ensemble so far needs for its refit
};

}  // namespace hone::detail
