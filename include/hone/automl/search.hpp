// From a table to a fitted ensemble, within a time budget.
#pragma once

#include <algorithm>
#include <atomic>
#include <cmath>
#include <concepts>
#include <cstddef>
#include <cstdint>
#include <exception>
#include <functional>
#include <map>
#include <mutex>
#include <optional>
#include <string>
#include <utility>
#include <vector>

#include <hone/automl/arena.hpp>
#include <hone/automl/baseline.hpp>
#include <hone/automl/inspection.hpp>
#include <hone/automl/recipe.hpp>
#include <hone/automl/result.hpp>
#include <hone/core/on_use.hpp>
#include <hone/executors/threads.hpp>
#include <hone/pruners/racing.hpp>
#include <hone/searchers/random.hpp>
#include <hone/searchers/tpe.hpp>
#include <hone/study/study.hpp>
#include <hone/support/parallel.hpp>
#include <hone/support/settings.hpp>

namespace hone {

struct AutoMlOptions {
  std::optional<TaskKind> task{};  // if empty, guess_task says
  Seconds max_time{60};            // for everything, the last fit included
  std::optional<std::int64_t> max_trials{};
  int workers = 1;  // threads; 0 means one for each usable core
  Seed seed{};
  std::optional<AnySearcher> searcher{};  // Tpe if empty; Genetic also minimises the pipeline's length
  int depth = 2;                          // the most steps between encoding and the model
  std::vector<FamilyMaker> more_models{};
  StopToken stop{};     // ends the search early; what it has found is still refitted
  Callback on_trial{};  // takes a `const Record&`
  Progress progress = Progress::automatic;
};

namespace detail {

template <class = OnUse>
ErrorEstimate estimate_error(const Eigen::MatrixXd& outputs, const Dataset& held_out,
                             const std::vector<double>& classes) {
  const Eigen::VectorXd predicted = classes.empty() ? Eigen::VectorXd(outputs) : likeliest_classes(outputs, classes);
  Dataset losses{.x = predicted, .weights = held_out.weights};
  for (Eigen::Index row = 0; row < held_out.rows(); ++row) {
    losses.x(row) =
        classes.empty() ? square(predicted[row] - held_out.y[row]) : to_double(predicted[row] != held_out.y[row]);
  }
  const ColumnValues values(losses, 0);
  const Eigen::VectorXd weights = weights_or_ones(held_out.weights, held_out.rows());
  require(weights.sum() > 0, "automl: all {} held-out rows have weight 0: leave such rows out", held_out.rows());
  const double mean = values.mean();
  const double spread = std::sqrt(values.variance()) * weights.norm() / weights.sum();
  if (!classes.empty()) return {mean, spread, held_out.rows()};
  return {std::sqrt(mean), mean > 0 ? spread / (2 * std::sqrt(mean)) : 0, held_out.rows()};
}

template <class = OnUse>
void check_for_automl(const Dataset& data, const AutoMlOptions& options) {
  check_targets(data.rows(), data.y, data.weights);
  check_cells("automl", data.x, Cells::compared);
  require(data.rows() >= 10, "automl: the data has {} rows, but must have at least 10", data.rows());
  require(data.columns.empty() || std::ssize(data.columns) == data.x.cols(),
          "automl: the data describes {} columns, but x has {}", data.columns.size(), data.x.cols());
  check_setting(options.max_time.count() > 0, "automl: max_time", options.max_time.count(), "above 0");
  check_setting(options.workers >= 0 && options.workers <= 10'000, "automl: workers", options.workers,
                "from 0 to 10000");
  check_setting(options.depth >= 0 && options.depth <= 100, "automl: depth", options.depth, "from 0 to 100");
  require(options.task != TaskKind::regression || data.class_names.empty(),
          "automl: the task is regression, but the target is text, such as '{}'",
          data.class_names.empty() ? "" : data.class_names.front());
  if (options.task.value_or(guess_task(data)) == TaskKind::regression) return;
  const std::size_t classes = classes_of(as_span(data.y)).size();
  require(classes >= 2, "automl: the target has only one class");
  require(2 * classes <= to_size(data.rows()),
          "automl: the target has {} classes in {} rows: is it an identifier, or a quantity for regression?", classes,
          data.rows());
}

template <class Data, class R = Recipe>  // compiled on use
class AutoMlSearch {
 public:
  // `options` must outlive it.
  AutoMlSearch(const Dataset& given, const AutoMlOptions& options, Stopwatch watch)
      : options_(&options),
        watch_(watch),
        budget_(options.max_time.count()),
        workers_(options.workers == 0 ? usable_cores() : options.workers),
        task_(options.task.value_or(guess_task(given))),
        drop_{useless_columns(given, warnings_)},
        selection_(drop_.fit(given)),
        data_(with_features(given, selection_.transform(given.x),
                            given.columns.empty() ? Columns{} : selection_.columns(given.columns))),
        arena_(data_, task_, budget_ * workers_, options.seed.value, warnings_) {}

