// Scores AutoML's candidates on folds and against the clock, and holds out the rows for the final error estimate.
#pragma once

#include <algorithm>
#include <cmath>
#include <cstddef>
#include <cstdint>
#include <functional>
#include <memory>
#include <optional>
#include <string>
#include <type_traits>
#include <utility>
#include <vector>

#include <hone/automl/library.hpp>
#include <hone/pipeline/any_estimator.hpp>
#include <hone/pipeline/ensemble.hpp>
#include <hone/validation/fold_fitter.hpp>
#include <hone/validation/fold_loop.hpp>
#include <hone/validation/scores.hpp>
#include <hone/validation/splitters.hpp>
#include <hone/validation/stopwatch.hpp>

namespace hone::detail {

// Calls `make` with the task as a std::integral_constant, for estimators that have it as a template argument.
template <class Make>
AnyEstimator for_task(TaskKind task, const Make& make) {
  if (task == TaskKind::classification) return make(std::integral_constant<TaskKind, TaskKind::classification>{});
  return make(std::integral_constant<TaskKind, TaskKind::regression>{});
}

// Makes every classifier give probabilities, which an ensemble can average. One that has none is sure of its labels.
struct WithProbabilities {
  const AnyEstimator* estimator;
  TaskKind kind;

  struct Model {
    AnyModel inner;
    std::vector<double> classes;

    Eigen::VectorXd predict(const Eigen::MatrixXd& x) const { return inner.predict(x); }
    Eigen::MatrixXd probabilities(const Eigen::MatrixXd& x) const { return inner.outputs(x, classes); }
  };

  Model fit(const Dataset& data, SharedWork& shared) const {
    return {estimator->fit(data, shared), classes_for(kind, data.y)};
  }
};

// The loss is the Brier score for classification, and the mean squared error for regression.
template <class... OnUse>
class FoldEvaluator {
 public:
  // Asked after each fold, with the number of folds done and the loss on them. True abandons the candidate.
  using GiveUp = std::function<bool(std::int64_t folds_done, double loss)>;

  // `cpu_seconds` is the budget of all workers together. `data` must outlive the evaluator.
  FoldEvaluator(const Dataset& data, TaskKind task, double cpu_seconds, std::uint64_t seed)
      : FoldEvaluator(data, task, cpu_seconds, seed, hold_out(data, task, seed)) {}

  std::size_t folds() const { return fitter_.folds().size(); }
  const std::vector<double>& classes() const { return fitter_.classes(); }
  const Dataset& held_out() const { return held_out_; }
  const std::vector<std::string>& warnings() const { return fitter_.folds().warnings; }

  // A candidate that is forecast to take longer than `allowance` seconds gets fewer rows, or is cut off with an error.
  std::optional<Candidate> evaluate_within(double allowance, const AnyEstimator& estimator,
                                           const GiveUp& give_up) const {
    const Stopwatch watch;
    const Forecast forecast = forecast_cost(estimator, allowance);
    require(forecast.rows >= std::min(training_rows_ / smallest_share, ample_sample),
            "cut off: it would take longer than {:.2g} s", allowance);
    const bool sampled = forecast.rows < training_rows_;
    auto candidate =
        evaluate(sampled ? on_sample(estimator, forecast.rows) : estimator, [&](std::int64_t done, double loss) {
          const double expected = watch.seconds() * to_double(folds()) / to_double(done);
          require(to_size(done) == folds() || expected <= tolerated_overrun * allowance,
                  "cut off: it takes longer than {:.2g} s", allowance);
          return give_up(done, loss);
        });
    if (candidate && sampled) candidate->description = fmt::format(", on {} rows", forecast.rows);
    if (candidate && !sampled) {
      candidate->refit_seconds *= std::pow(to_double(fitter_.data().rows()) / to_double(training_rows_),
                                           std::max(least_refit_exponent, forecast.exponent));
    }
    return candidate;
  }

  // With at most so many training rows in each fold, and no clock.
  Candidate evaluate_on(Eigen::Index rows, const AnyEstimator& estimator) const {
    const bool sampled = rows < training_rows_;
    Candidate candidate =
        evaluate(sampled ? on_sample(estimator, rows) : estimator, [](std::int64_t, double) { return false; }).value();
    if (sampled) candidate.description = fmt::format(", on {} rows", rows);
    return candidate;
  }

 private:
  static constexpr double held_out_share = 0.15;
  static constexpr double most_held_out_rows = 5000;
  static constexpr std::size_t shared_bytes = std::size_t{256} << 20;

