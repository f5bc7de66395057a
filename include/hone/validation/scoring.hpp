// Joins a fitted model to metrics, and hides the types of both from the code that runs folds.
#pragma once

#include <algorithm>
#include <concepts>
#include <cstddef>
#include <functional>
#include <iterator>
#include <memory>
#include <span>
#include <string>
#include <string_view>
#include <tuple>
#include <type_traits>
#include <utility>
#include <vector>

#include <hone/core/on_use.hpp>
#include <hone/data/classes.hpp>
#include <hone/data/dataset.hpp>
#include <hone/data/names.hpp>
#include <hone/data/partition.hpp>
#include <hone/data/recode.hpp>
#include <hone/estimator/estimator.hpp>
#include <hone/linalg/eigen.hpp>
#include <hone/schema/schema.hpp>
#include <hone/support/error.hpp>
#include <hone/validation/metric.hpp>

namespace hone {
namespace detail {

// A fitted model, as only the Scorer that was made for its type can use it.
using ModelHandle = std::shared_ptr<const void>;

// What a metric needs is known at compile time only if it is a static member.
template <class M, Needs What>
concept AlwaysNeeds = std::is_pointer_v<decltype(&M::needs)> && requires { requires M::needs == What; };

struct AnyMetric {
  std::string name;
  Direction direction;
  Needs needs = Needs::numbers;
  std::function<NamedValues(const Predictions&)> settings{};
  std::function<bool(const Eigen::VectorXd&)> defined_on{};
  std::function<double(const Predictions&)> on_predictions{};     // either this
  std::function<double(const void*, const Dataset&)> on_model{};  // or this
};

class Scorer {
 public:
  template <FittedModel Model, Metric M>
  static Scorer of(const M& metric) {
    Scorer scorer;
    scorer.predict_ = [](const void* model, const Eigen::MatrixXd& x) -> Eigen::MatrixXd {
      return static_cast<const Model*>(model)->predict(x);
    };
    if constexpr (GivesProbabilities<Model>) {
      scorer.probabilities_ = [](const void* model, const Eigen::MatrixXd& x) -> Eigen::MatrixXd {
        return static_cast<const Model*>(model)->probabilities(x);
      };
    }
    if constexpr (GivesDecisionValues<Model>) {
      scorer.decision_values_ = [](const void* model, const Eigen::MatrixXd& x) -> Eigen::MatrixXd {
        return static_cast<const Model*>(model)->decision_values(x);
      };
    }
    scorer.add<Model>(metric);
    return scorer;
  }

  const std::vector<AnyMetric>& metrics() const { return metrics_; }

  bool needs_classes() const {
    return std::ranges::any_of(metrics_, [](const AnyMetric& metric) { return metric.needs != Needs::numbers; });
  }

  // Those of every metric, as METRIC.SETTING. It throws if a metric cannot be used on these classes.
  template <class = OnUse>
  NamedValues settings(const std::vector<double>& classes, std::span<const std::string> class_names) const {
    NamedValues all;
    for (const AnyMetric& metric : metrics_) {
      if (!metric.settings) continue;
      for (const auto& [setting, value] : metric.settings({.classes = classes, .class_names = class_names}))
        all.emplace_back(metric.name + '.' + setting, value);
    }
    return all;
  }

  // `seen` are the classes that the model was fitted on, and `classes` those of all the data.
  template <class = OnUse>
  Predictions predict(const void* model, const Dataset& part, const Rows& rows, std::span<const double> seen,
                      const std::vector<double>& classes) const {
    Predictions p{
        .truth = part.y, .classes = classes, .weights = part.weights, .rows = rows, .class_names = part.class_names};
    if (needs(Needs::numbers) || needs(Needs::labels))
      p.predicted = checked(predict_(model, part.x), part, 1, "predict");
    const bool stands_in = needs(Needs::decision_values) && decision_values_ == nullptr;
    if (needs(Needs::probabilities) || stands_in) {
      const Eigen::MatrixXd given = checked(probabilities_(model, part.x), part, seen.size(), "probabilities");
      p.probabilities = with_every_class(given, seen, classes, 0);
    }
    if (stands_in) {
      p.decision_values = p.probabilities;
    } else if (needs(Needs::decision_values)) {
      Eigen::MatrixXd given = decision_values_(model, part.x);
      if (given.cols() == 1 && seen.size() == 2) given = both_sides(given);
      p.decision_values = with_every_class(checked(given, part, seen.size(), "decision_values"), seen, classes, -huge);
    }
    return p;
  }

