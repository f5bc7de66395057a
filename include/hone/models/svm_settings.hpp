// The choice of kernel, and the settings that Svr and Svc hand to their common solver.
#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <string_view>

#include <hone/estimator/estimator.hpp>

namespace hone {

enum class SvmKernel { linear, rbf, polynomial };

constexpr std::string_view to_string(SvmKernel kernel) {
  return kernel == SvmKernel::linear ? "linear" : kernel == SvmKernel::rbf ? "rbf" : "polynomial";
}

namespace detail {

inline constexpr std::int64_t default_svm_iterations = 10'000'000;
inline constexpr std::size_t default_svm_cache = std::size_t{200} << 20;

// The fields of both estimators.
struct SvmSettings {
  TaskKind task;
  double c;
  std::optional<double> gamma;
  SvmKernel kernel;
  int degree;
  double coef0;
  double tolerance;
  std::int64_t max_iterations;
  std::size_t cache_bytes;
  double epsilon = 0;
  bool probability = false;
};

constexpr std::string_view svm_name(TaskKind task) { return task == TaskKind::classification ? "Svc" : "Svr"; }

}  // namespace detail
}  // namespace hone
