#pragma once

#include <algorithm>
#include <array>
#include <cmath>
#include <cstddef>
#include <cstdint>
#include <limits>
#include <map>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include <hone/core/on_use.hpp>
#include <hone/data/classes.hpp>
#include <hone/linalg/eigen.hpp>
#include <hone/linalg/matrix.hpp>
#include <hone/linalg/sorting.hpp>
#include <hone/schema/schema.hpp>
#include <hone/support/error.hpp>
#include <hone/validation/metric.hpp>
#include <hone/validation/positive_class.hpp>
#include <hone/validation/regression_metrics.hpp>

namespace hone {

struct Accuracy {
  static constexpr std::string_view name = "accuracy";
  static constexpr Direction direction = Direction::maximize;
  static constexpr Needs needs = Needs::labels;

  double operator()(const Predictions& p) const {
    return detail::mean_over_rows(p, p.predicted.size(), [&](Eigen::Index row) {
      if (const double label = p.predicted[row]; label != std::floor(label)) {
        detail::fail("the prediction {} is not a class label: score a regressor with a metric for regression", label);
      }
      return detail::as_number(p.predicted[row] == p.truth[row]);
    });
  }
};

// How a measure of one class becomes a measure of all. `automatic` is `binary` for two classes, else `macro`.
enum class Average { automatic, binary, macro, weighted, micro };

constexpr std::string_view to_string(Average average) {
  return std::array{"automatic", "binary", "macro", "weighted", "micro"}[static_cast<std::size_t>(average)];
}

namespace detail {

// The weight of the rows that are in a class, that are said to be, and that are both.
struct ClassCounts {
  double actual = 0;
  double claimed = 0;
  double hits = 0;

  static double ratio(double part, double whole) { return whole > 0 ? part / whole : 0; }
  double precision() const { return ratio(hits, claimed); }
  double recall() const { return ratio(hits, actual); }
  double f1() const { return ratio(2 * hits, actual + claimed); }
};

using ClassMeasure = double (ClassCounts::*)() const;

// Only classes that are true or predicted in some row with weight have an entry.
template <class = OnUse>
std::map<double, ClassCounts> count_classes(const Predictions& p) {
  Accuracy{}(p);  // for its checks
  std::map<double, ClassCounts> counts;
  std::vector<ClassCounts*> entries(p.classes.size());  // spare most rows a search of the map
  const auto entry = [&](double label) -> ClassCounts& {
    const std::ptrdiff_t place = place_among(p.classes, label);
    if (place < 0) return counts[label];
    ClassCounts*& known = entries[to_size(place)];
    if (known == nullptr) known = &counts[label];
    return *known;
  };
  for (Eigen::Index row = 0; row < p.truth.size(); ++row) {
    const double weight = weight_of(p.weights, row);
    if (weight == 0) continue;
    ClassCounts& of_truth = entry(p.truth[row]);
    of_truth.actual += weight;
    of_truth.hits += weight * as_number(p.truth[row] == p.predicted[row]);
    entry(p.predicted[row]).claimed += weight;
  }
  return counts;
}

// The label of the one class that the average is about, or none if it is about all.
template <class = OnUse>
std::optional<double> positive_label(std::span<const double> classes, std::span<const std::string> names,
                                     Average average, const std::optional<Value>& positive) {
  if (average != Average::binary && (average != Average::automatic || (!positive && classes.size() > 2)))
    return std::nullopt;
  if (positive) return label_named(*positive, names);
  require(classes.size() <= 2, "the average is binary, but there are {} classes: name the `positive` one",
          classes.size());
  return plain_positive(classes, names);
}

template <class = OnUse>
double average_over_classes(const Predictions& p, ClassMeasure measure, Average average,
                            const std::optional<Value>& positive) {
  if (average == Average::micro) return Accuracy{}(p);
  std::map<double, ClassCounts> counts = count_classes(p);
  std::vector<double> classes = p.classes;
  if (classes.empty()) {
    for (const auto& [label, of_class] : counts) classes.push_back(label);
  }
  if (const auto label = positive_label(classes, p.class_names, average, positive)) {
    if (positive && !p.classes.empty()) class_index(p.classes, *label);
    return (counts[*label].*measure)();
  }
  double sum = 0;
  double total = 0;
  for (const auto& [label, of_class] : counts) {
    const double weight = average == Average::weighted ? of_class.actual : 1;
    sum += weight * (of_class.*measure)();
    total += weight;
  }
  return sum / total;
}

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

