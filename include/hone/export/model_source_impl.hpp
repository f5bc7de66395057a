#pragma once

#include <hone/export/model_source.hpp>
#include <hone/support/config.hpp>

namespace hone {
namespace detail {

HONE_INLINE std::string alias_of(const char* stem, TaskKind task) {
  return fmt::format("hone::{}{}", stem, task == TaskKind::classification ? "Classifier" : "Regressor");
}

}  // namespace detail

HONE_INLINE CppText to_cpp(Criterion criterion) { return fmt::format("hone::Criterion::{}", to_string(criterion)); }

HONE_INLINE CppText to_cpp(Weighting weighting) { return fmt::format("hone::Weighting::{}", to_string(weighting)); }

HONE_INLINE CppText to_cpp(SvmKernel kernel) { return fmt::format("hone::SvmKernel::{}", to_string(kernel)); }

HONE_INLINE CppText to_cpp(const Ridge& model) { return cpp_struct("hone::Ridge", model); }

HONE_INLINE CppText to_cpp(const ElasticNet& model) { return cpp_struct("hone::ElasticNet", model); }

HONE_INLINE CppText to_cpp(const LogisticRegression& model) { return cpp_struct("hone::LogisticRegression", model); }

HONE_INLINE CppText to_cpp(const GaussianNb& model) { return cpp_struct("hone::GaussianNb", model); }

HONE_INLINE CppText to_cpp(const BernoulliNb& model) { return cpp_struct("hone::BernoulliNb", model); }

HONE_INLINE CppText to_cpp(const Svr& model) { return cpp_struct("hone::Svr", model); }

HONE_INLINE CppText to_cpp(const Svc& model) { return cpp_struct("hone::Svc", model); }

HONE_INLINE CppText to_cpp(const Matern52& kernel) { return cpp_struct("hone::Matern52", kernel); }

HONE_INLINE CppText to_cpp(const Matern32& kernel) { return cpp_struct("hone::Matern32", kernel); }

HONE_INLINE CppText to_cpp(const Rbf& kernel) { return cpp_struct("hone::Rbf", kernel); }

HONE_INLINE CppText to_cpp(const GpParameters& parameters) { return cpp_struct("hone::GpParameters", parameters); }

}  // namespace hone
