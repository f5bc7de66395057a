// Scores one candidate after another on the same folds, by each metric: fold by fold, or on the pooled predictions.
#pragma once

#include <algorithm>
#include <cmath>
#include <cstddef>
#include <cstdint>
#include <exception>
#include <functional>
#include <optional>
#include <span>
#include <string>
#include <utility>
#include <vector>

#include <hone/core/validation.hpp>
#include <hone/data/dataset.hpp>
#include <hone/support/error.hpp>
#include <hone/validation/defaults.hpp>
#include <hone/validation/fold_fitter.hpp>
#include <hone/validation/fold_loop.hpp>
#include <hone/validation/options.hpp>
#include <hone/validation/pooling.hpp>
#include <hone/validation/scorer.hpp>
#include <hone/validation/scores.hpp>
#include <hone/validation/setup.hpp>
#include <hone/validation/stopwatch.hpp>

namespace hone::detail {

// Hooks that see the first metric's scores while a candidate is validated. Returning true abandons the candidate.
struct EarlyStopping {
  std::function<bool(std::span<const double> scores)> between_folds{};  // there are no scores if it is pooled
  std::function<bool(std::int64_t round, double score)> after_round{};  // at some rounds of the first fold's fit
};

class CrossValidator {
 public:
  // Whatever would fail for every candidate fails here, before any fit. `data` must outlive the validator.
  CrossValidator(const ValidationSetup& setup, const Dataset& data, const ValidationOptions& options,
                 Sharing sharing = Sharing())
      : scorer_(setup.estimator.model, metrics_of(setup, data)),
        fitter_(make_fitter(setup, data, scorer_.predictor(), scorer_.needs_classes(), std::move(sharing))),
        options_(options),
        classifies_(setup.estimator.is_classifier || scorer_.needs_classes()),
        metric_settings_(scorer_.settings(fitter_.classes(), data.class_names)),
        pooled_(which_to_pool()) {
    require(is_finite(options.failure_score.value_or(0)), "failure_score is {}, but must be finite",
            options.failure_score.value_or(0));
  }

  // With the data, metrics and budget of `other`. Here a fold that fails always throws.
  CrossValidator(const CrossValidator& other, Folds folds)
      : scorer_(other.scorer_),
        fitter_(other.fitter_.on_other_folds(std::move(folds))),
        options_{.pooling = other.options_.pooling},
        classifies_(other.classifies_),
        metric_settings_(other.metric_settings_),
        pooled_(which_to_pool()) {}

  const Dataset& data() const { return fitter_.data(); }
  const Folds& folds() const { return fitter_.folds(); }
  const std::vector<double>& classes() const { return fitter_.classes(); }
  const std::vector<AnyMetric>& metrics() const { return scorer_.metrics(); }
  const NamedValues& metric_settings() const { return metric_settings_; }
  bool classifies() const { return classifies_; }
  bool pools_first_metric() const { return pooled_.front(); }

  // Those that hold for every candidate.
  std::vector<std::string> warnings() const {
    std::vector<std::string> all = folds().warnings;
    if (!classifies_ && !data().class_names.empty() && metrics().front().on_predictions) {
      all.push_back(fmt::format("the target is text, and the metric {} takes its class codes for quantities",
                                metrics().front().name));
    }
    return all;
  }

  // Empty if the candidate was abandoned. Several threads may run candidates at once.
  std::optional<Validation> run(const void* estimator, int threads = 1, const EarlyStopping& stopping = {}) const {
    const bool needs_models = stopping.after_round || options_.train_scores || scorer_.reads_model();
    const auto left_out = needs_models ? std::nullopt : fitter_.leave_one_out(estimator);
    Tally tally{.test = ScoreTable(pooled_.size()), .train = ScoreTable(pooled_.size())};
    FoldLoop loop{.folds = folds().size(),
                  .threads = left_out ? 1 : threads,
                  .evaluate =
                      [&](std::size_t fold) {
                        return left_out ? read_fold(*left_out, fold) : fit_fold(estimator, fold, stopping);
                      },
                  .after_fold =
                      [&](std::size_t fold, FoldResult& result) {
                        record(result, tally);
                        return fold + 1 < folds().size() && stopping.between_folds &&
                               stopping.between_folds(tally.test.front());
                      }};
    if (options_.failure_score) {
      loop.on_failure = [&](std::size_t fold, const std::exception& error) {
        tally.validation.warnings.push_back(fmt::format("fold {} failed: {}", fold, error.what()));
        const std::vector<double> fixed(pooled_.size(), *options_.failure_score);
        return FoldResult{.test_scores = fixed, .train_scores = fixed};
      };
    }
    if (!loop.run()) return std::nullopt;
    return conclude(std::move(tally));
  }

 private:
  using ScoreTable = std::vector<std::vector<double>>;  // by metric, then by fold

  // What the folds so far have given.
  struct Tally {
    ScoreTable test;
    ScoreTable train;
    std::vector<Predictions> predictions{};  // only if some metric is pooled
    Validation validation{};
  };

