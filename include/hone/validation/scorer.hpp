// A list of metrics, and the outputs that they need of a model.
#pragma once

#include <algorithm>
#include <span>
#include <string>
#include <utility>
#include <vector>

#include <hone/data/dataset.hpp>
#include <hone/schema/schema.hpp>
#include <hone/support/error.hpp>
#include <hone/validation/any_metric.hpp>
#include <hone/validation/estimator_type.hpp>
#include <hone/validation/predictor.hpp>

namespace hone::detail {

class Scorer {
 public:
  // Throws if the model cannot give what a metric needs. Metrics of the same name become f1, f1_2 and so on.
  Scorer(const ModelType& model, const std::vector<AnyMetric>& metrics) : predictor_(model) {
    for (AnyMetric metric : metrics) {
      predictor_.check_gives(metric.needs, "the metric " + metric.name);
      if (metric.on_predictions) predictor_.request(metric.needs);
      const std::string stem = metric.name;
      for (int copy = 2; std::ranges::count(metrics_, metric.name, &AnyMetric::name) > 0; ++copy) {
        metric.name = fmt::format("{}_{}", stem, copy);
      }
      metrics_.push_back(std::move(metric));
    }
  }

  const std::vector<AnyMetric>& metrics() const { return metrics_; }
  const Predictor& predictor() const { return predictor_; }

  bool needs_classes() const {
    return std::ranges::any_of(metrics_, [](const AnyMetric& metric) { return metric.needs != Needs::numbers; });
  }

  bool reads_model() const {
    return std::ranges::any_of(metrics_, [](const AnyMetric& metric) { return bool(metric.on_model); });
  }

  // The settings of every metric, as METRIC.SETTING. Throws if a metric cannot be used on these classes.
  NamedValues settings(const std::vector<double>& classes, std::span<const std::string> class_names) const {
    NamedValues all;
    for (const AnyMetric& metric : metrics_) {
      if (!metric.settings) continue;
      for (const auto& [setting, value] : metric.settings({.classes = classes, .class_names = class_names}))
        all.emplace_back(metric.name + '.' + setting, value);
    }
    return all;
  }

 private:
  Predictor predictor_;
  std::vector<AnyMetric> metrics_;
};

// The metric's value for a model and its predictions on `part`. Throws unless that is finite.
inline double apply_metric(const AnyMetric& metric, const void* model, const Dataset& part,
                           const Predictions& predictions) {
  const double value = metric.on_model ? metric.on_model(model, part) : metric.on_predictions(predictions);
  require(is_finite(value), "the metric {} is {}", metric.name, value);
  return value;
}

}  // namespace hone::detail
