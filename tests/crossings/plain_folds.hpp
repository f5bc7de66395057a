// Cross-validation as one would write it by hand: a fresh fit for each fold, and each metric from its definition.
#pragma once

#include <algorithm>
#include <cmath>
#include <cstddef>
#include <functional>
#include <set>
#include <vector>

#include "tune_cases.hpp"

namespace tune_crossings {

struct ScoredRow {
  double truth;
  double weight;
  double predicted;
  std::vector<double> chances;  // by label
};

using ScoredRows = std::vector<ScoredRow>;

template <class Term>
double total_of(const ScoredRows& rows, Term term) {
  double total = 0;
  for (const ScoredRow& row : rows) total += row.weight * static_cast<double>(term(row));
  return total;
}

template <class Term>
double mean_of(const ScoredRows& rows, Term term) {
  return total_of(rows, term) / total_of(rows, [](const auto&) { return 1; });
}

inline double score_of_class(const ScoredRows& rows, Measure measure, double label) {
  const double actual = total_of(rows, [&](const auto& row) { return row.truth == label; });
  const double claimed = total_of(rows, [&](const auto& row) { return row.predicted == label; });
  const double hits = total_of(rows, [&](const auto& row) { return row.truth == label && row.predicted == label; });
  if (measure != Measure::roc_auc && measure != Measure::average_precision)
    return hits == 0 ? 0 : measure == Measure::f1 ? 2 * hits / (actual + claimed) : hits / actual;
  const auto chance = [&](const ScoredRow& row) { return row.chances[static_cast<std::size_t>(label)]; };
  if (measure == Measure::average_precision) {
    const auto precision_at = [&](const ScoredRow& in) {
      const auto is_above = [&](const auto& row) { return chance(row) >= chance(in); };
      return total_of(rows, [&](const auto& row) { return is_above(row) && row.truth == label; }) /
             total_of(rows, is_above);
    };
    const double sum =
        total_of(rows, [&](const auto& in) { return in.truth == label && in.weight > 0 ? precision_at(in) : 0; });
    return total_of(rows, [&](const auto& row) { return row.truth != label; }) > 0 ? sum / actual : hone::not_a_number;
  }
  const double won = total_of(rows, [&](const auto& in) {
    return total_of(rows, [&](const auto& out) {
      return in.truth != label || out.truth == label ? 0 : chance(in) == chance(out) ? 0.5 : chance(in) > chance(out);
    });
  });
  return won / actual / total_of(rows, [&](const auto& row) { return row.truth != label; });
}

inline double score_of(const ScoredRows& rows, const Case& drawn) {
  using enum Measure;
  const double squared = mean_of(rows, [](const auto& row) { return std::pow(row.predicted - row.truth, 2); });
  const double centre = mean_of(rows, [](const auto& row) { return row.truth; });
  const Measure measure = drawn.measure;
  if (measure == mse) return squared;
  if (measure == rmse) return std::sqrt(squared);
  if (measure == mae) return mean_of(rows, [](const auto& row) { return std::abs(row.predicted - row.truth); });
  if (measure == accuracy) return mean_of(rows, [](const auto& row) { return row.predicted == row.truth; });
  if (measure == r2) {
    const double variance = mean_of(rows, [&](const auto& row) { return std::pow(row.truth - centre, 2); });
    return variance > 1e-20 ? 1 - squared / variance : 0;
  }
  if (measure == log_loss) {
    return mean_of(rows, [](const auto& row) {
      return -std::log(std::max(row.chances[static_cast<std::size_t>(row.truth)], 0x1p-52));
    });
  }
  const bool counts_claims = measure == recall || measure == f1;
  if ((counts_claims || measure == average_precision) && drawn.positive)
    return score_of_class(rows, measure, *drawn.positive);
  if (measure == roc_auc && drawn.classes == 2) return score_of_class(rows, measure, 1);
  std::set<double> labels;
  for (const ScoredRow& row : rows) {
    if (row.weight == 0) continue;
    labels.insert(row.truth);
    if (counts_claims) labels.insert(row.predicted);
  }
  double sum = 0;
  for (const double label : labels) sum += score_of_class(rows, measure, label);
  return sum / static_cast<double>(labels.size());
}

// Rows without weight are as good as absent.
inline bool defines_metric(const ScoredRows& rows, Measure measure) {
  using enum Measure;
  std::multiset<double> truths;
  for (const ScoredRow& row : rows) {
    if (row.weight > 0) truths.insert(row.truth);
  }
  if (truths.empty()) return false;
  if (measure == rmse) return truths.size() > 1;
  return measure == mse || measure == mae || measure == accuracy || measure == log_loss ||
         *truths.begin() != *truths.rbegin();
}

template <class Model>
ScoredRows scored_rows(const Model& model, const hone::Dataset& test, int classes) {
  const Eigen::VectorXd predicted = model.predict(test.x);
  ScoredRows rows;
  for (Eigen::Index i = 0; i < test.rows(); ++i) {
    rows.push_back({test.y[i], test.weights.size() > 0 ? test.weights[i] : 1, predicted[i],
                    std::vector<double>(static_cast<std::size_t>(classes))});
  }
  if constexpr (hone::GivesProbabilities<Model>) {
    if (classes == 0) return rows;
    const Eigen::MatrixXd chances = model.probabilities(test.x);
    for (Eigen::Index k = 0; const double label : model.classes()) {
      for (Eigen::Index i = 0; ScoredRow & row : rows) row.chances[static_cast<std::size_t>(label)] = chances(i++, k);
      ++k;
    }
  }
  return rows;
}

// Fits an estimator afresh on `train`, and applies it to `test`.
using PlainFit = std::function<ScoredRows(const hone::Dataset& train, const hone::Dataset& test, int classes)>;

template <class E>
PlainFit plain_fit(const E& estimator) {
  return [&estimator](const hone::Dataset& train, const hone::Dataset& test, int classes) {
    return scored_rows(hone::fit(estimator, train), test, classes);
  };
}

// It throws what a fit throws, and is not finite where the metric has no value.
inline double plain_score(const PlainFit& fit, const Case& drawn) {
  ScoredRows all;
  double sum = 0;
  bool pooled = drawn.options.pooling == hone::Pooling::pooled;
  for (std::size_t fold = 0; fold < drawn.folds.size(); ++fold) {
    const auto [train, test] = drawn.folds[fold];
    const ScoredRows rows = fit(drawn.data.subset(train), drawn.data.subset(test), drawn.classes);
    pooled |= !defines_metric(rows, drawn.measure);
    sum += score_of(rows, drawn);
    all.insert(all.end(), rows.begin(), rows.end());
  }
  return pooled ? score_of(all, drawn) : sum / static_cast<double>(drawn.folds.size());
}

}  // namespace tune_crossings