  // Those that differ from the defaults, and from taking the higher of two labels as the positive one.
  template <class = OnUse>
  NamedValues settings(const Predictions& p) const {
    NamedValues changed;
    if (average != Average::automatic) changed.emplace_back("average", std::string(to_string(average)));
    const std::optional<double> label = positive_label(p.classes, p.class_names, average, positive);
    if (label && positive) class_index(p.classes, *label);
    if (positive && positive->as<double>()) {
      changed.emplace_back("positive", *positive->as<double>());
    } else if (label && (p.classes.size() > 2 || *label != p.classes.back())) {
      changed.emplace_back("positive", *label);
    }
    return changed;
  }

  static bool defined_on(const Eigen::VectorXd& truth) { return varies(truth); }
  double operator()(const Predictions& p) const { return average_over_classes(p, Measure, average, positive); }
};

inline void check_class_columns(const Predictions& p, const Eigen::MatrixXd& scores, std::string_view what) {
  require(!p.classes.empty() && scores.cols() == std::ssize(p.classes), "there are {} columns of {} for {} classes",
          scores.cols(), what, p.classes.size());
}

}  // namespace detail

// A class with nothing to divide by scores 0. One that is neither true nor predicted is left out of an average.
using Precision = detail::ClassMetric<&detail::ClassCounts::precision>;
using Recall = detail::ClassMetric<&detail::ClassCounts::recall>;
using F1 = detail::ClassMetric<&detail::ClassCounts::f1>;

// The mean recall of the classes that occur.
struct BalancedAccuracy {
  static constexpr std::string_view name = "balanced_accuracy";
  static constexpr Direction direction = Direction::maximize;
  static constexpr Needs needs = Needs::labels;

  static bool defined_on(const Eigen::VectorXd& truth) { return detail::varies(truth); }

  template <class = OnUse>
  double operator()(const Predictions& p) const {
    double sum = 0;
    double occurring = 0;
    for (const auto& [label, of_class] : detail::count_classes(p)) {
      sum += of_class.recall();
      occurring += of_class.actual > 0 ? 1 : 0;
    }
    return sum / occurring;
  }
};

struct LogLoss {
  static constexpr std::string_view name = "log_loss";
  static constexpr Direction direction = Direction::minimize;
  static constexpr Needs needs = Needs::probabilities;

  double operator()(const Predictions& p) const {
    constexpr double least = std::numeric_limits<double>::epsilon();
    detail::check_class_columns(p, p.probabilities, "probabilities");
    return detail::mean_over_rows(p, p.probabilities.rows(), [&](Eigen::Index row) {
      const double given = p.probabilities(row, detail::to_index(detail::class_index(p.classes, p.truth[row])));
      return -std::log(std::clamp(given, least, 1 - least));
    });
  }
};

// For more than two classes, the mean over those that occur of each against the rest.
struct RocAuc {
  static constexpr std::string_view name = "roc_auc";
  static constexpr Direction direction = Direction::maximize;
  static constexpr Needs needs = Needs::decision_values;

  static bool defined_on(const Eigen::VectorXd& truth) { return detail::varies(truth); }

  template <class = OnUse>
  double operator()(const Predictions& p) const {
    detail::check_class_columns(p, p.decision_values, "decision values");
    double sum = 0;
    double occurring = 0;
    for (std::size_t i = p.classes.size() == 2 ? 1 : 0; i < p.classes.size(); ++i) {
      const auto is_positive = [&](Eigen::Index row) { return detail::as_number(p.truth[row] == p.classes[i]); };
      const double share = detail::mean_over_rows(p, p.decision_values.rows(), is_positive);
      if (share == 0 || share == 1) continue;
      sum += area(p, i);
      ++occurring;
    }
    detail::require(occurring > 0, "roc_auc needs rows of at least two classes");
    return sum / occurring;
  }

 private:
  // The chance that a row of the class outranks another row, with ties counted half.
  template <class = OnUse>
  static double area(const Predictions& p, std::size_t positive) {
    const double* const scores = &p.decision_values(0, detail::to_index(positive));
    const auto order = detail::sorted_by_key<Eigen::Index>(detail::to_size(p.truth.size()), [&](std::size_t row) {
      return detail::Keyed<Eigen::Index>{detail::ordered_bits(scores[row]), detail::to_index(row)};
    });
    double won = 0;
    double positives = 0;
    double negatives = 0;
    for (std::size_t next = 0; next < order.size();) {
      double tied_positives = 0;
      double tied_negatives = 0;
      const std::uint64_t tied = order[next].key;
      do {
        const Eigen::Index row = order[next++].payload;
        const double weight = detail::weight_of(p.weights, row);
        const double as_positive = weight * detail::as_number(p.truth[row] == p.classes[positive]);
        tied_positives += as_positive;
        tied_negatives += weight - as_positive;
      } while (next < order.size() && order[next].key == tied);
      won += tied_positives * (negatives + tied_negatives / 2);
      positives += tied_positives;
      negatives += tied_negatives;
    }
    return won / (positives * negatives);
  }
};

}  // namespace hone
