#pragma once

#include <algorithm>
#include <cmath>
#include <cstddef>
#include <optional>
#include <vector>

#include <hone/core/history.hpp>
#include <hone/support/settings.hpp>
#include <hone/surrogates/region.hpp>

namespace hone {

// Sequential domain reduction (Stander and Craig 2002): after each trial, each continuous range is narrowed to a
// window around the best point. Windows are shares of the range on its own scale.
struct DomainReduction {
  double oscillation = 0.7;  // what a window is multiplied by when the best jumps to and fro
  double pan = 1.0;          // when it keeps moving one way
  double zoom = 0.9;         // when it stays put
  double smallest_window = 0;
};

namespace detail {

inline void check(const DomainReduction& settings) {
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
                          std::max(settings.smallest_window, 1e-6), 1.0);
      centre = position;
      last_move = move;
    }
    region.low[d] = std::max(0.0, centre - window / 2);
    region.high[d] = std::min(1.0, centre + window / 2);
  }
  return region;
}

}  // namespace detail
}  // namespace hone