  // By metric. It also checks every fold.
  std::vector<bool> which_to_pool() const {
    for (const AnyMetric& metric : metrics()) {
      require(options_.pooling != Pooling::pooled || metric.on_predictions,
              "the metric {} reads the fitted model, so it cannot be pooled", metric.name);
    }
    std::vector<bool> pooled(metrics().size(), options_.pooling == Pooling::pooled);
    for (std::size_t fold = 0; fold < folds().size(); ++fold) {
      Rows counted = fitter_.checked_test_rows(fold);
      const std::size_t tested = counted.size();
      std::erase_if(counted, [&](Eigen::Index row) { return weight_of(data().weights, row) == 0; });
      const Eigen::VectorXd truth = take_rows(data().y, counted);
      for (std::size_t i = 0; i < pooled.size(); ++i) {
        const AnyMetric& metric = metrics()[i];
        if (metric.on_model || (!counted.empty() && (!metric.defined_on || metric.defined_on(truth)))) continue;
        require(options_.pooling != Pooling::per_fold,
                "pooling is per_fold, but the {} test rows of fold {} cannot define {}", tested, fold, metric.name);
        pooled[i] = true;
      }
    }
    return pooled;
  }

  // Scoring a model costs as much as it has rounds, so it is done only at the powers of sqrt(3): 1, 2, 3, 5, 9, 16...
  static bool is_checkpoint(std::int64_t round) {
    const double power = std::round(2 * std::log(to_double(round)) / std::log(3));
    return std::llround(std::pow(3, power / 2)) == round;
  }

  FoldResult fit_fold(const void* estimator, std::size_t fold, const EarlyStopping& stopping) const {
    const auto cut = fitter_.data_of(fold);
    WatchRound watch;
    if (fold == 0 && stopping.after_round && !pools_first_metric()) {
      watch = [&](std::int64_t round, const void* model) {
        if (!is_checkpoint(round)) return false;
        const Predictions predictions = fitter_.predict(model, *cut, cut->test);
        return stopping.after_round(round, apply_metric(metrics().front(), model, cut->test.data, predictions));
      };
    }
    FoldResult result = fitter_.fit(estimator, fold, *cut, watch);
    if (result.abandoned) return result;

    const Stopwatch stopwatch;
    result.test_scores = test_scores(result, cut->test.data);
    result.score_seconds += stopwatch.seconds();
    if (options_.train_scores) {
      const Predictions fitted = fitter_.predict(result.model.get(), *cut, cut->train);
      for (const AnyMetric& metric : metrics())
        result.train_scores.push_back(apply_metric(metric, result.model.get(), cut->train.data, fitted));
    }
    result.model.reset();  // so that a thread holds no model while it waits for the others
    return result;
  }

  FoldResult read_fold(const FoldFitter::LeftOutFit& left_out, std::size_t fold) const {
    FoldResult result = fitter_.read(left_out, fold);
    result.test_scores = test_scores(result, data());
    return result;
  }

  // A pooled metric's entry is left at 0.
  std::vector<double> test_scores(const FoldResult& result, const Dataset& part) const {
    std::vector<double> scores(pooled_.size());
    for (std::size_t i = 0; i < scores.size(); ++i) {
      if (!pooled_[i]) scores[i] = apply_metric(metrics()[i], result.model.get(), part, result.predictions);
    }
    return scores;
  }

  void record(FoldResult& result, Tally& tally) const {
    for (std::size_t i = 0; i < pooled_.size(); ++i) {
      if (!pooled_[i]) tally.test[i].push_back(result.test_scores[i]);
      if (options_.train_scores) tally.train[i].push_back(result.train_scores[i]);
    }
    if (std::ranges::count(pooled_, true) > 0) tally.predictions.push_back(std::move(result.predictions));
    tally.validation.fit_seconds.push_back(result.fit_seconds);
    tally.validation.score_seconds.push_back(result.score_seconds);
  }

  Validation conclude(Tally tally) const {
    Validation validation = std::move(tally.validation);
    const bool some_failed = !validation.warnings.empty();
    const Predictions all = some_failed || tally.predictions.empty() ? Predictions{} : pool(tally.predictions);
    for (std::size_t i = 0; i < pooled_.size(); ++i) {
      const AnyMetric& metric = metrics()[i];
      if (pooled_[i]) {
        const double score = some_failed ? *options_.failure_score : apply_metric(metric, nullptr, data(), all);
        validation.test.push_back({metric.name, score});
      } else {
        validation.test.push_back(summarise(metric.name, std::move(tally.test[i])));
      }
      if (options_.train_scores) validation.train.push_back(summarise(metric.name, std::move(tally.train[i])));
    }
    validation.score = validation.test.front().mean;
    return validation;
  }

  Scorer scorer_;
  FoldFitter fitter_;
  ValidationOptions options_;
  bool classifies_;  // the estimator or a metric takes the target for classes
  NamedValues metric_settings_;
  std::vector<bool> pooled_;  // by metric
};

}  // namespace hone::detail
