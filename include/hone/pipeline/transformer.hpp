// What hone asks of a step that reshapes data, and the holders that hide its type.
#pragma once

#include <algorithm>
#include <concepts>
#include <memory>
#include <optional>
#include <string_view>
#include <typeinfo>
#include <utility>
#include <variant>
#include <vector>

#include <hone/core/on_use.hpp>
#include <hone/data/dataset.hpp>
#include <hone/estimator/cpp_text.hpp>
#include <hone/estimator/describe.hpp>
#include <hone/estimator/estimator.hpp>
#include <hone/linalg/eigen.hpp>
#include <hone/linalg/matrix.hpp>
#include <hone/support/error.hpp>

namespace hone {

// It may also have `inverse_transform(x)`, and `columns(input)` to describe its output. Without that, the output is
// numeric, except for categorical columns that come out as they went in.
template <class M>
concept FittedTransform = requires(const M& fitted, const Eigen::MatrixXd& x) {
  { fitted.transform(x) } -> std::convertible_to<Eigen::MatrixXd>;
};

template <class T>
concept Transformer = requires(const T& step, const Dataset& data) {
  { step.fit(data) } -> FittedTransform;
};

using Columns = std::vector<ColumnInfo>;

namespace detail {

// An unchanging value of any type, which copies share.
class Held {
 public:
  template <class T>
    requires(!std::same_as<T, Held>)
  explicit Held(T value) : value_(std::make_shared<const T>(std::move(value))), type_(&typeid(T)) {}

  template <class T>
  const T& as() const {
    return *static_cast<const T*>(value_.get());
  }

  template <class T>
  const T* get() const {
    return *type_ == typeid(T) ? &as<T>() : nullptr;
  }

 private:
  std::shared_ptr<const void> value_;
  const std::type_info* type_;
};

using HeldMap = Eigen::MatrixXd (*)(const Held&, const Eigen::MatrixXd&);

template <class T>
CppText spell_held(const Held& held) {
  return cpp_of(held.as<T>());
}

template <class T>
Description describe_held(const Held& held) {
  return describe_value(held.as<T>());
}

}  // namespace detail

// Any fitted transformer.
class AnyTransform {
 public:
  template <class M>
    requires(!std::same_as<M, AnyTransform> && FittedTransform<M>)
  AnyTransform(M fitted) : self_(std::move(fitted)) {
    forward_ = [](const detail::Held& self, const Eigen::MatrixXd& x) -> Eigen::MatrixXd {
      return self.as<M>().transform(x);
    };
    if constexpr (requires(const M& model, const Eigen::MatrixXd& x) { model.inverse_transform(x); }) {
      backward_ = [](const detail::Held& self, const Eigen::MatrixXd& x) -> Eigen::MatrixXd {
        return self.as<M>().inverse_transform(x);
      };
    }
  }

  Eigen::MatrixXd transform(const Eigen::MatrixXd& x) const { return forward_(self_, x); }

  Eigen::MatrixXd inverse_transform(const Eigen::MatrixXd& x) const {
    detail::require(backward_ != nullptr, "a step has no inverse_transform");
    return backward_(self_, x);
  }

  // Null if it holds another type.
  template <class M>
  const M* get() const {
    return self_.get<M>();
  }

