// A quick estimate of how much each parameter matters.
#pragma once

#include <algorithm>
#include <cstddef>
#include <span>
#include <vector>

#include <hone/core/history.hpp>
#include <hone/surrogates/ranking.hpp>
#include <hone/surrogates/unit_table.hpp>

namespace hone::detail {

// For each dimension, the share of the variance in the trials' ranks that it explains alone: the adjusted R² of a
// one-way analysis of variance.
// Trials are grouped by option or by part of the range, which unlike a correlation sees an optimum in the middle.
inline std::vector<double> influences(const History& history, const UnitTable& table,
                                      std::span<const Standing> ranked) {
  struct Group {
    double count = 0;
    double sum = 0;
  };
  constexpr std::size_t parts = 5;
  const std::vector<double> ranks = tied_ranks(history, ranked);
  std::vector<double> shares;
  for (const Dimension& dimension : history.schema()) {
    std::vector<Group> groups(dimension.categorical() ? dimension.last_level() + 1 : parts);
    Group all;
    double squares = 0;
    for (std::size_t i = 0; i < ranked.size(); ++i) {
      const float unit = table[ranked[i].number][shares.size()];
      if (unit == inactive_unit) continue;
      const std::size_t group = to_size(dimension.categorical() ? unit : unit * parts);
      for (Group* tally : {&all, &groups[std::min(group, groups.size() - 1)]})
        *tally = {tally->count + 1, tally->sum + ranks[i]};
      squares += square(ranks[i]);
    }
    std::erase_if(groups, [](const Group& group) { return group.count == 0; });
    double within = squares;
    for (const Group& group : groups) within -= square(group.sum) / group.count;
    const double freedom = all.count - to_double(groups.size());
    const double total = freedom > 0 ? squares - square(all.sum) / all.count : 0;
    // Adjusted for what so many groups would explain by chance.
    shares.push_back(total > 0 ? std::max(0.0, 1 - (within / freedom) / (total / (all.count - 1))) : 0);
  }
  return shares;
}

}  // namespace hone::detail
