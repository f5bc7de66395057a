// Runs one candidate after another on the same folds. It knows no estimator's type, so it is compiled once.
#pragma once

#include <algorithm>
#include <any>
#include <chrono>
#include <cmath>
#include <cstddef>
#include <cstdint>
#include <exception>
#include <functional>
#include <memory>
#include <mutex>
#include <optional>
#include <span>
#include <string>
#include <utility>
#include <vector>

#include <hone/core/on_use.hpp>
#include <hone/data/classes.hpp>
#include <hone/data/dataset.hpp>
#include <hone/estimator/shared_work.hpp>
#include <hone/linalg/eigen.hpp>
#include <hone/support/error.hpp>
#include <hone/support/parallel.hpp>
#include <hone/validation/folds.hpp>
#include <hone/validation/pooling.hpp>
#include <hone/validation/scores.hpp>
#include <hone/validation/scoring.hpp>

namespace hone {

struct ValidationOptions {
  bool train_scores = false;
  Pooling pooling = Pooling::automatic;
  std::optional<double> failure_score{};  // what a fold that throws scores; if empty, the error passes on
};

namespace detail {

// A split has y, weights, groups and row numbers beside x, and the names on each side.
inline std::size_t bytes_of_split(const Dataset& data) {
  return sizeof(double) * to_size(data.rows() * (data.x.cols() + 4)) + 2 * bytes_of_names(data);
}

// What the folds of a search have in common.
struct Sharing {
  template <class = OnUse>
  Sharing(std::size_t bytes, std::shared_ptr<const std::any> candidates = {})
      : budget(std::make_shared<ByteBudget>(bytes)), grid(std::move(candidates)) {}

  std::shared_ptr<ByteBudget> budget;
  std::shared_ptr<const std::any> grid;
};

class CrossValidator {
 public:
  using WatchModel = std::function<bool(std::int64_t, const void*)>;

  // An estimator without its type. The last two are there if it has them.
  struct Fit {
    std::function<ModelHandle(const Dataset&, SharedWork&)> whole;
    std::function<ModelHandle(const Dataset&, SharedWork&, const WatchModel&)> in_rounds{};
    std::function<LeftOut(const Dataset&, SharedWork&)> leave_one_out{};
  };

  // Told the first metric's score on the first fold at some rounds of its fit. True abandons the candidate.
  using AfterRound = std::function<bool(std::int64_t, double)>;

  // Asked between folds, with the first metric's scores so far. True abandons the candidate.
  using GiveUp = std::function<bool(std::span<const double>)>;

  // Whatever would fail for every candidate fails here, before any fit. `data` must outlive the validator.
  template <class = OnUse>
  CrossValidator(const Dataset& data, Folds folds, Scorer scorer, const ValidationOptions& options, Sharing sharing)
      : data_(&data),
        folds_(std::move(folds)),
        scorer_(std::move(scorer)),
        options_(options),
        fold_bytes_(bytes_of_split(data)),
        classes_(classes_in(data)),
        metric_settings_(scorer_.settings(classes_, data.class_names)),
        sharing_(std::move(sharing)) {
    require(folds_.size() > 0, "the splitter gave no folds");
    require(is_finite(options.failure_score.value_or(0)), "failure_score is {}, but must be finite",
            options.failure_score.value_or(0));
    for (const AnyMetric& metric : scorer_.metrics()) {
      require(options.pooling != Pooling::pooled || metric.on_predictions,
              "the metric {} reads the fitted model, so it cannot be pooled", metric.name);
      pooled_.push_back(options.pooling == Pooling::pooled);
    }
    for (std::size_t fold = 0; fold < folds_.size(); ++fold) inspect(fold);
    stores_ = std::make_unique<Stores>();
    stores_->made.resize(folds_.size() + 1);
  }

  // With the same data, metrics and budget. A fold that fails there always throws.
  template <class = OnUse>
  CrossValidator on_other_folds(Folds folds) const {
    return {*data_, std::move(folds), scorer_, {.pooling = options_.pooling}, sharing_};
  }

  const Dataset& data() const { return *data_; }
  bool pools_first_metric() const { return pooled_.front(); }
  const Scorer& scorer() const { return scorer_; }
  const std::vector<double>& classes() const { return classes_; }
  const NamedValues& metric_settings() const { return metric_settings_; }
  const std::vector<std::string>& warnings() const { return folds_.warnings; }

  const Folds& folds() const { return folds_; }

