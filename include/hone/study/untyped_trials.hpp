// Trials that were read from a file.
#pragma once

#include <functional>
#include <memory>
#include <utility>

#include <hone/space/params.hpp>
#include <hone/study/trials.hpp>

namespace hone::detail {

// Trials from a file, whose space has no C++ type here. `fill` enters them.
inline Trials<Params> untyped_trials(const Problem& problem, const std::function<void(History&)>& fill) {
  const auto table = std::make_shared<const ParamTable>(ParamTable{problem.schema});
  Trials<Params> trials(problem, [table](const Point& point) { return Params(table, point); });
  History history = trials.history();  // empty, but it stores its records as trials
  fill(history);
  static_cast<Results&>(trials) = Results(std::move(history));
  return trials;
}

}  // namespace hone::detail
