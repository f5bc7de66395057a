// What pruned trials would have scored, judged by how the curves of complete trials led to their scores.
#pragma once

#include <algorithm>
#include <cmath>
#include <cstddef>
#include <cstdint>
#include <map>
#include <optional>
#include <vector>

#include <hone/core/curve.hpp>
#include <hone/core/history.hpp>
#include <hone/support/numeric.hpp>
#include <hone/support/order.hpp>

namespace hone::detail {

// The median, and the median absolute deviation.
struct RobustSpread {
  double median;
  double deviation;

  explicit RobustSpread(std::vector<double> values) : median(median_of(values)) {
    for (double& value : values) value = std::abs(half_gap(value, median));
    deviation = 2 * median_of(values);
  }
};

// A pruned trial's last report is from early on, and may be in other units than the score. So it is mapped linearly,
// by matching the median and spread of complete trials' reports at that step to those of their final losses.
class PrunedLosses {
 public:
  // There must be a complete trial. Reports follow the first objective.
  PrunedLosses(const History& history, const std::vector<const Record*>& complete, std::size_t objective)
      : history_(&history), sign_(history.problem().directions.sign()) {
    std::vector<const Record*> with_curves;
    for (const Record* trial : complete) {
      best_ = std::min(best_, history.loss(*trial, objective));
      worst_ = std::max(worst_, history.loss(*trial, objective));
      if (objective == 0 && !trial->curve.empty()) with_curves.push_back(trial);
    }
    const std::size_t count = std::min(with_curves.size(), most_references);
    std::size_t alike = 0;
    for (std::size_t i = 0; i < count; ++i) {
      const Record& reference = *references_.emplace_back(with_curves[i * with_curves.size() / count]);
      const double loss = history.loss(reference);
      alike += std::abs(half_gap(reported_loss(reference.curve.back(), sign_), loss)) <= std::abs(loss) / 8 ? 1U : 0U;
    }
    same_units_ = 2 * alike > count;
  }

  // Never better than the best complete trial. With no curve to go by, it is the worst of them.
  double extrapolated(const Record& trial) {
    const Report& last = trial.curve.back();
    auto line = lines_.find(last.step);
    if (line == lines_.end()) line = lines_.emplace(last.step, line_at(last.step)).first;
    if (!line->second) return worst_;
    const auto [report, loss, slope] = *line->second;
    const double estimate = loss + 2 * (slope * half_gap(reported_loss(last, sign_), report));
    return is_finite(estimate) ? std::max(estimate, best_) : worst_;
  }

  // For showing as a score: no worse than one that was seen, so that an accuracy never falls below 0.
  double bounded(const Record& trial) {
    return std::min(extrapolated(trial), same_units_ ? std::max(worst_, history_->loss(trial)) : worst_);
  }

 private:
  static constexpr std::size_t most_references = 64;

  struct Line {
    double report;
    double loss;
    double slope;
  };

  std::optional<Line> line_at(std::int64_t step) const {
    std::vector<double> reports;
    std::vector<double> losses;
    for (const Record* reference : references_) {
      const double report =
          loss_at(reference->curve, std::min(step, reference->curve.back().step), sign_).value_or(huge);
      if (report == huge) continue;
      reports.push_back(report);
      losses.push_back(history_->loss(*reference));
    }
    if (reports.empty()) return std::nullopt;
    const RobustSpread early(reports);
    const RobustSpread late(losses);
    return Line{early.median, late.median,
                early.deviation > 0 && late.deviation > 0 ? late.deviation / early.deviation : 1};
  }

  const History* history_;
  double sign_;
  double best_ = huge;
  double worst_ = -huge;
  bool same_units_ = false;                            // curves end within a quarter of their trials' scores
  std::vector<const Record*> references_;              // complete trials with a curve
  std::map<std::int64_t, std::optional<Line>> lines_;  // by step
};

}  // namespace hone::detail
