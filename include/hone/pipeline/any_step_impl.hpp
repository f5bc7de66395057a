#pragma once

#include <hone/pipeline/any_step.hpp>
#include <hone/support/config.hpp>
#include <hone/support/error.hpp>

namespace hone {

HONE_INLINE AnyTransform AnyStep::fit(const Dataset& data) const {
  check(data);
  return fit_(self_, data);
}

HONE_INLINE Transformed AnyStep::fit_transform(const Dataset& data) const {
  check(data);
  Transformed result = fit_transform_(self_, data);
  detail::require(result.x.rows() == data.rows(), "a step turned {} rows into {}", data.rows(), result.x.rows());
  return result;
}

HONE_INLINE CppText AnyStep::cpp() const { return cpp_(self_); }

HONE_INLINE Description AnyStep::describe() const { return describe_(self_); }

HONE_INLINE void AnyStep::check(const Dataset& data) {
  detail::require(data.rows() > 0, "the data has no rows");
  detail::check_described(data);
}

namespace detail {

HONE_INLINE std::vector<CppText> cpp_of_each(const StepList& steps) {
  std::vector<CppText> texts;
  texts.reserve(steps.size());
  for (const AnyStep& step : steps) texts.push_back(step.cpp());
  return texts;
}

}  // namespace detail
}  // namespace hone
