#pragma once

#include <hone/data/names.hpp>
#include <hone/estimator/estimator.hpp>
#include <hone/support/config.hpp>

namespace hone::detail {

HONE_INLINE std::vector<double> classes_for(TaskKind task, const Eigen::VectorXd& y) {
  return task == TaskKind::classification ? classes_of(as_span(y)) : std::vector<double>{};
}

HONE_INLINE void check_encoded(std::string_view owner, const Dataset& data) {
  for (const ColumnInfo& column : data.columns) {
    if (!column.needs_encoding()) continue;
    fail(
        "column {} holds {} categories, whose codes {} would take for quantities: put a OneHotEncoder before it, in a "
        "Pipeline",
        excerpt(column.name), column.levels.size(), owner);
  }
}

}  // namespace hone::detail