  AutoMlResult run(Dataset layout) {
    const AnyEstimator baseline = for_task(task_, [](auto kind) { return Baseline<kind()>{}; });
    Candidate fallback = arena_.evaluate_on(data_.rows(), baseline);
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
  struct Deadline {
    const AutoMlSearch* search;
    bool stop_requested() const {
      return search->options_->stop.stop_requested() || search->seconds_left() <= search->reserve_;
    }
  };

  double seconds_left() const { return budget_ - watch_.seconds(); }

  Results search() {
    const LearningTask task{task_, DataShape(data_).standardised(), arena_.classes().size(), data_.weights.size() > 0,
                            options_->seed.value};
    const Cookbook<R> cookbook(data_, task, options_->more_models, options_->depth);
    const Space<R> space = cookbook.space();
    const AnySearcher searcher = options_->searcher.value_or(Tpe{});
    const bool counts_length = searcher.describe().name == "Genetic";
    Options study{.max_trials = options_->max_trials,
                  .max_time = options_->max_time,
                  .stop = Deadline{this},
                  .on_trial = options_->on_trial,
                  .progress = options_->progress,
                  .seed = options_->seed,
                  .start = cookbook.opening(),
                  .executor = Threads{.workers = workers_}};
    if (!counts_length) study.pruner = Racing{};  // a short pipeline may be on the front however it scores

    const auto admit_recipe = [&](const R& recipe, Candidate candidate) {
      candidate.description = space.schema().describe(space.encode(recipe)) + candidate.description;
      candidate.length = cookbook.pipeline(recipe).length();
      admit(std::move(candidate));
    };
    const auto objective = [&](const R& recipe, TrialContext& context) {
      const AnyPipeline pipeline = cookbook.pipeline(recipe);
      const bool opening = context.number() < study.start.size();  // even a weak one may add to the ensemble
      auto candidate = arena_.evaluate_within(allowance(), pipeline, [&](std::int64_t folds, double loss) {
        if (!counts_length) context.report(folds, loss);
        return to_size(folds) < arena_.folds() && (!opening || Deadline{this}.stop_requested()) &&
               context.stop_requested();
      });
      std::vector<double> values{candidate ? candidate->loss : not_a_number};
      if (counts_length) values.push_back(to_double(pipeline.length()));
      if (candidate) admit_recipe(recipe, *std::move(candidate));
      return values;
    };
    Results trials = Study<R>(space, searcher, study).run(objective);
    if (&library_.best() != &library_.first() || trials.stop_reason() == StopReason::max_trials) return trials;

    // A stalled or busy machine can use the time up before anything is scored. Then the first two guesses get a
    // sample that the budget would normally pay for, whatever the clock says.
    const double rows = 20'000 * budget_ / to_double(data_.x.cols() + 10 + std::ssize(arena_.classes()) / 10);
    Study<R> guesses(
        space, Random{},
        {.max_trials = rows < 10 ? 0 : 2, .stop = options_->stop, .progress = Progress::silent, .start = study.start});
    guesses.run([&](const R& recipe, TrialContext& context) {
      if (context.number() >= trials.size() || !trials.history()[context.number()].succeeded())
        admit_recipe(recipe, arena_.evaluate_on(to_index(std::min(rows, 1e9)), cookbook.pipeline(recipe)));
      return 0;
    });
    return trials;
  }

  // A candidate must leave time for the others, and for its own refit, which costs about two folds.
  double allowance() const {
    const double folds = to_double(arena_.folds());
    return std::min({0.25 * budget_, seconds_left() - reserve_, seconds_left() * folds / (folds + 2)});
  }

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
    reserve_ = 1.05 * std::max(longest, std::min(total / workers_, 0.4 * budget_));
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
      if (&candidate != &best && candidate.refit_seconds > seconds_left() + 0.1 * budget_) return true;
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

  AutoMlResult conclude(Results trials, const Dataset& layout) {
    Refits refits{{&library_.first(), hone::fit(library_.first().estimator, data_)}};
    const auto has_not_failed = [&](const Candidate& each) { return !refits.contains(&each) || refits.at(&each); };
    while (!refits.contains(&library_.best(has_not_failed))) {
      const double seconds = (seconds_left() + 0.05 * budget_) * workers_;
      refit(library_.best(has_not_failed), library_.ensemble(seconds, has_not_failed), refits);
    }
    // The weights are chosen again, since they only suit the members together.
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
    AnyModel model{PipelineModel<EnsembleModel>{{{selection_}}, {std::move(fitted), arena_.classes()}},
                   arena_.classes()};
    model.layout = layout_of(layout);
    return {.task = task_,
            .estimator = ensemble,
            .model = std::move(model),
            .estimate = estimate_error(held_out, arena_.held_out(), arena_.classes()),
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
  Data data_;  // without the dropped columns
  Arena<decltype(Data::x)> arena_;
  std::mutex mutex_;
  Library library_;
  std::map<std::size_t, ScoredPipeline> best_of_length_;
  std::atomic<double> reserve_ = 0;  // the seconds that the ensemble so far needs for its refit
};

}  // namespace detail

// Searches imputation, scaling, encoding, features, models and their parameters, and fits the best ensemble of them.
template <std::same_as<Dataset> Data>  // compiled on use
AutoMlResult automl(const Data& data, const AutoMlOptions& options = {}) {
  const detail::Stopwatch watch;
  detail::check_for_automl(data, options);
  return detail::AutoMlSearch<Data>(data, options, watch).run(data.subset(Rows{0}));
}

}  // namespace hone
