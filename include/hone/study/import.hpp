// Carrying the trials of one study into another.
#pragma once

#include <cstddef>
#include <functional>
#include <string>
#include <vector>

#include <hone/space/space.hpp>
#include <hone/study/starting_point.hpp>
#include <hone/study/trials.hpp>
#include <hone/support/config.hpp>

namespace hone {

struct Imported {
  struct Misfit {
    std::size_t number;
    std::string reason;
  };

  std::vector<StartingPoint> start;  // for the option of that name, with their results
  std::vector<Misfit> misfits;
};

namespace detail {

Imported import_into(const Schema& schema, const std::function<bool(const Point&)>& allows, const Results& earlier,
                     const NamedValues& assumed);

}  // namespace detail

// Carries finished trials over into a changed space, matching parameters by path and value.
// `assumed` has the values that new parameters had in those trials, and that dropped parameters have from now on.
template <Domain D>
Imported import_trials(const Results& earlier, const D& domain, const NamedValues& assumed = {}) {
  const Space<ValueOf<D>> space(domain);  // NOLINT(performance-unnecessary-copy-initialization): D may be a Space
  return detail::import_into(space.schema(), [&](const Point& point) { return space.allows(point); }, earlier, assumed);
}

}  // namespace hone

#ifndef HONE_COMPILED
#include <hone/study/import_impl.hpp>
#endif
