#pragma once

#include <algorithm>
#include <cstddef>
#include <string>
#include <utility>
#include <vector>

#include <hone/core/on_use.hpp>
#include <hone/space/space.hpp>
#include <hone/study/starting_point.hpp>
#include <hone/study/trials.hpp>
#include <hone/support/error.hpp>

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

// `assumed` supplies the parameters that are new, and says what the dropped ones are now fixed at.
template <class = OnUse>
Point relocate(const Schema& schema, NamedValues values, const NamedValues& assumed) {
  std::erase_if(values, [&](const auto& entry) {
    return !schema.find(entry.first) && std::ranges::find(assumed, entry) != assumed.end();
  });
  const Point given = schema.locate(values);
  return schema.build([&](std::size_t d) {
    if (schema[d].holds(given[d])) return given[d];
    const auto found = std::ranges::find(assumed, schema[d].path, &NamedValues::value_type::first);
    require(found != assumed.end(), "parameter '{}' is new, and no value is assumed for it", schema[d].path);
    return schema.locate(d, found->second);
  });
}

}  // namespace detail

// Carries finished trials over into a changed space, matching parameters by path and value.
// `assumed` has the values that new parameters had in those trials, and that dropped parameters have from now on.
template <Domain D>
Imported import_trials(const Results& earlier, const D& domain, const NamedValues& assumed = {}) {
  const auto& space = Space<ValueOf<D>>(domain);
  Imported imported;
  for (std::size_t number = 0; number < earlier.size(); ++number) {
    const Record& trial = earlier.history()[number];
    try {
      detail::require(trial.state != TrialState::running && trial.state != TrialState::interrupted,
                      "it did not finish");
      detail::require(!trial.set_aside, "it was set aside");
      const Point point = detail::relocate(space.schema(), earlier.schema().values(trial.point), assumed);
      detail::require(space.allows(point), "the space's `where` rules it out");
      imported.start.emplace_back(space.schema().values(point)).outcome = static_cast<const Outcome&>(trial);
      imported.start.back().outcome->fatal = false;
      imported.start.back().outcome->given = true;
    } catch (const Error& error) {
      imported.misfits.push_back({number, error.what()});
    }
  }
  return imported;
}

}  // namespace hone
