// Steps whose types are only known at run time, and the optionals, variants and vectors that choose among steps.
#pragma once

#include <concepts>
#include <optional>
#include <utility>
#include <variant>
#include <vector>

#include <hone/data/dataset.hpp>
#include <hone/estimator/cpp_text.hpp>
#include <hone/estimator/estimator.hpp>
#include <hone/pipeline/held.hpp>
#include <hone/pipeline/transformer.hpp>
#include <hone/support/config.hpp>

namespace hone {

// Any transformer, for pipelines that are put together at run time.
class AnyStep {
 public:
  template <class T>
    requires(!std::same_as<T, AnyStep> && Transformer<T>)
  AnyStep(T step)
      : self_(std::move(step)),
        fit_([](const detail::Held& self, const Dataset& data) -> AnyTransform { return self.as<T>().fit(data); }),
        fit_transform_(
            [](const detail::Held& self, const Dataset& data) { return hone::fit_transform(self.as<T>(), data); }),
        cpp_(detail::cpp_of_held<T>),
        describe_(detail::describe_held<T>) {}

  AnyTransform fit(const Dataset& data) const;
  Transformed fit_transform(const Dataset& data) const;
  CppText cpp() const;
  Description describe() const;

  // Null if it holds another type.
  template <class T>
  const T* get() const {
    return self_.get<T>();
  }

 private:
  static void check(const Dataset& data);

  detail::Held self_;
  AnyTransform (*fit_)(const detail::Held&, const Dataset&);
  Transformed (*fit_transform_)(const detail::Held&, const Dataset&);
  CppText (*cpp_)(const detail::Held&);
  Description (*describe_)(const detail::Held&);
};

namespace detail {

template <class S>
inline constexpr bool is_step = Transformer<S>;
template <class S>
inline constexpr bool is_step<std::optional<S>> = is_step<S>;
template <class S>
inline constexpr bool is_step<std::vector<S>> = is_step<S>;
template <class... Ss>
inline constexpr bool is_step<std::variant<Ss...>> = (is_step<Ss> && ...);

// Whether every value of the type passes each categorical column on. A step says so by a static member of this name.
template <class S>
inline constexpr bool keeps_categories = requires { requires S::keeps_categories; };
template <class S>
inline constexpr bool keeps_categories<std::optional<S>> = keeps_categories<S>;
template <class S>
inline constexpr bool keeps_categories<std::vector<S>> = keeps_categories<S>;
template <class... Ss>
inline constexpr bool keeps_categories<std::variant<Ss...>> = (keeps_categories<Ss> && ...);

// Whether every value of the type refuses a categorical column.
template <class S>
inline constexpr bool refuses_categories = !TakesCategories<S>;
template <class... Ss>
inline constexpr bool refuses_categories<std::variant<Ss...>> = (refuses_categories<Ss> && ...);

}  // namespace detail

// A transformer, or an optional, variant or vector of steps.
template <class S>
concept Step = detail::is_step<S>;

namespace detail {

using StepList = std::vector<AnyStep>;

template <Step S>
void append_steps(StepList& all, const S& step) {
  if constexpr (Transformer<S>) {
    all.emplace_back(step);
  } else if constexpr (requires { step.has_value(); }) {
    if (step) append_steps(all, *step);
  } else if constexpr (requires { step.begin(); }) {
    for (const auto& each : step) append_steps(all, each);
  } else {
    std::visit([&](const auto& chosen) { append_steps(all, chosen); }, step);
  }
}

// The transformers that are switched on, in order.
template <Step... Ss>
StepList active_steps(const Ss&... steps) {
  StepList all;
  (append_steps(all, steps), ...);
  return all;
}

std::vector<CppText> cpp_of_each(const StepList& steps);

}  // namespace detail
}  // namespace hone

#ifndef HONE_COMPILED
#include <hone/pipeline/any_step_impl.hpp>
#endif
