// A metric without its type.
#pragma once

#include <concepts>
#include <functional>
#include <string>
#include <tuple>
#include <type_traits>
#include <vector>

#include <hone/data/dataset.hpp>
#include <hone/estimator/estimator.hpp>
#include <hone/schema/schema.hpp>
#include <hone/support/eigen.hpp>
#include <hone/validation/metric.hpp>

namespace hone::detail {

struct AnyMetric {
  std::string name;
  Direction direction;
  Needs needs = Needs::numbers;
  std::function<NamedValues(const Predictions&)> settings{};
  std::function<bool(const Eigen::VectorXd&)> defined_on{};

  // Exactly one of these is set.
  std::function<double(const Predictions&)> on_predictions{};
  std::function<double(const void* model, const Dataset&)> on_model{};
};

// If `needs` is a static member, a model that cannot meet it is a compile error. Otherwise it is found at run time.
template <class M, Needs What>
concept AlwaysNeeds = std::is_pointer_v<decltype(&M::needs)> && requires { requires M::needs == What; };

template <class M>
AnyMetric erase_metric(const M& metric) {
  AnyMetric erased{.name = "score", .direction = metric.direction};
  if constexpr (requires { std::string(metric.name); }) erased.name = metric.name;
  if constexpr (requires { Needs{metric.needs}; }) erased.needs = metric.needs;
  if constexpr (requires(const Predictions& p) { NamedValues(metric.settings(p)); }) {
    erased.settings = [metric](const Predictions& p) { return NamedValues(metric.settings(p)); };
  } else if constexpr (requires { NamedValues(metric.settings()); }) {
    erased.settings = [metric](const Predictions& /*p*/) { return NamedValues(metric.settings()); };
  }
  if constexpr (std::invocable<const M&, const Predictions&>) {
    erased.on_predictions = metric;
    if constexpr (requires(const Eigen::VectorXd& truth) { metric.defined_on(truth); }) {
      erased.defined_on = [metric](const Eigen::VectorXd& truth) { return metric.defined_on(truth); };
    }
  }
  return erased;
}

// Appends the metric, for use on a `Model`.
template <class Model, class M>
void add_metric(std::vector<AnyMetric>& metrics, const M& metric) {
  static_assert(!AlwaysNeeds<M, Needs::probabilities> || GivesProbabilities<Model>,
                "hone: the metric needs probabilities, but the model has no `Eigen::MatrixXd probabilities(const "
                "Eigen::MatrixXd& x) const`.");
  static_assert(!AlwaysNeeds<M, Needs::decision_values> || GivesProbabilities<Model> || GivesDecisionValues<Model>,
                "hone: the metric needs decision_values or probabilities, and the model has neither.");
  metrics.push_back(erase_metric(metric));
  if constexpr (!std::invocable<const M&, const Predictions&>) {
    static_assert(
        std::invocable<const M&, const Model&, const Dataset&>,
        "hone: a metric must take (const hone::Predictions&), or the fitted model and a const hone::Dataset&.");
    metrics.back().on_model = [metric](const void* model, const Dataset& part) -> double {
      return metric(*static_cast<const Model*>(model), part);
    };
  }
}

template <class Model, class... List>
void add_metric(std::vector<AnyMetric>& metrics, const Metrics<List...>& several) {
  std::apply([&](const List&... each) { (add_metric<Model>(metrics, each), ...); }, several.list);
}

}  // namespace hone::detail
