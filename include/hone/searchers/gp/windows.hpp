// The windows to which `DomainReduction` narrows a search.
#pragma once

#include <algorithm>
#include <cmath>
#include <cstddef>

#include <hone/core/history.hpp>
#include <hone/searchers/domain_reduction.hpp>
#include <hone/searchers/gp/region.hpp>
#include <hone/support/settings.hpp>

namespace hone::detail {

inline void check_domain_reduction(const DomainReduction& settings) {
  check_between("DomainReduction", "oscillation", settings.oscillation, 0, 2);
  check_between("DomainReduction", "pan", settings.pan, 0, 2);
  check_between("DomainReduction", "zoom", settings.zoom, 0, 2);
  check_share("DomainReduction", "smallest_window", settings.smallest_window);
}

// The windows once every finished trial after the first `initial` has had its effect.
inline Region reduced_domain(const DomainReduction& settings, const History& history, std::size_t initial) {
  const Schema& schema = history.schema();
  Region region(schema);
  for (std::size_t d = 0; d < schema.size(); ++d) {
    if (schema[d].discrete()) continue;
    const Record* best = nullptr;
    double centre = 0.5;
    double window = 1;
    double last_move = 0;
    for (std::size_t i = 0; i < history.finished().size(); ++i) {
      const Record& trial = history[history.finished()[i]];
      if (trial.succeeded() && (best == nullptr || history.loss(trial) < history.loss(*best))) best = &trial;
      if (i < initial || best == nullptr || !schema.active(best->point, d)) continue;
      const double position = schema[d].to_unit(best->point[d]);
      const double move = std::clamp(2 * (position - centre) / window, -1.0, 1.0);
      const double trend = std::copysign(std::sqrt(std::abs(move * last_move)), move * last_move);
      const double moving = (settings.pan * (1 + trend) + settings.oscillation * (1 - trend)) / 2;
      window = std::clamp(window * (settings.zoom + std::abs(move) * (moving - settings.zoom)),
                          std::max(settings.smallest_window, Region::least_width), 1.0);
      centre = position;
      last_move = move;
    }
    region.low[d] = std::max(0.0, centre - window / 2);
    region.high[d] = std::min(1.0, centre + window / 2);
  }
  return region;
}

}  // namespace hone::detail
