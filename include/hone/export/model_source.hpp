// Makes hone's models writable as C++. Only their names are given here: the settings follow from their fields.
#pragma once

#include <string>

#include <hone/estimator/cpp_text.hpp>
#include <hone/models.hpp>
#include <hone/support/config.hpp>
#include <hone/surrogates/gp_regressor.hpp>

namespace hone {
namespace detail {

// Such as hone::KnnClassifier.
std::string alias_of(const char* stem, TaskKind task);

}  // namespace detail

CppText to_cpp(Criterion criterion);
CppText to_cpp(Weighting weighting);
CppText to_cpp(SvmKernel kernel);
CppText to_cpp(const Ridge& model);
CppText to_cpp(const ElasticNet& model);
CppText to_cpp(const LogisticRegression& model);
CppText to_cpp(const GaussianNb& model);
CppText to_cpp(const BernoulliNb& model);
CppText to_cpp(const Svr& model);
CppText to_cpp(const Svc& model);
CppText to_cpp(const Matern52& kernel);
CppText to_cpp(const Matern32& kernel);
CppText to_cpp(const Rbf& kernel);
CppText to_cpp(const GpParameters& parameters);

template <Kernel K>
CppText to_cpp(const GpRegressor<K>& model) {
  return detail::cpp_aggregate("hone::GpRegressor", model, detail::Initialiser::positional);
}

template <TaskKind Kind>
CppText to_cpp(const Knn<Kind>& model) {
  return cpp_struct(detail::alias_of("Knn", Kind), model);
}

template <TaskKind Kind>
CppText to_cpp(const DecisionTree<Kind>& model) {
  return cpp_struct(detail::alias_of("DecisionTree", Kind), model);
}

template <TaskKind Kind, Thresholds Cuts>
CppText to_cpp(const Forest<Kind, Cuts>& model) {
  return cpp_struct(detail::alias_of(Cuts == Thresholds::best ? "RandomForest" : "ExtraTrees", Kind), model);
}

}  // namespace hone

#ifndef HONE_COMPILED
#include <hone/export/model_source_impl.hpp>
#endif
