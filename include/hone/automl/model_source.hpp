// The models, spelt as C++ with every setting.
#pragma once

#include <concepts>
#include <string>
#include <vector>

#include <hone/core/on_use.hpp>
#include <hone/models.hpp>
#include <hone/estimator/cpp_text.hpp>
#include <hone/surrogates/gp_regressor.hpp>

namespace hone {
namespace detail {

inline std::string alias_of(const char* stem, TaskKind task) {
  return fmt::format("hone::{}{}", stem, task == TaskKind::classification ? "Classifier" : "Regressor");
}

}  // namespace detail

inline CppText to_cpp(Criterion criterion) { return fmt::format("hone::Criterion::{}", to_string(criterion)); }
inline CppText to_cpp(Weighting weighting) { return fmt::format("hone::Weighting::{}", to_string(weighting)); }
inline CppText to_cpp(SvmKernel kernel) { return fmt::format("hone::SvmKernel::{}", to_string(kernel)); }

template <class = OnUse>
CppText to_cpp(const Ridge& m) {
  return cpp_struct("hone::Ridge", {{"alpha", m.alpha}});
}

template <class = OnUse>
CppText to_cpp(const ElasticNet& m) {
  return cpp_struct(
      "hone::ElasticNet",
      {{"alpha", m.alpha}, {"l1_ratio", m.l1_ratio}, {"tolerance", m.tolerance}, {"max_iterations", m.max_iterations}});
}

template <class = OnUse>
CppText to_cpp(const LogisticRegression& m) {
  return cpp_struct("hone::LogisticRegression",
                    {{"c", m.c}, {"tolerance", m.tolerance}, {"max_iterations", m.max_iterations}});
}

template <class = OnUse>
CppText to_cpp(const GaussianNb& m) {
  return cpp_struct("hone::GaussianNb", {{"var_smoothing", m.var_smoothing}});
}

template <class = OnUse>
CppText to_cpp(const BernoulliNb& m) {
  return cpp_struct("hone::BernoulliNb", {{"alpha", m.alpha}, {"threshold", m.threshold}});
}

template <class Svm>
  requires std::same_as<Svm, Svr> || std::same_as<Svm, Svc>
CppText to_cpp(const Svm& m) {
  std::vector<CppField> fields{{"c", m.c},
                               {"gamma", m.gamma},
                               {"kernel", m.kernel},
                               {"degree", m.degree},
                               {"coef0", m.coef0},
                               {"tolerance", m.tolerance},
                               {"max_iterations", m.max_iterations},
                               {"cache_bytes", m.cache_bytes}};
  if constexpr (Classifier<Svm>) {
    fields.emplace_back("probability", m.probability);
  } else {
    fields.emplace(fields.begin() + 1, "epsilon", m.epsilon);
  }
  return cpp_struct(Classifier<Svm> ? "hone::Svc" : "hone::Svr", fields);
}

inline CppText to_cpp(const Matern52& /*kernel*/) { return "hone::Matern52{}"; }
inline CppText to_cpp(const Matern32& /*kernel*/) { return "hone::Matern32{}"; }
inline CppText to_cpp(const Rbf& /*kernel*/) { return "hone::Rbf{}"; }

template <class = OnUse>
CppText to_cpp(const GpParameters& p) {
  return cpp_struct("hone::GpParameters", {{"length_scales", p.length_scales},
                                           {"signal", p.signal},
                                           {"noise", p.noise},
                                           {"effects", p.effects},
                                           {"effect_scale", p.effect_scale}});
}

template <Kernel K>
CppText to_cpp(const GpRegressor<K>& m) {
  return detail::cpp_braces("hone::GpRegressor", {cpp_of(m.kernel), cpp_of(m.parameters)});
}

template <TaskKind Kind>
CppText to_cpp(const Knn<Kind>& m) {
  return cpp_struct(detail::alias_of("Knn", Kind), {{"neighbors", m.neighbors}, {"weighting", m.weighting}});
}

template <TaskKind Kind>
CppText to_cpp(const DecisionTree<Kind>& m) {
  return cpp_struct(detail::alias_of("DecisionTree", Kind), {{"max_depth", m.max_depth},
                                                             {"max_features", m.max_features},
                                                             {"min_samples_split", m.min_samples_split},
                                                             {"min_samples_leaf", m.min_samples_leaf},
                                                             {"criterion", m.criterion},
                                                             {"seed", m.seed}});
}

template <TaskKind Kind, Thresholds Cuts>
CppText to_cpp(const Forest<Kind, Cuts>& m) {
  return cpp_struct(detail::alias_of(Cuts == Thresholds::best ? "RandomForest" : "ExtraTrees", Kind),
                    {{"trees", m.trees},
                     {"max_depth", m.max_depth},
                     {"max_features", m.max_features},
                     {"min_samples_split", m.min_samples_split},
                     {"min_samples_leaf", m.min_samples_leaf},
                     {"bootstrap", m.bootstrap},
                     {"criterion", m.criterion},
                     {"seed", m.seed}});
}

}  // namespace hone
