// Points encoded as rows of floats, which is how surrogate models see them.
#pragma once

#include <cstddef>
#include <functional>
#include <span>
#include <vector>

#include <hone/core/history.hpp>
#include <hone/schema/schema.hpp>

namespace hone::detail {

// A number is given by its position in the unit interval, and an option by its level.
using UnitRow = std::span<const float>;

inline constexpr float inactive_unit = -1;

// A number for each of some rows.
using RowFunction = std::function<std::vector<double>(std::span<const UnitRow>)>;

inline void append_unit_row(const Schema& schema, const Point& point, std::vector<float>& rows) {
  for (std::size_t d = 0; d < schema.size(); ++d) {
    float unit = inactive_unit;
    if (schema.active(point, d))
      unit = schema[d].categorical() ? static_cast<float>(point[d].level())
                                     : static_cast<float>(schema[d].to_unit(point[d]));
    rows.push_back(unit);
  }
}

inline std::vector<float> unit_row(const Schema& schema, const Point& point) {
  std::vector<float> row;
  row.reserve(point.size());
  append_unit_row(schema, point, row);
  return row;
}

// Views of `count` rows that lie end to end.
inline std::vector<UnitRow> unit_rows(const std::vector<float>& rows, std::size_t count) {
  std::vector<UnitRow> views(count);
  for (std::size_t i = 0; i < count; ++i)
    views[i] = UnitRow(rows).subspan(i * (rows.size() / count), rows.size() / count);
  return views;
}

// The unit row of each trial, worked out once.
class UnitTable {
 public:
  void update(const History& history) {
    width_ = history.schema().size();
    for (; size_ < history.size(); ++size_) append_unit_row(history.schema(), history[size_].point, rows_);
  }

  // Valid until the next update.
  UnitRow operator[](std::size_t number) const { return {rows_.data() + number * width_, width_}; }

 private:
  std::vector<float> rows_;
  std::size_t width_ = 0;
  std::size_t size_ = 0;
};

}  // namespace hone::detail
