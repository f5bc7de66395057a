#pragma once

#include <algorithm>
#include <cstddef>
#include <iterator>
#include <optional>
#include <span>

#include <hone/linalg/matrix.hpp>
#include <hone/pipeline/compose.hpp>
#include <hone/pipeline/selectors.hpp>
#include <hone/support/config.hpp>

namespace hone {

HONE_INLINE Eigen::MatrixXd FittedChain::transform(const Eigen::MatrixXd& x) const {
  if (steps.empty()) return detail::evaluated(x);
  Eigen::MatrixXd output = steps.front().transform(x);
  for (const AnyTransform& step : std::span(steps).subspan(1)) output = step.transform(output);
  return output;
}

HONE_INLINE Eigen::MatrixXd FittedChain::inverse_transform(Eigen::MatrixXd x) const {
  std::for_each(steps.rbegin(), steps.rend(), [&](const auto& step) { x = step.inverse_transform(x); });
  return x;
}

HONE_INLINE bool FittedChain::passes_through() const {
  for (const AnyTransform& step : steps) {
    const auto* const inner = step.get<FittedChain>();
    if (inner == nullptr || !inner->passes_through()) return false;
  }
  return true;
}

namespace detail {

HONE_INLINE Eigen::MatrixXd side_by_side(const std::vector<const Eigen::MatrixXd*>& parts, Eigen::Index rows) {
  Eigen::Index width = 0;
  for (const Eigen::MatrixXd* part : parts) width += part->cols();
  Eigen::MatrixXd all = uninitialised(rows, width);
  for (double* next = all.data(); const Eigen::MatrixXd* part : parts) {
    require(part->rows() == rows, "a step turned {} rows into {}", rows, part->rows());
    next = std::copy_n(part->data(), part->size(), next);
  }
  return all;
}

HONE_INLINE Eigen::MatrixXd FittedUnion::transform(const Eigen::MatrixXd& x) const {
  std::vector<Eigen::MatrixXd> outputs(branches.size());
  std::vector<const Eigen::MatrixXd*> parts(branches.size(), &x);
  for (std::size_t i = 0; i < branches.size(); ++i) {
    if (!branches[i].passes_through()) parts[i] = &(outputs[i] = branches[i].transform(x));
  }
  return side_by_side(parts, x.rows());
}

HONE_INLINE Transformed fit_chain(const StepList& steps, const Dataset& data, Output output) {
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

HONE_INLINE Transformed fit_union(const std::vector<StepList>& branches, const Dataset& data, Output output) {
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

HONE_INLINE CppText cpp_of_chain(const StepList& steps) {
  return steps.size() == 1 ? steps.front().cpp() : cpp_braces("hone::Chain", cpp_of_each(steps));
}

HONE_INLINE CppText cpp_of_union(const std::vector<StepList>& branches) {
  std::vector<CppText> texts;
  texts.reserve(branches.size());
  for (const StepList& branch : branches) texts.push_back(cpp_of_chain(branch));
  return cpp_braces("hone::FeatureUnion", texts);
}

HONE_INLINE CppText cpp_of_on_kind(bool categorical, const StepList& steps) {
  const CppText inner = cpp_of_chain(steps);
  if (!inner) return std::nullopt;
  return fmt::format("hone::{}_only({})", categorical ? "categorical" : "numeric", *inner);
}

HONE_INLINE void add_branch(std::vector<StepList>& branches, StepList steps) {
  if (!steps.empty()) branches.push_back(std::move(steps));
}

// A step that keeps a fixed selection of columns.
struct Take {
  Selection selection;
  Selection fit(const Dataset& /*data*/) const { return selection; }
};

HONE_INLINE Transformed fit_on_kind(bool categorical, StepList steps, const Dataset& data, Output output) {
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
}  // namespace hone