  // The load is the data's cells for each CPU second, where a row's overhead counts as some more columns.
  static constexpr Eigen::Index overhead_columns = 10;
  static constexpr double load_for_three_folds = 12'000;
  static constexpr double load_for_one_split = 80'000;
  static constexpr Eigen::Index rows_for_one_split = 2000;  // with fewer, its score would be too noisy

  // A sample is worth fitting if it has a third of the training rows, or this many.
  static constexpr Eigen::Index smallest_share = 3;
  static constexpr Eigen::Index ample_sample = 2000;
  static constexpr double tolerated_overrun = 2.5;  // times the allowance, once the folds have begun

  // The cost model: seconds are proportional to rows^exponent.
  static constexpr double assumed_exponent = 1.3;  // until two samples have been timed
  static constexpr double least_exponent = 0.8;
  static constexpr double most_exponent = 2;
  static constexpr double least_refit_exponent = 1.1;

  struct Forecast {
    Eigen::Index rows;  // that the allowance pays for
    double exponent;
  };

  // `outer` has the rows for the search as its training side, and the held-out rows as its test side.
  FoldEvaluator(const Dataset& data, TaskKind task, double cpu_seconds, std::uint64_t seed, const Split& outer)
      : task_(task),
        seed_(seed),
        held_out_(data.subset(outer.test)),
        fitter_(fitter_for(data, folds_within(outer.train, data, cpu_seconds))),
        training_rows_(std::ssize(fitter_.folds()[0].train)) {}

  static Split hold_out(const Dataset& data, TaskKind task, std::uint64_t seed) {
    const double share = std::min(held_out_share, most_held_out_rows / to_double(data.rows()));
    return HoldOut{share, true, task == TaskKind::classification, seed}.split(data).front();
  }

  // The more data there is for each second, the fewer folds: five, then three, then the first of five alone.
  Folds folds_within(const Rows& searched, const Dataset& data, double cpu_seconds) const {
    const double load = to_double(data.rows() * (data.x.cols() + overhead_columns)) / cpu_seconds;
    const int count = load > load_for_three_folds && load <= load_for_one_split ? 3 : 5;
    const Dataset part = data.subset(searched);
    const Folds all = !data.groups.empty()                ? GroupKFold{count, true, seed_}.split(part)
                      : task_ == TaskKind::classification ? StratifiedKFold{count, true, seed_}.split(part)
                                                          : KFold{count, true, seed_}.split(part);
    const bool one_split = load > load_for_one_split && data.rows() > rows_for_one_split;
    Folds used(one_split ? 1 : all.size(), [all, searched](std::size_t fold) {
      Split split = all[fold];
      for (Rows* side : {&split.train, &split.test}) {
        for (Eigen::Index& row : *side) row = searched[to_size(row)];
      }
      return split;
    });
    used.warnings = all.warnings;
    return used;
  }

  // The folds' own rows are always kept, on top of the budget for shared work.
  FoldFitter fitter_for(const Dataset& data, const Folds& used) const {
    const EstimatorType type = EstimatorType::of<WithProbabilities>();
    Predictor predictor(type.model);
    predictor.request(task_ == TaskKind::classification ? Needs::probabilities : Needs::numbers);
    FoldFitter fitter(data, used, type, predictor, classes_for(task_, data.y),
                      Sharing(shared_bytes + used.size() * bytes_of_split(data)));
    for (std::size_t fold = 0; fold < used.size(); ++fold) fitter.data_of(fold);
    return fitter;
  }

  AnyEstimator on_sample(const AnyEstimator& estimator, Eigen::Index rows) const {
    return for_task(task_, [&](auto kind) { return Subsampled<kind()>{estimator, rows, seed_}; });
  }

