#pragma once

#include <algorithm>

#include <hone/study/import.hpp>
#include <hone/support/config.hpp>
#include <hone/support/error.hpp>

namespace hone::detail {

// `assumed` supplies the parameters that are new, and says what the dropped ones are now fixed at.
inline Point relocate(const Schema& schema, NamedValues values, const NamedValues& assumed) {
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

HONE_INLINE Imported import_into(const Schema& schema, const std::function<bool(const Point&)>& allows,
                                 const Results& earlier, const NamedValues& assumed) {
  Imported imported;
  for (std::size_t number = 0; number < earlier.size(); ++number) {
    const Record& trial = earlier.history()[number];
    try {
      require(trial.state != TrialState::running && trial.state != TrialState::interrupted, "it did not finish");
      require(!trial.set_aside, "it was set aside");
      const Point point = relocate(schema, earlier.schema().values(trial.point), assumed);
      require(allows(point), "the space's `where` rules it out");
      imported.start.emplace_back(schema.values(point)).outcome = static_cast<const Outcome&>(trial);
      imported.start.back().outcome->fatal = false;
      imported.start.back().outcome->given = true;
    } catch (const Error& error) {
      imported.misfits.push_back({number, error.what()});
    }
  }
  return imported;
}

}  // namespace hone::detail
