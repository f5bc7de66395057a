// Transformers made of others: in sequence, side by side, or on one kind of column.
#pragma once

#include <tuple>
#include <utility>
#include <vector>

#include <hone/estimator/cpp_text.hpp>
#include <hone/pipeline/any_step.hpp>
#include <hone/pipeline/transformer.hpp>
#include <hone/support/config.hpp>

namespace hone {

// Fitted steps, each of which feeds the next.
struct FittedChain {
  std::vector<AnyTransform> steps{};

  Eigen::MatrixXd transform(const Eigen::MatrixXd& x) const;
  Eigen::MatrixXd inverse_transform(Eigen::MatrixXd x) const;

  // Whether the output is the input itself, since there are only empty chains in it.
  bool passes_through() const;

  // The first step of this fitted type, such as Pca::Model, or null.
  template <class M>
  const M* find() const {
    for (const AnyTransform& step : steps) {
      if (const M* found = step.get<M>()) return found;
    }
    return nullptr;
  }
};

namespace detail {

struct FittedUnion {
  std::vector<FittedChain> branches;

  Eigen::MatrixXd transform(const Eigen::MatrixXd& x) const;
};

// The columns of all the parts, in order.
Eigen::MatrixXd side_by_side(const std::vector<const Eigen::MatrixXd*>& parts, Eigen::Index rows);

// Whether the caller wants the steps' output for the training rows. If not, `x` and `columns` are left empty.
enum class Output { wanted, unwanted };

Transformed fit_chain(const StepList& steps, const Dataset& data, Output output);
Transformed fit_union(const std::vector<StepList>& branches, const Dataset& data, Output output);

// A single step needs no Chain around it.
CppText cpp_of_chain(const StepList& steps);

CppText cpp_of_union(const std::vector<StepList>& branches);
CppText cpp_of_on_kind(bool categorical, const StepList& steps);

// A branch with no active step is left out.
void add_branch(std::vector<StepList>& branches, StepList steps);

Transformed fit_on_kind(bool categorical, StepList steps, const Dataset& data, Output output);

}  // namespace detail

// Steps in sequence. With none, it passes its input on.
template <Step... Parts>
struct Chain {
  static constexpr bool keeps_categories = (detail::keeps_categories<Parts> && ...);

  std::tuple<Parts...> steps;

  Chain()
    requires(sizeof...(Parts) > 0)
  = default;
  explicit Chain(Parts... parts) : steps(std::move(parts)...) {}

  FittedChain fit(const Dataset& data) const {
    return *detail::fit_chain(active(), data, detail::Output::unwanted).fitted.template get<FittedChain>();
  }
  Transformed fit_transform(const Dataset& data) const {
    return detail::fit_chain(active(), data, detail::Output::wanted);
  }
  CppText cpp() const { return detail::cpp_of_chain(active()); }
  Description describe() const { return detail::describe_steps("hone::Chain", detail::describe_value(steps)); }

 private:
  detail::StepList active() const { return std::apply(detail::active_steps<Parts...>, steps); }
};

// The input as it is, for a union that adds to it.
using Passthrough = Chain<>;

// The outputs of several steps, side by side. A step that is switched off adds nothing.
template <Step... Parts>
struct FeatureUnion {
  std::tuple<Parts...> steps;

  FeatureUnion()
    requires(sizeof...(Parts) > 0)
  = default;
  explicit FeatureUnion(Parts... parts) : steps(std::move(parts)...) {}

  AnyTransform fit(const Dataset& data) const {
    return detail::fit_union(active(), data, detail::Output::unwanted).fitted;
  }
  Transformed fit_transform(const Dataset& data) const {
    return detail::fit_union(active(), data, detail::Output::wanted);
  }

  Description describe() const { return detail::describe_steps("hone::FeatureUnion", detail::describe_value(steps)); }

  CppText cpp() const { return detail::cpp_of_union(active()); }

 private:
  std::vector<detail::StepList> active() const {
    std::vector<detail::StepList> branches;
    std::apply([&](const Parts&... each) { (detail::add_branch(branches, detail::active_steps(each)), ...); }, steps);
    return branches;
  }
};

// A step on the columns of one kind. Its output comes first, and then the other columns as they were.
template <Step S, bool Categorical>
struct OnKind {
  static constexpr bool keeps_categories = !Categorical || detail::keeps_categories<S>;

  S step{};

  AnyTransform fit(const Dataset& data) const {
    return detail::fit_on_kind(Categorical, detail::active_steps(step), data, detail::Output::unwanted).fitted;
  }
  Transformed fit_transform(const Dataset& data) const {
    return detail::fit_on_kind(Categorical, detail::active_steps(step), data, detail::Output::wanted);
  }

  CppText cpp() const { return detail::cpp_of_on_kind(Categorical, detail::active_steps(step)); }
};

template <Step S>
OnKind<S, false> numeric_only(S step) {
  return {std::move(step)};
}

template <Step S>
OnKind<S, true> categorical_only(S step) {
  return {std::move(step)};
}

}  // namespace hone

#ifndef HONE_COMPILED
#include <hone/pipeline/compose_impl.hpp>
#endif
