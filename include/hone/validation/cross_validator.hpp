// Runs one candidate after another on the same folds. It knows no estimator's type, so it is compiled once.
#pragma once

#include <algorithm>
#include <chrono>
#include <cstddef>
#include <deque>
#include <exception>
#include <functional>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <utility>
#include <vector>

#include <hone/core/eigen.hpp>
#include <hone/core/error.hpp>
#include <hone/core/parallel.hpp>
#include <hone/data/classes.hpp>
#include <hone/data/dataset.hpp>
#include <hone/data/shared_work.hpp>
#include <hone/validation/folds.hpp>
#include <hone/validation/scores.hpp>
#include <hone/validation/scoring.hpp>

namespace hone {

// Whether a metric is averaged over folds, or scored once on all their predictions.
// `automatic` pools a metric only if some fold cannot define it.
enum class Pooling { automatic, per_fold, pooled };

struct ValidationOptions {
  bool train_scores = false;
  Pooling pooling = Pooling::automatic;
  std::optional<double> failure_score{};  // what a fold that throws scores; if empty, the error passes on
};

namespace detail {

template <class Dense>
Dense stack(const std::vector<Predictions>& parts, Dense Predictions::* field) {
  Eigen::Index rows = 0;
  for (const Predictions& part : parts) rows += (part.*field).rows();
  Dense all(rows, (parts.front().*field).cols());
  double* next = all.data();
  for (Eigen::Index column = 0; column < all.cols(); ++column) {
    for (const Predictions& part : parts) {
      next = std::copy_n((part.*field).data() + column * (part.*field).rows(), (part.*field).rows(), next);
    }
  }
  return all;
}

inline Predictions pool(const std::vector<Predictions>& parts) {
  Predictions all{.truth = stack(parts, &Predictions::truth),
                  .predicted = stack(parts, &Predictions::predicted),
                  .probabilities = stack(parts, &Predictions::probabilities),
                  .decision_values = stack(parts, &Predictions::decision_values),
                  .classes = parts.front().classes,
                  .weights = stack(parts, &Predictions::weights)};
  for (const Predictions& part : parts) all.rows.insert(all.rows.end(), part.rows.begin(), part.rows.end());
  return all;
}

inline std::size_t bytes_of(const Dataset& data) {
  std::size_t bytes = sizeof(double) * to_size(data.rows() * (data.x.cols() + 4));  // y, weights, groups, row numbers
  for (const ColumnInfo& column : data.columns) {
    bytes += 2 * (sizeof(ColumnInfo) + column.name.size());  // each side of a split has the names
    for (const std::string& level : column.levels) bytes += 2 * (sizeof(std::string) + level.size());
  }
  return bytes;
}

class CrossValidator {
 public:
  using Fit = std::function<ModelHandle(const Dataset&, SharedWork&)>;

  // Asked between folds, with the first metric's scores so far. True abandons the candidate.
  using GiveUp = std::function<bool(std::span<const double>)>;

  // Whatever would fail for every candidate fails here, before any fit. `data` must outlive the validator.
  CrossValidator(const Dataset& data, Folds folds, Scorer scorer, const ValidationOptions& options,
                 std::size_t shared_bytes)
      : data_(&data),
        folds_(std::move(folds)),
        scorer_(std::move(scorer)),
        options_(options),
        fold_bytes_(bytes_of(data)),
        classes_(classes_in(data)) {
    require(folds_.size() > 0, "the splitter gave no folds");
    require(is_finite(options.failure_score.value_or(0)), "failure_score is {}, and must be finite",
            options.failure_score.value_or(0));
    for (const AnyMetric& metric : scorer_.metrics()) {
      require(options.pooling != Pooling::pooled || metric.on_predictions,
              "the metric {} reads the fitted model, so it cannot be pooled", metric.name);
      pooled_.push_back(options.pooling == Pooling::pooled);
    }
    const auto budget = std::make_shared<ByteBudget>(shared_bytes);
    for (std::size_t fold = 0; fold < folds_.size(); ++fold) {
      inspect(fold);
      shared_.emplace_back(budget);
    }
  }

  const Scorer& scorer() const { return scorer_; }
  const std::vector<double>& classes() const { return classes_; }
  const std::vector<std::string>& warnings() const { return folds_.warnings; }

  const Folds& folds() const { return folds_; }

