// Metrics of class labels, probabilities and decision values. All of them use the weights of the rows.
#pragma once

#include <array>
#include <cstddef>
#include <optional>
#include <string_view>

#include <hone/schema/schema.hpp>
#include <hone/support/config.hpp>
#include <hone/support/eigen.hpp>
#include <hone/validation/metric.hpp>
#include <hone/validation/regression_metrics.hpp>

namespace hone {

struct Accuracy {
  static constexpr std::string_view name = "accuracy";
  static constexpr Direction direction = Direction::maximize;
  static constexpr Needs needs = Needs::labels;

  double operator()(const Predictions& p) const;
};

// How a measure of one class becomes a measure of all. `automatic` is `binary` for two classes, else `macro`.
enum class Average { automatic, binary, macro, weighted, micro };

constexpr std::string_view to_string(Average average) {
  return std::array{"automatic", "binary", "macro", "weighted", "micro"}[static_cast<std::size_t>(average)];
}

namespace detail {

// One class of a confusion matrix, as sums of weights.
struct ClassCounts {
  double actual = 0;     // true positives and false negatives
  double predicted = 0;  // true and false positives
  double correct = 0;    // true positives

  static double ratio(double part, double whole) { return whole > 0 ? part / whole : 0; }
  double precision() const { return ratio(correct, predicted); }
  double recall() const { return ratio(correct, actual); }
  double f1() const { return ratio(2 * correct, actual + predicted); }
};

using ClassMeasure = double (ClassCounts::*)() const;

double average_over_classes(const Predictions& p, ClassMeasure measure, Average average,
                            const std::optional<Value>& positive);

// Those that differ from the defaults, and from taking the higher of two labels as the positive one.
NamedValues class_metric_settings(const Predictions& p, Average average, const std::optional<Value>& positive);

template <ClassMeasure Measure>
struct ClassMetric {
  static constexpr std::string_view name = Measure == &ClassCounts::precision ? "precision"
                                           : Measure == &ClassCounts::recall  ? "recall"
                                                                              : "f1";
  static constexpr Direction direction = Direction::maximize;
  static constexpr Needs needs = Needs::labels;

  Average average = Average::automatic;

  // The class that a binary average is about, by its text or its label. Pairs such as yes and no, or 1 and 0, need
  // none.
  std::optional<Value> positive{};

  NamedValues settings(const Predictions& p) const { return class_metric_settings(p, average, positive); }
  static bool defined_on(const Eigen::VectorXd& truth) { return varies(truth); }
  double operator()(const Predictions& p) const { return average_over_classes(p, Measure, average, positive); }
};

}  // namespace detail

// A ratio of 0 / 0 counts as 0. A class that is neither true nor predicted is left out of an average.
using Precision = detail::ClassMetric<&detail::ClassCounts::precision>;
using Recall = detail::ClassMetric<&detail::ClassCounts::recall>;
using F1 = detail::ClassMetric<&detail::ClassCounts::f1>;

// The mean recall of the classes that occur.
struct BalancedAccuracy {
  static constexpr std::string_view name = "balanced_accuracy";
  static constexpr Direction direction = Direction::maximize;
  static constexpr Needs needs = Needs::labels;

  static bool defined_on(const Eigen::VectorXd& truth) { return detail::varies(truth); }

  double operator()(const Predictions& p) const;
};

// The cross-entropy: the mean of -ln p, where p is the probability of the true class.
struct LogLoss {
  static constexpr std::string_view name = "log_loss";
  static constexpr Direction direction = Direction::minimize;
  static constexpr Needs needs = Needs::probabilities;

  double operator()(const Predictions& p) const;
};

// The area under the ROC curve. For more than two classes, the mean of one against the rest, over those that occur.
struct RocAuc {
  static constexpr std::string_view name = "roc_auc";
  static constexpr Direction direction = Direction::maximize;
  static constexpr Needs needs = Needs::decision_values;

  static bool defined_on(const Eigen::VectorXd& truth) { return detail::varies(truth); }

  double operator()(const Predictions& p) const;
};

// The area under the curve of precision against recall, as a sum of steps. Unlike RocAuc, it shows how well a rare
// class is found. For more than two classes, the mean of one against the rest, unless one is named.
struct AveragePrecision {
  static constexpr std::string_view name = "average_precision";
  static constexpr Direction direction = Direction::maximize;
  static constexpr Needs needs = Needs::decision_values;

  std::optional<Value> positive{};  // as in F1

  NamedValues settings(const Predictions& p) const {
    return detail::class_metric_settings(p, Average::automatic, positive);
  }
  static bool defined_on(const Eigen::VectorXd& truth) { return detail::varies(truth); }
  double operator()(const Predictions& p) const;
};

}  // namespace hone

#ifndef HONE_COMPILED
#include <hone/validation/classification_metrics_impl.hpp>
#endif
