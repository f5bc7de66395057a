// A pipeline: transformers followed by an estimator, fitted and validated as one.
#pragma once

#include <cstddef>
#include <tuple>
#include <utility>
#include <variant>
#include <vector>

#include <hone/estimator/cpp_text.hpp>
#include <hone/estimator/estimator.hpp>
#include <hone/pipeline/any_estimator.hpp>
#include <hone/pipeline/compose.hpp>
#include <hone/pipeline/prefix.hpp>
#include <hone/support/config.hpp>

namespace hone {

namespace detail {

struct PipelineParts {
  FittedChain steps;
  Held model;
};

}  // namespace detail

// Fitted steps, and the model that they feed. It has probabilities, decision values and classes if that model does.
template <FittedModel M>
struct PipelineModel {
  FittedChain steps;
  M model;
  Dataset layout{};  // the names and codes that it was fitted on

  Eigen::VectorXd predict(const Eigen::MatrixXd& x) const { return model.predict(steps.transform(x)); }

  Eigen::MatrixXd probabilities(const Eigen::MatrixXd& x) const
    requires GivesProbabilities<M>
  {
    return model.probabilities(steps.transform(x));
  }

  Eigen::MatrixXd decision_values(const Eigen::MatrixXd& x) const
    requires GivesDecisionValues<M>
  {
    return model.decision_values(steps.transform(x));
  }

  std::vector<double> classes() const
    requires requires(const M& inner) { inner.classes(); }
  {
    return model.classes();
  }

  detail::PipelineParts saved_form() const { return {steps, detail::saved_form_of(model)}; }
};

namespace detail {

// An estimator, or a variant of estimators for one task.
template <class E>
struct LastStep {
  static_assert(Estimator<E>,
                "hone::Pipeline: the last step must be an estimator, or a std::variant of them. Transformers alone "
                "make a hone::Chain.");
  static constexpr TaskKind task = task_of<E>;
  // NOLINTNEXTLINE(bugprone-return-const-ref-from-parameter): it is given a member of the pipeline
  static const E& chosen(const E& estimator) { return estimator; }
};

template <class First, class... Others>
struct LastStep<std::variant<First, Others...>> {
  static constexpr TaskKind task = task_of<First>;
  static_assert(((task_of<Others> == task) && ...), "hone::Pipeline: the last step mixes classifiers and regressors.");

  static AnyEstimator chosen(const std::variant<First, Others...>& estimators) {
    return std::visit([](const auto& estimator) { return AnyEstimator(estimator); }, estimators);
  }
};

// False if the types alone show that a categorical column gets as far as a part that refuses it.
template <class First, class... Rest>
constexpr bool may_take_categories() {
  if constexpr (sizeof...(Rest) > 0 && keeps_categories<First>) {
    return may_take_categories<Rest...>();
  } else {
    return !refuses_categories<First>;
  }
}

CppText cpp_of_pipeline(const StepList& steps, CppText estimator);

}  // namespace detail

// Steps, and then an estimator. It is an estimator itself, so validation fits every step inside the fold.
template <class... Parts>
  requires(sizeof...(Parts) > 0)
struct Pipeline {
 private:
  static constexpr std::size_t last = sizeof...(Parts) - 1;
  using Last = detail::LastStep<std::tuple_element_t<last, std::tuple<Parts...>>>;

 public:
  static constexpr TaskKind task = Last::task;
  static constexpr bool takes_categories = detail::may_take_categories<Parts...>();

  std::tuple<Parts...> steps;

  Pipeline() = default;
  explicit Pipeline(Parts... parts) : steps(std::move(parts)...) {}

  auto fit(const Dataset& data, SharedWork& shared) const {
    const detail::Prefix prefix(transformers(), data, shared);
    auto model = detail::fit_without_layout(Last::chosen(std::get<last>(steps)), prefix.output(), prefix.store());
    return PipelineModel<decltype(model)>{prefix.chain(), std::move(model)};
  }

  auto fit(const Dataset& data) const {
    SharedWork unshared;
    auto fitted = fit(data, unshared);
    fitted.layout = detail::layout_of(data);
    return fitted;
  }

  auto fit(const Eigen::MatrixXd& x, const Eigen::VectorXd& y, const Eigen::VectorXd& weights = {}) const {
    return fit(Dataset{.x = x, .y = y, .weights = weights});
  }

  // The number of steps that are switched on, counting the estimator.
  std::size_t length() const { return transformers().size() + 1; }

  Description describe() const { return detail::describe_steps("hone::Pipeline", detail::describe_value(steps)); }

  CppText cpp() const { return detail::cpp_of_pipeline(transformers(), cpp_of(Last::chosen(std::get<last>(steps)))); }

 private:
  detail::StepList transformers() const {
    return [&]<std::size_t... I>(std::index_sequence<I...>) {
      return detail::active_steps(std::get<I>(steps)...);
    }(std::make_index_sequence<last>{});
  }
};

}  // namespace hone

#ifndef HONE_COMPILED
#include <hone/pipeline/pipeline_impl.hpp>
#endif
