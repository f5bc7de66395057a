// The folds on which AutoML scores candidates against the clock, and the rows that it keeps from them.
#pragma once

#include <algorithm>
#include <chrono>
#include <cmath>
#include <cstddef>
#include <cstdint>
#include <deque>
#include <functional>
#include <memory>
#include <optional>
#include <string>
#include <type_traits>
#include <utility>
#include <vector>

#include <hone/automl/library.hpp>
#include <hone/core/record.hpp>
#include <hone/validation/splitters.hpp>

namespace hone::detail {

class Stopwatch {
 public:
  double seconds() const { return Seconds(std::chrono::steady_clock::now() - began_).count(); }

 private:
  std::chrono::steady_clock::time_point began_ = std::chrono::steady_clock::now();
};

// Calls `make` with the task as a compile-time constant.
template <class Make>
AnyEstimator for_task(TaskKind task, const Make& make) {
  if (task == TaskKind::classification) return make(std::integral_constant<TaskKind, TaskKind::classification>{});
  return make(std::integral_constant<TaskKind, TaskKind::regression>{});
}

template <class Matrix = Eigen::MatrixXd>  // compiled on use
class Arena {
 public:
  // Asked after each fold, with its number from 1 and the mean loss so far. True abandons the candidate.
  using GiveUp = std::function<bool(std::int64_t, double)>;