  // Whether every metric can be read off these results, with no model.
  template <class = OnUse>
  bool can_score(const LeftOut& left_out, const Dataset& data, std::size_t classes) const {
    if (std::ranges::any_of(metrics_, [](const AnyMetric& metric) { return bool(metric.on_model); })) return false;
    checked(left_out.predicted, data, 1, "leave_one_out");
    if (!needs(Needs::probabilities) && !needs(Needs::decision_values)) return true;
    if (left_out.probabilities.size() == 0 || (needs(Needs::decision_values) && decision_values_ != nullptr))
      return false;
    checked(left_out.probabilities, data, classes, "leave_one_out");
    return true;
  }

  template <class = OnUse>
  Predictions predict(const LeftOut& left_out, const Dataset& data, Eigen::Index row,
                      const std::vector<double>& classes) const {
    Predictions p{.classes = classes, .rows = {row}, .class_names = data.class_names};
    p.truth = take_rows(data.y, p.rows);
    p.weights = take_rows(data.weights, p.rows);
    if (needs(Needs::numbers) || needs(Needs::labels)) p.predicted = take_rows(left_out.predicted, p.rows);
    if (needs(Needs::probabilities) || needs(Needs::decision_values))
      p.probabilities = take_rows(left_out.probabilities, p.rows);
    if (needs(Needs::decision_values)) p.decision_values = p.probabilities;
    return p;
  }

  static double score(const AnyMetric& metric, const void* model, const Dataset& part, const Predictions& predictions) {
    return finite(metric, metric.on_model ? metric.on_model(model, part) : metric.on_predictions(predictions));
  }

  static double finite(const AnyMetric& metric, double value) {
    require(is_finite(value), "the metric {} is {}", metric.name, value);
    return value;
  }

  // The first metric, on data that may have other codes than the `layout` of training, and other classes than `seen`.
  template <class = OnUse>
  double score(const void* model, const Dataset& data, const Dataset& layout, const std::vector<double>& seen) const {
    if (const Rows filled = rows_with_cells(data); !filled.empty() && std::ssize(filled) < data.rows())
      return score(model, data.subset(filled), layout, seen);
    const bool as_trained =
        has_columns_of(layout, data) && (layout.class_names == data.class_names || !describes_target(layout));
    return as_trained ? score_as_coded(model, data, layout, seen)
                      : score_as_coded(model, recode_like(layout, data), layout, seen);
  }

 private:
  using Output = Eigen::MatrixXd (*)(const void*, const Eigen::MatrixXd&);

  // A file's blank rows are kept for prediction, but hold nothing to score.
  static Rows rows_with_cells(const Dataset& data) {
    if (data.y.size() != data.rows()) return {};
    return split_where(data.rows(),
                       [&](Eigen::Index row) {
                         bool blank = is_nan(data.y[row]);
                         for (Eigen::Index column = 0; blank && column < data.x.cols(); ++column)
                           blank = is_nan(data.x(row, column));
                         return blank;
                       })
        .train;
  }

  template <class = OnUse>
  double score_as_coded(const void* model, const Dataset& data, const Dataset& layout,
                        const std::vector<double>& seen) const {
    check_targets(data.rows(), data.y, data.weights);
    if (const std::size_t known = layout.class_names.size();
        known > 0 && std::ranges::min(as_span(data.y)) >= to_double(known)) {
      fail("no row has a class that was seen in training: those are {}, and the data has {}",
           excerpts(layout.class_names), excerpts(std::span(data.class_names).subspan(known)));
    }
    std::vector<double> classes;
    if (needs_classes()) std::ranges::set_union(seen, classes_of(as_span(data.y)), std::back_inserter(classes));
    const Predictions predictions =
        predict(model, data, row_range(0, data.rows()), seen.empty() ? classes : seen, classes);
    return score(metrics_.front(), model, data, predictions);
  }

