#pragma once

#include <algorithm>
#include <cmath>
#include <cstdint>
#include <iterator>
#include <limits>
#include <map>
#include <span>
#include <string>
#include <utility>
#include <vector>

#include <hone/data/classes.hpp>
#include <hone/linalg/matrix.hpp>
#include <hone/linalg/sorting.hpp>
#include <hone/support/config.hpp>
#include <hone/support/error.hpp>
#include <hone/validation/classification_metrics.hpp>
#include <hone/validation/positive_class.hpp>
#include <hone/validation/row_mean.hpp>

namespace hone {

HONE_INLINE double Accuracy::operator()(const Predictions& p) const {
  return detail::mean_over_rows(p, p.predicted.size(), [&](Eigen::Index row) {
    if (const double label = p.predicted[row]; label != std::floor(label)) {
      detail::fail("the prediction {} is not a class label: score a regressor with a metric for regression", label);
    }
    return detail::as_number(p.predicted[row] == p.truth[row]);
  });
}

namespace detail {

// Only classes that are true or predicted in some row with weight have an entry.
inline std::map<double, ClassCounts> count_classes(const Predictions& p) {
  Accuracy{}(p);  // for its checks
  std::map<double, ClassCounts> counts;
  std::vector<ClassCounts*> entries(p.classes.size());  // by class, so that most rows need no search of the map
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
    of_truth.correct += weight * as_number(p.truth[row] == p.predicted[row]);
    entry(p.predicted[row]).predicted += weight;
  }
  return counts;
}

// The label of the one class that the average is about, or none if it is about all.
inline std::optional<double> positive_label(std::span<const double> classes, std::span<const std::string> names,
                                            Average average, const std::optional<Value>& positive) {
  if (average != Average::binary && (average != Average::automatic || (!positive && classes.size() > 2)))
    return std::nullopt;
  if (positive) return label_named(*positive, names);
  require(classes.size() <= 2, "the average is binary, but there are {} classes: name the `positive` one",
          classes.size());
  return plain_positive(classes, names);
}

HONE_INLINE double average_over_classes(const Predictions& p, ClassMeasure measure, Average average,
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

HONE_INLINE NamedValues class_metric_settings(const Predictions& p, Average average,
                                              const std::optional<Value>& positive) {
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

inline void check_class_columns(const Predictions& p, const Eigen::MatrixXd& scores, std::string_view what) {
  require(!p.classes.empty() && scores.cols() == std::ssize(p.classes), "there are {} columns of {} for {} classes",
          scores.cols(), what, p.classes.size());
}

// Calls visit(the weight of the class's rows, that of the others) for each of its distinct decision values, ascending.
template <class Visit>
void for_each_tie(const Predictions& p, std::size_t positive, Visit visit) {
  const double* const scores = &p.decision_values(0, to_index(positive));
  const auto order = sorted_by_key<Eigen::Index>(to_size(p.truth.size()), [&](std::size_t row) {
    return Keyed<Eigen::Index>{ordered_bits(scores[row]), to_index(row)};
  });
  for (std::size_t next = 0; next < order.size();) {
    double positives = 0;
    double negatives = 0;
    const std::uint64_t tied = order[next].key;
    do {
      const Eigen::Index row = order[next++].payload;
      const double weight = weight_of(p.weights, row);
      const double as_positive = weight * as_number(p.truth[row] == p.classes[positive]);
      positives += as_positive;
      negatives += weight - as_positive;
    } while (next < order.size() && order[next].key == tied);
    visit(positives, negatives);
  }
}

// The Mann-Whitney statistic: the chance that a row of the class outranks a row of another, with ties counted half.
inline double area_under_roc(const Predictions& p, std::size_t positive) {
  double won = 0;
  double positives = 0;
  double negatives = 0;
  for_each_tie(p, positive, [&](double tied_positives, double tied_negatives) {
    won += tied_positives * (negatives + tied_negatives / 2);
    positives += tied_positives;
    negatives += tied_negatives;
  });
  return won / (positives * negatives);
}

// The mean, over the rows of the class, of the precision among the rows that score at least as high.
inline double area_under_precision(const Predictions& p, std::size_t positive) {
  std::vector<std::pair<double, double>> ties;
  for_each_tie(p, positive, [&](double positives, double negatives) { ties.emplace_back(positives, negatives); });
  double sum = 0;
  ClassCounts above;
  std::reverse(ties.begin(), ties.end());
  for (const auto& [positives, negatives] : ties) {
    above.correct += positives;
    above.predicted += positives + negatives;
    sum += positives * above.precision();
  }
  return sum / above.correct;
}

// The mean area of each class against the rest, or that of `only`. A class counts if it has some rows, and not all.
inline double mean_area(const Predictions& p, std::string_view metric, std::optional<double> only,
                        double (*area)(const Predictions&, std::size_t)) {
  double sum = 0;
  double occurring = 0;
  for (std::size_t i = 0; i < p.classes.size(); ++i) {
    if (only && p.classes[i] != *only) continue;
    const auto is_positive = [&](Eigen::Index row) { return as_number(p.truth[row] == p.classes[i]); };
    const double share = mean_over_rows(p, p.decision_values.rows(), is_positive);
    if (share == 0 || share == 1) continue;
    sum += area(p, i);
    ++occurring;
  }
  require(occurring > 0, "{} needs rows of at least two classes{}", metric,
          only && p.classes.size() > 2 ? ", the positive one among them" : "");
  return sum / occurring;
}

}  // namespace detail

HONE_INLINE double BalancedAccuracy::operator()(const Predictions& p) const {
  double sum = 0;
  double occurring = 0;
  for (const auto& [label, of_class] : detail::count_classes(p)) {
    sum += of_class.recall();
    occurring += of_class.actual > 0 ? 1 : 0;
  }
  return sum / occurring;
}

HONE_INLINE double LogLoss::operator()(const Predictions& p) const {
  constexpr double least = std::numeric_limits<double>::epsilon();
  detail::check_class_columns(p, p.probabilities, "probabilities");
  return detail::mean_over_rows(p, p.probabilities.rows(), [&](Eigen::Index row) {
    const double given = p.probabilities(row, detail::to_index(detail::class_index(p.classes, p.truth[row])));
    return -std::log(std::clamp(given, least, 1 - least));
  });
}

HONE_INLINE double RocAuc::operator()(const Predictions& p) const {
  detail::check_class_columns(p, p.decision_values, "decision values");
  const auto only = p.classes.size() == 2 ? std::optional(p.classes.back()) : std::nullopt;  // both have one area
  return detail::mean_area(p, name, only, detail::area_under_roc);
}

HONE_INLINE double AveragePrecision::operator()(const Predictions& p) const {
  detail::check_class_columns(p, p.decision_values, "decision values");
  const std::optional<double> only = detail::positive_label(p.classes, p.class_names, Average::automatic, positive);
  if (only) detail::class_index(p.classes, *only);
  return detail::mean_area(p, name, only, detail::area_under_precision);
}

}  // namespace hone