 private:
  detail::Held self_;
  detail::HeldMap forward_ = nullptr;
  detail::HeldMap backward_ = nullptr;
};

// A fitted step, and what it makes of its own training rows. A step whose `fit_transform(data)` returns one may treat
// those rows unlike later ones.
struct Transformed {
  AnyTransform fitted;
  Eigen::MatrixXd x;
  Columns columns{};         // empty if all are numeric and nameless
  bool holds_model = false;  // then its size is unknown, so it is not kept between candidates
};

namespace detail {

// Describes the output of a step that does not do so itself. Empty if no categorical column is in it.
template <class = OnUse>
Columns surviving_categories(const Dataset& input, const Eigen::MatrixXd& output) {
  Columns columns;
  if (input.rows() == 0 || output.rows() != input.rows() || std::ssize(input.columns) != input.x.cols()) return columns;
  const auto same_cell = [](double in, double out) { return is_nan(in) || (!is_nan(out) && in == out); };  // or filled
  for (Eigen::Index from = 0; from < input.x.cols(); ++from) {
    if (!input.columns[to_size(from)].is_categorical()) continue;
    const double* const codes = &input.x(0, from);
    for (Eigen::Index offset = 0; offset < output.cols(); ++offset) {
      const Eigen::Index to = (from + offset) % output.cols();  // most steps keep the order
      const bool taken = !columns.empty() && columns[to_size(to)].is_categorical();
      if (taken || !std::equal(codes, codes + input.rows(), &output(0, to), same_cell)) continue;
      columns.resize(to_size(output.cols()));
      columns[to_size(to)] = input.columns[to_size(from)];
      break;
    }
  }
  return columns;
}

// So many columns of numbers: STEM1, STEM2 and so on.
template <class = OnUse>
Columns numbered_columns(std::string_view stem, Eigen::Index count) {
  Columns columns;
  for (Eigen::Index number = 1; number <= count; ++number) columns.push_back({fmt::format("{}{}", stem, number)});
  return columns;
}

}  // namespace detail

template <Transformer T>
Transformed fit_transform(const T& step, const Dataset& data) {
  if constexpr (requires { step.fit_transform(data); }) {
    return step.fit_transform(data);
  } else {
    auto fitted = step.fit(data);
    Eigen::MatrixXd x = fitted.transform(data.x);
    Columns columns;
    if constexpr (requires { fitted.columns(columns); }) {
      if (!data.columns.empty()) columns = fitted.columns(data.columns);
    } else {
      columns = detail::surviving_categories(data, x);
    }
    return {std::move(fitted), std::move(x), std::move(columns)};
  }
}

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
        spell_(detail::spell_held<T>),
        describe_(detail::describe_held<T>) {}

  AnyTransform fit(const Dataset& data) const {
    check(data);
    return fit_(self_, data);
  }

  Transformed fit_transform(const Dataset& data) const {
    check(data);
    Transformed result = fit_transform_(self_, data);
    detail::require(result.x.rows() == data.rows(), "a step turned {} rows into {}", data.rows(), result.x.rows());
    return result;
  }

  CppText cpp() const { return spell_(self_); }
  Description describe() const { return describe_(self_); }

  // Null if it holds another type.
  template <class T>
  const T* get() const {
    return self_.get<T>();
  }

 private:
  static void check(const Dataset& data) {
    detail::require(data.rows() > 0, "the data has no rows");
    detail::check_described(data);
  }

  detail::Held self_;
  AnyTransform (*fit_)(const detail::Held&, const Dataset&);
  Transformed (*fit_transform_)(const detail::Held&, const Dataset&);
  CppText (*spell_)(const detail::Held&);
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
StepList flatten(const Ss&... steps) {
  StepList all;
  (append_steps(all, steps), ...);
  return all;
}

template <class = OnUse>
std::vector<CppText> spell_each(const StepList& steps) {
  std::vector<CppText> texts;
  texts.reserve(steps.size() + 1);
  for (const AnyStep& step : steps) texts.push_back(step.cpp());
  return texts;
}

// The same rows, with other columns.
template <class = OnUse>
Dataset with_features(const Dataset& data, Eigen::MatrixXd x, Columns columns) {
  return {std::move(x), data.y, data.weights, data.groups, std::move(columns), data.target_name, data.class_names};
}

inline bool is_categorical(const Dataset& data, Eigen::Index column) {
  return column < std::ssize(data.columns) && data.columns[to_size(column)].is_categorical();
}

inline bool needs_encoding(const Dataset& data, Eigen::Index column) {
  return column < std::ssize(data.columns) && data.columns[to_size(column)].needs_encoding();
}

template <class = OnUse>
void check_complete(std::string_view step, const Eigen::MatrixXd& x) {
  for (Eigen::Index column = 0; column < x.cols(); ++column) {
    if (surely_within(x, column, huge)) continue;
    for (Eigen::Index row = 0; row < x.rows(); ++row) {
      require(is_finite(x(row, column)),
              "{}: x is {} in row {}, column {}, but must be finite: an Imputer before it fills missing cells", step,
              x(row, column), row, column);
    }
  }
}

}  // namespace detail
}  // namespace hone