  template <class Model, class... List>
  void add(const Metrics<List...>& several) {
    std::apply([&](const List&... each) { (add<Model>(each), ...); }, several.list);
  }

  template <class Model, class M>
  void add(const M& metric) {
    static_assert(!AlwaysNeeds<M, Needs::probabilities> || GivesProbabilities<Model>,
                  "hone: the metric needs probabilities, but the model has no `Eigen::MatrixXd probabilities(const "
                  "Eigen::MatrixXd& x) const`.");
    static_assert(!AlwaysNeeds<M, Needs::decision_values> || GivesProbabilities<Model> || GivesDecisionValues<Model>,
                  "hone: the metric needs decision_values or probabilities, and the model has neither.");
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
    } else {
      static_assert(
          std::invocable<const M&, const Model&, const Dataset&>,
          "hone: a metric must take (const hone::Predictions&), or the fitted model and a const hone::Dataset&.");
      erased.on_model = [metric](const void* model, const Dataset& part) -> double {
        return metric(*static_cast<const Model*>(model), part);
      };
    }
    admit(std::move(erased));
  }

  template <class = OnUse>
  void admit(AnyMetric metric) {
    require(metric.needs != Needs::probabilities || probabilities_ != nullptr,
            "the metric {} needs probabilities, which the model does not give", metric.name);
    require(metric.needs != Needs::decision_values || probabilities_ != nullptr || decision_values_ != nullptr,
            "the metric {} needs decision values or probabilities, and the model gives neither", metric.name);
    const std::string stem = metric.name;
    for (int copy = 2; std::ranges::count(metrics_, metric.name, &AnyMetric::name) > 0; ++copy) {
      metric.name = fmt::format("{}_{}", stem, copy);
    }
    metrics_.push_back(std::move(metric));
  }

  bool needs(Needs what) const {
    return std::ranges::any_of(metrics_,
                               [&](const AnyMetric& metric) { return metric.on_predictions && metric.needs == what; });
  }

  static Eigen::MatrixXd checked(Eigen::MatrixXd output, const Dataset& part, std::size_t columns,
                                 std::string_view what) {
    require(output.rows() == part.rows() && to_size(output.cols()) == columns,
            "the model's {} gave {} by {} values, where {} by {} are due", what, output.rows(), output.cols(),
            part.rows(), columns);
    for (Eigen::Index i = 0; i < output.size(); ++i)
      require(is_finite(output(i)), "the model's {} gave {}", what, output(i));
    return output;
  }

  static Eigen::MatrixXd both_sides(const Eigen::MatrixXd& margins) {
    Eigen::MatrixXd both(margins.rows(), 2);
    for (Eigen::Index row = 0; row < margins.rows(); ++row) {
      both(row, 0) = -margins(row, 0);
      both(row, 1) = margins(row, 0);
    }
    return both;
  }

  static Eigen::MatrixXd with_every_class(const Eigen::MatrixXd& given, std::span<const double> seen,
                                          std::span<const double> classes, double for_unseen) {
    Eigen::MatrixXd all(given.rows(), std::ssize(classes));
    std::fill_n(all.data(), all.size(), for_unseen);
    for (std::size_t i = 0; i < seen.size(); ++i) {
      std::copy_n(&given(0, to_index(i)), given.rows(), &all(0, to_index(class_index(classes, seen[i]))));
    }
    return all;
  }

  std::vector<AnyMetric> metrics_;
  Output predict_ = nullptr;
  Output probabilities_ = nullptr;
  Output decision_values_ = nullptr;
};

}  // namespace detail

// A fitted model's score on `data`, which is recoded by name if the model has a `layout`. A model without `classes()`
// is taken to know those of `data`.
template <FittedModel Model, Metric M>
double score(const Model& model, const Dataset& data, const M& metric) {
  std::vector<double> seen;
  if constexpr (requires { seen = model.classes(); }) seen = model.classes();
  const detail::Scorer scorer = detail::Scorer::of<Model>(metric);
  if constexpr (detail::HasLayout<Model>) {
    return scorer.score(&model, data, model.layout, seen);
  } else {
    return scorer.score(&model, data, Dataset{}, seen);
  }
}

}  // namespace hone
