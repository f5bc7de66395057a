// Transformers made of others: in a row, side by side, or on one kind of column.
#pragma once

#include <algorithm>
#include <cstddef>
#include <optional>
#include <span>
#include <tuple>
#include <utility>
#include <vector>

#include <hone/core/on_use.hpp>
#include <hone/linalg/matrix.hpp>
#include <hone/pipeline/selectors.hpp>
#include <hone/pipeline/transformer.hpp>

namespace hone {

// Fitted steps, each of which feeds the next.
struct FittedChain {
  std::vector<AnyTransform> steps{};

  template <class = OnUse>
  Eigen::MatrixXd transform(const Eigen::MatrixXd& x) const {
    if (steps.empty()) return detail::evaluated(x);
    Eigen::MatrixXd output = steps.front().transform(x);
    for (const AnyTransform& step : std::span(steps).subspan(1)) output = step.transform(output);
    return output;
  }

  Eigen::MatrixXd inverse_transform(Eigen::MatrixXd x) const {
    std::for_each(steps.rbegin(), steps.rend(), [&](const auto& step) { x = step.inverse_transform(x); });
    return x;
  }

  bool passes_through() const {
    for (const AnyTransform& step : steps) {
      const auto* const inner = step.get<FittedChain>();
      if (inner == nullptr || !inner->passes_through()) return false;
    }
    return true;
  }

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

template <class = OnUse>
Eigen::MatrixXd side_by_side(const std::vector<const Eigen::MatrixXd*>& parts, Eigen::Index rows) {
  Eigen::Index width = 0;
  for (const Eigen::MatrixXd* part : parts) width += part->cols();
  Eigen::MatrixXd all = uninitialised(rows, width);
  for (double* next = all.data(); const Eigen::MatrixXd* part : parts) {
    require(part->rows() == rows, "a step turned {} rows into {}", rows, part->rows());
    next = std::copy_n(part->data(), part->size(), next);
  }
  return all;
}

struct FittedUnion {
  std::vector<FittedChain> branches;

  template <class = OnUse>
  Eigen::MatrixXd transform(const Eigen::MatrixXd& x) const {
    std::vector<Eigen::MatrixXd> outputs(branches.size());
    std::vector<const Eigen::MatrixXd*> parts(branches.size(), &x);
    for (std::size_t i = 0; i < branches.size(); ++i) {
      if (!branches[i].passes_through()) parts[i] = &(outputs[i] = branches[i].transform(x));
    }
    return side_by_side(parts, x.rows());
  }
};

// Whether the caller wants what the steps make of the training rows. If not, `x` and `columns` are left empty.
enum class Output { wanted, unwanted };

template <class = OnUse>
Transformed fit_chain(const StepList& steps, const Dataset& data, Output output) {
  FittedChain chain;
  bool holds_model = false;
  Dataset made;
  const Dataset* input = &data;
  for (const AnyStep& step : steps) {
    if (output == Output::unwanted && &step == &steps.back()) {
      chain.steps.push_back(step.fit(*input));
      break;
    }
    Transformed next = step.fit_transform(*input);
    chain.steps.push_back(std::move(next.fitted));
    holds_model |= next.holds_model;
    made = with_features(data, std::move(next.x), std::move(next.columns));
    input = &made;
  }
  if (output == Output::unwanted) return {std::move(chain), {}};
  if (steps.empty()) return {std::move(chain), evaluated(data.x), data.columns};
  return {std::move(chain), std::move(made.x), std::move(made.columns), holds_model};
}

template <class = OnUse>
Transformed fit_union(const std::vector<StepList>& branches, const Dataset& data, Output output) {
  FittedUnion fitted;
  std::vector<Eigen::MatrixXd> outputs(branches.size());
  std::vector<const Eigen::MatrixXd*> parts;
  Columns columns;
  bool holds_model = false;
  for (const StepList& branch : branches) {
    Transformed part = fit_chain(branch, data, output);
    part.columns.resize(to_size(part.x.cols()));
    columns.insert(columns.end(), part.columns.begin(), part.columns.end());
    fitted.branches.push_back(*part.fitted.get<FittedChain>());
    parts.push_back(&(outputs[parts.size()] = std::move(part.x)));
    holds_model |= part.holds_model;
  }
  if (output == Output::unwanted) return {std::move(fitted), {}};
  if (data.columns.empty()) columns.clear();
  return {std::move(fitted), side_by_side(parts, data.rows()), std::move(columns), holds_model};
}

template <class = OnUse>
CppText spell_as_one(const StepList& steps) {
  return steps.size() == 1 ? steps.front().cpp() : cpp_braces("hone::Chain", spell_each(steps));
}

// A selection that is already made, as a step.
struct Take {
  Selection selection;
  template <class = OnUse>
  Selection fit(const Dataset& /*data*/) const {
    return selection;
  }
};

template <class = OnUse>
Transformed fit_on_kind(bool categorical, StepList steps, const Dataset& data, Output output) {
  const auto of_kind = [&](bool kind) {
    return Selection::where(data.x.cols(), [&](Eigen::Index column) { return is_categorical(data, column) == kind; });
  };
  const Selection chosen = of_kind(categorical);
  if (chosen.kept.empty()) return fit_chain({}, data, output);
  if (std::ssize(chosen.kept) == data.x.cols()) return fit_chain(steps, data, output);
  steps.insert(steps.begin(), Take{chosen});
  return fit_union({steps, {Take{of_kind(!categorical)}}}, data, output);
}

}  // namespace detail

// Steps in a row. With none, it passes its input on.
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
  CppText cpp() const { return detail::spell_as_one(active()); }
  Description describe() const { return detail::describe_steps("hone::Chain", detail::describe_value(steps)); }

 private:
  detail::StepList active() const { return std::apply(detail::flatten<Parts...>, steps); }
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

  CppText cpp() const {
    std::vector<CppText> texts;
    for (const detail::StepList& branch : active()) texts.push_back(detail::spell_as_one(branch));
    return detail::cpp_braces("hone::FeatureUnion", texts);
  }

 private:
  std::vector<detail::StepList> active() const {
    std::vector<detail::StepList> branches;
    std::apply([&](const Parts&... each) { (branches.push_back(detail::flatten(each)), ...); }, steps);
    std::erase_if(branches, [](const detail::StepList& branch) { return branch.empty(); });
    return branches;
  }
};

// A step on the columns of one kind. Its output comes first, and then the other columns as they were.
template <Step S, bool Categorical>
struct OnKind {
  static constexpr bool keeps_categories = !Categorical || detail::keeps_categories<S>;

  S step{};

  AnyTransform fit(const Dataset& data) const {
    return detail::fit_on_kind(Categorical, detail::flatten(step), data, detail::Output::unwanted).fitted;
  }
  Transformed fit_transform(const Dataset& data) const {
    return detail::fit_on_kind(Categorical, detail::flatten(step), data, detail::Output::wanted);
  }

  CppText cpp() const {
    const CppText inner = detail::spell_as_one(detail::flatten(step));
    if (!inner) return std::nullopt;
    return fmt::format("hone::{}_only({})", Categorical ? "categorical" : "numeric", *inner);
  }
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