  std::optional<Candidate> evaluate(const AnyEstimator& estimator, const GiveUp& give_up) const {
    const WithProbabilities adapted{&estimator, task_};
    Candidate candidate{.estimator = estimator};
    std::vector<double> residuals;
    std::vector<double> fold_losses;
    std::vector<ModelHandle> models;
    double weight = 0;
    const auto fit = [&](std::size_t fold) { return fitter_.fit(&adapted, fold, *fitter_.data_of(fold)); };
    const auto add_up = [&](std::size_t /*fold*/, FoldResult& result) {
      const Predictions& p = result.predictions;
      const Eigen::MatrixXd missed = residuals_of(p);
      residuals.insert(residuals.end(), missed.data(), missed.data() + missed.size());
      models.push_back(std::move(result.model));
      const double fold_weight = p.weights.size() == 0 ? to_double(p.truth.size()) : p.weights.sum();
      const double squares = missed.squaredNorm();
      if (fold_weight > 0) fold_losses.push_back(squares / fold_weight);
      weight += fold_weight;
      candidate.validation.fit_seconds.push_back(result.fit_seconds);
      candidate.validation.score_seconds.push_back(result.score_seconds);
      candidate.refit_seconds += result.fit_seconds / to_double(folds());
      candidate.loss += squares;
      require(is_finite(candidate.loss), "the model's squared error is {}", candidate.loss);
      return give_up(std::ssize(models), weight > 0 ? candidate.loss / weight : 0);
    };
    if (!FoldLoop{.folds = folds(), .evaluate = fit, .after_fold = add_up}.run()) return std::nullopt;

    require(weight > 0, "every row that validation uses has weight 0");
    candidate.held_out.setZero(held_out_.rows(), std::max<Eigen::Index>(1, std::ssize(classes())));
    for (const ModelHandle& model : models) {
      const AnyModel& inner = static_cast<const WithProbabilities::Model*>(model.get())->inner;
      candidate.held_out += inner.outputs(held_out_.x, classes()) / to_double(folds());
    }
    candidate.residuals = Eigen::VectorXd::Map(residuals.data(), std::ssize(residuals)) / std::sqrt(weight);
    candidate.loss /= weight;
    Scores scores = summarise(classes().empty() ? "mse" : "brier", std::move(fold_losses));
    candidate.validation.score = scores.mean = candidate.loss;  // in which each fold counts by its weight
    candidate.validation.test.push_back(std::move(scores));
    return candidate;
  }

  // Outputs less the targets, which are one-hot for classes, times the square root of each row's weight.
  static Eigen::MatrixXd residuals_of(const Predictions& p) {
    const bool regression = p.classes.empty();
    Eigen::MatrixXd residuals = regression ? Eigen::MatrixXd(p.predicted) : p.probabilities;
    for (Eigen::Index row = 0; row < p.truth.size(); ++row) {
      if (regression) {
        residuals(row, 0) -= p.truth[row];
      } else {
        residuals(row, to_index(class_index(p.classes, p.truth[row]))) -= 1;
      }
    }
    if (p.weights.size() > 0) residuals.array().colwise() *= p.weights.array().sqrt();
    return residuals;
  }

  // No fit can be interrupted, so a candidate is timed on samples of the first fold before it gets all the rows.
  // Rung k has 1 / 4^k of the training rows, and the smallest comes first.
  Forecast forecast_cost(const AnyEstimator& estimator, double allowance) const {
    constexpr Eigen::Index least_rows = 40;
    constexpr Eigen::Index least_cells = 2000;
    constexpr double rung_ratio = 4;
    constexpr double least_growth = 3.2;       // if less is affordable, the next rung is too expensive to try
    constexpr double measurable_share = 0.05;  // of the allowance: a shorter time is mostly overhead
    constexpr double shortest_seconds = 1e-9;

    const auto cut = fitter_.data_of(0);
    const Dataset& train = cut->train.data;
    const Dataset& test = cut->test.data;
    const auto rows_at = [&](int rung) { return train.rows() >> 2 * rung; };
    int rung = 0;
    while (rows_at(rung + 1) >= std::max(least_rows, least_cells / train.x.cols())) ++rung;
    double exponent = assumed_exponent;
    for (double previous = 0; rung > 0; --rung) {
      const Eigen::Index rows = rows_at(rung);
      const Eigen::Index queries = std::clamp<Eigen::Index>(rows / 4, 1, test.rows());
      const Stopwatch watch;
      const AnyModel model = hone::fit(on_sample(estimator, rows), train);
      const double fitting = watch.seconds();
      model.outputs(test.x.topRows(queries), classes());
      const double spent = watch.seconds();
      const double each_fold =
          fitting + (spent - fitting) * to_double(test.rows() + held_out_.rows()) / to_double(queries);
      if (previous > 0)
        exponent = std::clamp(std::log(each_fold / previous) / std::log(rung_ratio), least_exponent, most_exponent);
      previous = each_fold;
      const double slack = std::max(allowance, 0.0) / (to_double(folds()) * std::max(each_fold, shortest_seconds));
      if (slack >= std::pow(rung_ratio, most_exponent * rung)) break;  // all rows are affordable in the worst case
      const double growth = std::pow(slack, 1 / exponent);
      const bool reliable = rung == 1 || spent > measurable_share * allowance;
      if (reliable && growth < least_growth) return {to_index(growth * to_double(rows)), exponent};
    }
    return {train.rows(), exponent};
  }

  TaskKind task_;
  std::uint64_t seed_;
  Dataset held_out_;
  FoldFitter fitter_;
  Eigen::Index training_rows_;  // of the first fold
};

}  // namespace hone::detail
