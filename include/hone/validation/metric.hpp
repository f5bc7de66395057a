// What a metric sees, and what makes a type one.
#pragma once

#include <concepts>
#include <span>
#include <string>
#include <tuple>
#include <utility>
#include <vector>

#include <hone/core/problem.hpp>
#include <hone/data/dataset.hpp>
#include <hone/support/eigen.hpp>

namespace hone {

// What a metric reads beside the truth. Only that is computed.
enum class Needs {
  numbers,         // `predicted`
  labels,          // `predicted` and `classes`
  probabilities,   // `probabilities` and `classes`
  decision_values  // `decision_values` and `classes`
};

struct Predictions {
  Eigen::VectorXd truth{};
  Eigen::VectorXd predicted{};
  Eigen::MatrixXd probabilities{};             // a column for each of `classes`
  Eigen::MatrixXd decision_values{};           // likewise; the probabilities, if the model has nothing else
  std::vector<double> classes{};               // of the whole data set, ascending
  Eigen::VectorXd weights{};                   // empty if the data has none
  Rows rows{};                                 // in the whole data set
  std::span<const std::string> class_names{};  // a view of the data set's; empty if its labels are plain numbers
};

// A metric has a `direction`, and is called with (const Predictions&), or with (const Model&, const Dataset&).
// It may have a `name`, say what it `needs`, and say by `defined_on(truth)` which test parts it cannot score alone.
// A journal compares its `settings()`, which are NamedValues. If they depend on the classes, it has `settings(p)`
// instead, where p has only the `classes` and `class_names`. That is called before any fit, and may throw.
template <class M>
concept Metric = requires(const M& metric) {
  { metric.direction } -> std::convertible_to<Direction>;
};

// A function as a metric: CustomMetric{"worst", Direction::minimize, [](const Predictions& p) { ... }}.
template <class F>
struct CustomMetric {
  std::string name;
  Direction direction;
  F function;
  Needs needs = Needs::numbers;

  template <class... Arguments>
    requires std::invocable<const F&, const Arguments&...>
  double operator()(const Arguments&... arguments) const {
    return function(arguments...);
  }
};

template <class F>
CustomMetric(std::string, Direction, F, Needs = {}) -> CustomMetric<F>;

// Several metrics at once. The first is the score.
template <Metric First, Metric... Others>
struct Metrics {
  explicit Metrics(First first, Others... others)
      : direction(first.direction), list(std::move(first), std::move(others)...) {}

  Direction direction;
  std::tuple<First, Others...> list;
};

}  // namespace hone
