#pragma once

#include <cstddef>

#include <hone/automl/search.hpp>
#include <hone/automl/timed_search.hpp>
#include <hone/support/error.hpp>
#include <hone/support/settings.hpp>
#include <hone/validation/stopwatch.hpp>

namespace hone {
namespace detail {

inline void check_for_automl(const Dataset& data, const AutoMlOptions& options) {
  check_targets(data.rows(), data.y, data.weights);
  check_cells("automl", data.x, Cells::compared);
  require(data.rows() >= 10, "automl: the data has {} rows, but must have at least 10", data.rows());
  require(data.columns.empty() || std::ssize(data.columns) == data.x.cols(),
          "automl: the data describes {} columns, but x has {}", data.columns.size(), data.x.cols());
  check_setting(options.max_time.count() > 0, "automl: max_time", options.max_time.count(), "above 0");
  check_setting(options.workers >= 0 && options.workers <= 10'000, "automl: workers", options.workers,
                "from 0 to 10000");
  check_setting(options.depth >= 0 && options.depth <= 100, "automl: depth", options.depth, "from 0 to 100");
  require(options.task != TaskKind::regression || data.class_names.empty(),
          "automl: the task is regression, but the target is text, such as '{}'",
          data.class_names.empty() ? "" : data.class_names.front());
  if (options.task.value_or(guess_task(data)) == TaskKind::regression) return;
  const std::size_t classes = classes_of(as_span(data.y)).size();
  require(classes >= 2, "automl: the target has only one class");
  require(2 * classes <= to_size(data.rows()),
          "automl: the target has {} classes in {} rows: is it an identifier, or a quantity for regression?", classes,
          data.rows());
}

}  // namespace detail

HONE_ON_USE AutoMlResult automl(const Dataset& data, const AutoMlOptions& options) {
  const detail::Stopwatch watch;
  detail::check_for_automl(data, options);
  return detail::TimedSearch(data, options, watch).run(data.subset(Rows{0}));
}

}  // namespace hone