  // Empty if the candidate was abandoned. Several threads may run candidates at once.
  // Folds run `threads` at a time but count in order, so the result does not depend on that.
  template <class = OnUse>
  std::optional<Validation> run(const Fit& fit, const GiveUp& give_up = {}, int threads = 1,
                                const AfterRound& after_round = {}) const {
    const std::optional<Shortcut> shortcut = after_round ? std::nullopt : shortcut_for(fit);
    Progress progress{.test = ScoreTable(pooled_.size()), .train = ScoreTable(pooled_.size())};
    std::vector<FoldResult> wave;
    for (std::size_t fold = 0; fold < folds_.size(); ++fold) {
      if (fold > 0 && give_up && give_up(progress.test.front())) return std::nullopt;
      const std::size_t place = fold % to_size(threads);
      if (place == 0 && !shortcut) {
        wave = run_folds(fold, std::min(to_size(threads), folds_.size() - fold), [&](std::size_t which) {
          return run_fold(which, fit, which == 0 ? after_round : AfterRound());
        });
      }
      FoldResult result = shortcut ? attempt([&] { return read_fold(fold, *shortcut); }) : std::move(wave[place]);
      if (result.abandoned) return std::nullopt;
      if (result.error) result = substitute(fold, result.error, progress);
      record(result, progress);
    }
    return conclude(std::move(progress));
  }

 private:
  using Clock = std::chrono::steady_clock;
  using ScoreTable = std::vector<std::vector<double>>;  // by metric, then by fold

  struct Side {
    Rows rows;
    Dataset data;
  };

  struct FoldData {
    Side train;
    Side test;
    std::vector<double> classes;  // of the training side
  };

  struct FoldResult {
    std::vector<double> test{};  // by metric; anything for a pooled one
    std::vector<double> train{};
    Predictions predictions{};
    double fit_seconds = 0;
    double score_seconds = 0;
    std::exception_ptr error{};
    bool abandoned = false;
  };

  struct Shortcut {
    LeftOut left_out;
    double seconds;
  };

  struct Stores {
    std::mutex mutex;
    std::vector<std::unique_ptr<SharedWork>> made;  // by fold, and then one for the whole data
  };

  struct Progress {
    ScoreTable test;
    ScoreTable train;
    std::vector<Predictions> predictions{};
    Validation validation{};
  };

  // Made on first use, since leaving one out has a fold for each row, and may need none of theirs.
  template <class = OnUse>
  SharedWork& store(std::size_t fold) const {
    const std::scoped_lock lock(stores_->mutex);
    std::unique_ptr<SharedWork>& made = stores_->made[fold];
    if (!made) made = std::make_unique<SharedWork>(sharing_.budget, sharing_.grid);
    return *made;
  }

  template <class = OnUse>
  std::vector<double> classes_in(const Dataset& data) const {
    return scorer_.needs_classes() ? classes_of(as_span(data.y)) : std::vector<double>{};
  }

  template <class = OnUse>
  void inspect(std::size_t fold) {
    const bool lone = folds_.is_one_for_each_row_of(*data_);  // listing the training rows would take quadratic time
    const Split split = lone ? Split{.test = {to_index(fold)}} : folds_[fold];
    if (!lone) check_split(split, fold, data_->rows());
    Rows counted = split.test;
    std::erase_if(counted, [&](Eigen::Index row) { return weight_of(data_->weights, row) == 0; });
    const Eigen::VectorXd truth = take_rows(data_->y, counted);
    for (std::size_t i = 0; i < pooled_.size(); ++i) {
      const AnyMetric& metric = scorer_.metrics()[i];
      if (metric.on_model || (!counted.empty() && (!metric.defined_on || metric.defined_on(truth)))) continue;
      require(options_.pooling != Pooling::per_fold,
              "pooling is per_fold, but the {} test rows of fold {} cannot define {}", split.test.size(), fold,
              metric.name);
      pooled_[i] = true;
    }
  }

  template <class = OnUse>
  std::shared_ptr<const FoldData> data_of(std::size_t fold) const {
    return store(fold).get(0, fold_bytes_, [&] {
      const Split split = folds_[fold];
      FoldData cut{{split.train, data_->subset(split.train)}, {split.test, data_->subset(split.test)}, {}};
      cut.classes = classes_in(cut.train.data);
      return cut;
    });
  }

  template <class = OnUse>
  std::optional<Shortcut> shortcut_for(const Fit& fit) const {
    if (!fit.leave_one_out || !folds_.is_one_for_each_row_of(*data_) || options_.train_scores) return std::nullopt;
    const Clock::time_point began = Clock::now();
    try {
      LeftOut left_out = fit.leave_one_out(*data_, store(folds_.size()));
      if (!scorer_.can_score(left_out, *data_, classes_.size())) return std::nullopt;
      return Shortcut{std::move(left_out), Seconds(Clock::now() - began).count()};
    } catch (const Error&) {  // fold by fold, it either works or fails in the usual way
      return std::nullopt;
    }
  }

  template <class = OnUse>
  FoldResult read_fold(std::size_t fold, const Shortcut& shortcut) const {
    FoldResult result{.predictions = scorer_.predict(shortcut.left_out, *data_, to_index(fold), classes_),
                      .fit_seconds = shortcut.seconds / to_double(folds_.size())};
    result.test = scores_of(nullptr, *data_, result.predictions, true);
    return result;
  }