  // Empty if the candidate was abandoned. Several threads may run candidates at once.
  // Folds run `threads` at a time but count in order, so the result does not depend on that.
  std::optional<Validation> run(const Fit& fit, const GiveUp& give_up = {}, int threads = 1) const {
    Progress progress{.test = ScoreTable(pooled_.size()), .train = ScoreTable(pooled_.size())};
    std::vector<FoldResult> wave;
    for (std::size_t fold = 0; fold < folds_.size(); ++fold) {
      if (fold > 0 && give_up && give_up(progress.test.front())) return std::nullopt;
      const std::size_t place = fold % to_size(threads);
      if (place == 0) wave = run_folds(fold, std::min(to_size(threads), folds_.size() - fold), fit);
      record(wave[place].error ? substitute(fold, wave[place].error, progress) : std::move(wave[place]), progress);
    }
    return conclude(std::move(progress));
  }

 private:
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
  };

  struct Progress {
    ScoreTable test;
    ScoreTable train;
    std::vector<Predictions> predictions{};
    Validation validation{};
  };

  std::vector<double> classes_in(const Dataset& data) const {
    return scorer_.needs_classes() ? classes_of(as_span(data.y)) : std::vector<double>{};
  }

  void inspect(std::size_t fold) {
    const Split split = folds_[fold];
    check_split(split, fold, data_->rows());
    const Eigen::VectorXd truth = take_rows(data_->y, split.test);
    const bool weightless =
        std::ranges::all_of(split.test, [&](Eigen::Index row) { return weight_of(data_->weights, row) == 0; });
    for (std::size_t i = 0; i < pooled_.size(); ++i) {
      const AnyMetric& metric = scorer_.metrics()[i];
      if (metric.on_model || (!weightless && (!metric.defined_on || metric.defined_on(truth)))) continue;
      require(options_.pooling != Pooling::per_fold,
              "pooling is per_fold, but the {} test rows of fold {} cannot define {}", truth.size(), fold, metric.name);
      pooled_[i] = true;
    }
  }

  std::shared_ptr<const FoldData> data_of(std::size_t fold) const {
    return shared_[fold].get(0, fold_bytes_, [&] {
      const Split split = folds_[fold];
      FoldData cut{{split.train, data_->subset(split.train)}, {split.test, data_->subset(split.test)}, {}};
      cut.classes = classes_in(cut.train.data);
      return cut;
    });
  }

  FoldResult run_fold(std::size_t fold, const Fit& fit) const {
    using Clock = std::chrono::steady_clock;
    const std::shared_ptr<const FoldData> cut = data_of(fold);
    const Clock::time_point began = Clock::now();
    const ModelHandle model = fit(cut->train.data, shared_[fold]);
    const Clock::time_point fitted = Clock::now();

    const auto score_side = [&](const Side& side, std::vector<double>& scores) {
      Predictions predictions = scorer_.predict(model.get(), side.data, side.rows, cut->classes, classes_);
      for (std::size_t i = 0; i < pooled_.size(); ++i) {
        const bool later = pooled_[i] && &side == &cut->test;
        scores.push_back(later ? 0 : Scorer::score(scorer_.metrics()[i], model.get(), side.data, predictions));
      }
      return predictions;
    };
    FoldResult result{.fit_seconds = Seconds(fitted - began).count()};
    result.predictions = score_side(cut->test, result.test);
    result.score_seconds = Seconds(Clock::now() - fitted).count();
    if (options_.train_scores) score_side(cut->train, result.train);
    return result;
  }

  std::vector<FoldResult> run_folds(std::size_t first, std::size_t count, const Fit& fit) const {
    std::vector<FoldResult> results(count);
    on_threads(static_cast<int>(count), [&](int thread) {
      FoldResult& result = results[to_size(thread)];
      try {
        result = run_fold(first + to_size(thread), fit);
      } catch (...) {
        result.error = std::current_exception();
      }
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

  void record(FoldResult result, Progress& progress) const {
    for (std::size_t i = 0; i < pooled_.size(); ++i) {
      if (!pooled_[i]) progress.test[i].push_back(result.test[i]);
      if (options_.train_scores) progress.train[i].push_back(result.train[i]);
    }
    if (std::ranges::count(pooled_, true) > 0) progress.predictions.push_back(std::move(result.predictions));
    progress.validation.fit_seconds.push_back(result.fit_seconds);
    progress.validation.score_seconds.push_back(result.score_seconds);
  }

  Validation conclude(Progress progress) const {
    Validation validation = std::move(progress.validation);
    const bool whole = validation.warnings.empty();
    const Predictions all = whole && !progress.predictions.empty() ? pool(progress.predictions) : Predictions{};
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
  std::vector<bool> pooled_;               // by metric
  mutable std::deque<SharedWork> shared_;  // by fold
};

}  // namespace detail
}  // namespace hone
