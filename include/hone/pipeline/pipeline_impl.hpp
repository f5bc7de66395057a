#pragma once

#include <hone/pipeline/pipeline.hpp>
#include <hone/support/config.hpp>

namespace hone::detail {

HONE_INLINE CppText cpp_of_pipeline(const StepList& steps, CppText estimator) {
  std::vector<CppText> texts = cpp_of_each(steps);
  texts.push_back(std::move(estimator));
  return cpp_braces("hone::Pipeline", texts);
}

}  // namespace hone::detail