  std::vector<double> scores_of(const void* model, const Dataset& part, const Predictions& predictions,
                                bool tested) const {
    std::vector<double> scores(pooled_.size());
    for (std::size_t i = 0; i < scores.size(); ++i) {
      if (!tested || !pooled_[i]) scores[i] = Scorer::score(scorer_.metrics()[i], model, part, predictions);
    }
    return scores;
  }

  // Scoring costs as much as there are rounds, so it is done at 1, 2, 3, 5, 9, 16, 27...: the powers of the root of 3.
  static bool is_checkpoint(std::int64_t round) {
    const double power = std::round(2 * std::log(to_double(round)) / std::log(3));
    return std::llround(std::pow(3, power / 2)) == round;
  }

  template <class = OnUse>
  FoldResult run_fold(std::size_t fold, const Fit& fit, const AfterRound& after_round) const {
    const std::shared_ptr<const FoldData> cut = data_of(fold);
    const Clock::time_point began = Clock::now();
    const auto predict = [&](const void* model, const Side& side) {
      return scorer_.predict(model, side.data, side.rows, cut->classes, classes_);
    };
    bool abandoned = false;
    const auto watch = [&](std::int64_t round, const void* model) {
      if (!is_checkpoint(round)) return false;
      const double score = Scorer::score(scorer_.metrics().front(), model, cut->test.data, predict(model, cut->test));
      return abandoned = after_round(round, score);
    };
    const ModelHandle model = after_round && !pools_first_metric() ? fit.in_rounds(cut->train.data, store(fold), watch)
                                                                   : fit.whole(cut->train.data, store(fold));
    if (abandoned) return {.abandoned = true};
    const Clock::time_point fitted = Clock::now();

    FoldResult result{.predictions = predict(model.get(), cut->test), .fit_seconds = Seconds(fitted - began).count()};
    result.test = scores_of(model.get(), cut->test.data, result.predictions, true);
    result.score_seconds = Seconds(Clock::now() - fitted).count();
    if (options_.train_scores)
      result.train = scores_of(model.get(), cut->train.data, predict(model.get(), cut->train), false);
    return result;
  }

  template <class Run>
  static FoldResult attempt(const Run& run_one) {
    try {
      return run_one();
    } catch (...) {
      return {.error = std::current_exception()};
    }
  }

  template <class Run>
  static std::vector<FoldResult> run_folds(std::size_t first, std::size_t count, const Run& run_one) {
    std::vector<FoldResult> results(count);
    on_threads(static_cast<int>(count), [&](int thread) {
      results[to_size(thread)] = attempt([&] { return run_one(first + to_size(thread)); });
      return false;
    });
    return results;
  }

  FoldResult substitute(std::size_t fold, const std::exception_ptr& failure, Progress& progress) const {
    if (!options_.failure_score) std::rethrow_exception(failure);
    try {
      std::rethrow_exception(failure);
    } catch (const FatalError&) {
      throw;
    } catch (const std::exception& error) {
      progress.validation.warnings.push_back(fmt::format("fold {} failed: {}", fold, error.what()));
      const std::vector<double> fixed(pooled_.size(), *options_.failure_score);
      return {.test = fixed, .train = fixed};
    }
  }

  template <class = OnUse>
  void record(FoldResult& result, Progress& progress) const {
    for (std::size_t i = 0; i < pooled_.size(); ++i) {
      if (!pooled_[i]) progress.test[i].push_back(result.test[i]);
      if (options_.train_scores) progress.train[i].push_back(result.train[i]);
    }
    if (std::ranges::count(pooled_, true) > 0) progress.predictions.push_back(std::move(result.predictions));
    progress.validation.fit_seconds.push_back(result.fit_seconds);
    progress.validation.score_seconds.push_back(result.score_seconds);
  }

  template <class = OnUse>
  Validation conclude(Progress progress) const {
    Validation validation = std::move(progress.validation);
    const bool whole = validation.warnings.empty();
    Predictions all = whole && !progress.predictions.empty() ? pool(progress.predictions) : Predictions{};
    all.class_names = data_->class_names;
    for (std::size_t i = 0; i < pooled_.size(); ++i) {
      const AnyMetric& metric = scorer_.metrics()[i];
      if (pooled_[i]) {
        const double score = whole ? Scorer::finite(metric, metric.on_predictions(all)) : *options_.failure_score;
        validation.test.push_back({metric.name, score});
      } else {
        validation.test.push_back(summarise(metric.name, std::move(progress.test[i])));
      }
      if (options_.train_scores) validation.train.push_back(summarise(metric.name, std::move(progress.train[i])));
    }
    validation.score = validation.test.front().mean;
    return validation;
  }

  const Dataset* data_;
  Folds folds_;
  Scorer scorer_;
  ValidationOptions options_;
  std::size_t fold_bytes_;
  std::vector<double> classes_;
  NamedValues metric_settings_;
  Sharing sharing_;
  std::vector<bool> pooled_;  // by metric
  std::unique_ptr<Stores> stores_;
};

}  // namespace detail
}  // namespace hone