  // The more data there is for each second, the fewer folds.
  Arena(const Dataset& data, TaskKind task, double cpu_seconds, std::uint64_t seed, std::vector<std::string>& warnings)
      : task_(task), classes_(classes_for(task, data.y)), seed_(seed), all_rows_(data.rows()) {
    const bool stratify = task == TaskKind::classification;
    const Split split =
        HoldOut{std::min(0.15, 5000 / to_double(data.rows())), true, stratify, seed}.split(data).front();
    held_out_ = data.subset(split.test);
    const Dataset searched = data.subset(split.train);
    const double load = to_double(data.rows() * (data.x.cols() + 10)) / cpu_seconds;
    const int count = load > 12'000 && load <= 80'000 ? 3 : 5;
    const Folds folds = !data.groups.empty() ? GroupKFold{count, true, seed}.split(searched)
                        : stratify           ? StratifiedKFold{count, true, seed}.split(searched)
                                             : KFold{count, true, seed}.split(searched);
    warnings.insert(warnings.end(), folds.warnings.begin(), folds.warnings.end());
    const auto budget = std::make_shared<ByteBudget>(std::size_t{256} << 20);
    for (std::size_t fold = 0; fold < (load > 80'000 && data.rows() > 2000 ? 1 : folds.size()); ++fold) {
      const Split rows = folds[fold];
      folds_.push_back({searched.subset(rows.train), searched.subset(rows.test)});
      shared_.emplace_back(budget);
    }
  }

  std::size_t folds() const { return folds_.size(); }
  const std::vector<double>& classes() const { return classes_; }
  const Dataset& held_out() const { return held_out_; }

  // A candidate that is forecast to take longer than `allowance` seconds gets fewer rows, or is cut off with an error.
  std::optional<Candidate> evaluate_within(double allowance, const AnyEstimator& estimator,
                                           const GiveUp& give_up) const {
    const Stopwatch watch;
    const Eigen::Index whole = folds_.front().train.rows();
    const Forecast forecast = probe(estimator, allowance);
    require(forecast.rows >= std::min<Eigen::Index>(whole / 3, 2000), "cut off: it would take longer than {:.2g} s",
            allowance);
    const bool sampled = forecast.rows < whole;
    auto candidate =
        evaluate(sampled ? on_sample(estimator, forecast.rows) : estimator, [&](std::int64_t done, double loss) {
          require(to_size(done) == folds() || watch.seconds() * to_double(folds()) <= 2.5 * allowance * to_double(done),
                  "cut off: it takes longer than {:.2g} s", allowance);
          return give_up(done, loss);
        });
    if (candidate && sampled) candidate->description = fmt::format(", on {} rows", forecast.rows);
    if (candidate && !sampled)
      candidate->refit_seconds *= std::pow(to_double(all_rows_) / to_double(whole), std::max(1.1, forecast.power));
    return candidate;
  }

  // With at most so many training rows in each fold, and no clock.
  Candidate evaluate_on(Eigen::Index rows, const AnyEstimator& estimator) const {
    const bool sampled = rows < folds_.front().train.rows();
    Candidate candidate =
        evaluate(sampled ? on_sample(estimator, rows) : estimator, [](std::int64_t, double) { return false; }).value();
    if (sampled) candidate.description = fmt::format(", on {} rows", rows);
    return candidate;
  }

  std::optional<Candidate> evaluate(const AnyEstimator& estimator, const GiveUp& give_up) const {
    Candidate candidate{.estimator = estimator, .held_out = Matrix::Zero(held_out_.rows(), outputs())};
    std::vector<double> errors;
    std::vector<AnyModel> models;
    double weight = 0;
    for (const auto& [train, test] : folds_) {
      const Stopwatch watch;
      models.push_back(estimator.fit(train, shared_[models.size()]));
      candidate.refit_seconds += watch.seconds() / to_double(folds());
      const Matrix missed = errors_of(models.back().outputs(test.x, classes_), test);
      errors.insert(errors.end(), missed.data(), missed.data() + missed.size());
      weight += test.weights.size() == 0 ? to_double(test.rows()) : test.weights.sum();
      candidate.loss += missed.squaredNorm();
      require(is_finite(candidate.loss), "the model's squared error is {}", candidate.loss);
      if (give_up(std::ssize(models), weight > 0 ? candidate.loss / weight : 0)) return std::nullopt;
    }
    require(weight > 0, "every row that validation uses has weight 0");
    for (const AnyModel& model : models)
      candidate.held_out += model.outputs(held_out_.x, classes_) / to_double(folds());
    candidate.errors = Eigen::VectorXd::Map(errors.data(), std::ssize(errors)) / std::sqrt(weight);
    candidate.loss /= weight;
    return candidate;
  }

 private:
  struct Forecast {
    Eigen::Index rows;  // that the allowance pays for
    double power;       // of the rows, to which time is proportional
  };

  Eigen::Index outputs() const { return std::max<Eigen::Index>(1, std::ssize(classes_)); }

  AnyEstimator on_sample(const AnyEstimator& estimator, Eigen::Index rows) const {
    return for_task(task_, [&](auto kind) { return Subsampled<kind()>{estimator, rows, seed_}; });
  }

  Matrix errors_of(Matrix outputs, const Dataset& part) const {
    for (Eigen::Index row = 0; row < part.rows(); ++row) {
      if (classes_.empty()) {
        outputs(row, 0) -= part.y[row];
      } else {
        outputs(row, to_index(class_index(classes_, part.y[row]))) -= 1;
      }
    }
    if (part.weights.size() > 0) outputs.array().colwise() *= part.weights.array().sqrt();
    return outputs;
  }

  // No fit can be interrupted, so each is timed on ever four times as many rows before it gets them all.
  Forecast probe(const AnyEstimator& estimator, double allowance) const {
    const auto& [train, test] = folds_.front();
    const Eigen::Index whole = train.rows();
    int rung = 0;
    while ((whole >> 2 * (rung + 1)) >= std::max<Eigen::Index>(40, 2000 / train.x.cols())) ++rung;
    double power = 1.3;
    for (double previous = 0; rung > 0; --rung) {
      const Eigen::Index rows = whole >> 2 * rung;
      const Eigen::Index queries = std::clamp<Eigen::Index>(rows / 4, 1, test.rows());
      const Stopwatch watch;
      const AnyModel model = hone::fit(on_sample(estimator, rows), train);
      const double fitting = watch.seconds();
      model.outputs(test.x.topRows(queries), classes_);
      const double spent = watch.seconds();
      const double each_fold =
          fitting + (spent - fitting) * to_double(test.rows() + held_out_.rows()) / to_double(queries);
      if (previous > 0) power = std::clamp(std::log(each_fold / previous) / std::log(4), 0.8, 2.0);
      previous = each_fold;
      const double slack = std::max(allowance, 0.0) / (to_double(folds()) * std::max(each_fold, 1e-9));
      if (slack >= std::pow(16, rung)) break;  // even if time grows with the square
      const double growth = std::pow(slack, 1 / power);
      const bool telling = rung == 1 || spent > allowance / 20;
      if (telling && growth < 3.2) return {to_index(growth * to_double(rows)), power};
    }
    return {whole, power};
  }

  TaskKind task_;
  std::vector<double> classes_;
  std::uint64_t seed_;
  Eigen::Index all_rows_;
  Dataset held_out_;
  std::vector<TrainAndTest> folds_;
  mutable std::deque<SharedWork> shared_;  // by fold
};

}  // namespace hone::detail
