// The part of a space that a proposal is confined to.
#pragma once

#include <algorithm>
#include <cstddef>
#include <span>
#include <vector>

#include <hone/schema/schema.hpp>
#include <hone/surrogates/unit_table.hpp>

namespace hone::detail {

// A box in the unit cube. It says nothing about choices.
struct Region {
  static constexpr double least_width = 1e-6;  // unit rows are floats
  static constexpr double margin_share = 0.25;

  std::vector<double> low;
  std::vector<double> high;

  explicit Region(const Schema& schema) : low(schema.size(), 0), high(schema.size(), 1) {}

  // The box around some rows, with a margin, and with room for a step beyond them in a discrete dimension.
  Region(const Schema& schema, std::span<const UnitRow> rows) : Region(schema) {
    for (std::size_t d = 0; d < schema.size(); ++d) {
      double from = 1;
      double to = 0;
      for (const UnitRow row : rows) {
        if (row[d] == inactive_unit) continue;
        from = std::min<double>(from, row[d]);
        to = std::max<double>(to, row[d]);
      }
      if (schema[d].categorical() || from > to) continue;
      const double margin = std::max({margin_share * (to - from), 1 / schema[d].levels(), least_width});
      low[d] = std::max(0.0, from - margin);
      high[d] = std::min(1.0, to + margin);
    }
  }

  double width(std::size_t d) const { return high[d] - low[d]; }

  bool contains(const Schema& schema, UnitRow row) const {
    for (std::size_t d = 0; d < row.size(); ++d) {
      if (!schema[d].categorical() && row[d] != inactive_unit && (row[d] < low[d] || row[d] > high[d])) return false;
    }
    return true;
  }
};

}  // namespace hone::detail
