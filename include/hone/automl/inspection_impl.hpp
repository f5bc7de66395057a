#pragma once

#include <algorithm>
#include <cmath>
#include <cstddef>
#include <iterator>

#include <hone/automl/inspection.hpp>
#include <hone/pipeline/column_values.hpp>
#include <hone/support/config.hpp>

namespace hone {

HONE_INLINE TaskKind guess_task(const Dataset& data) {
  constexpr std::size_t most_classes = 10;
  if (!data.class_names.empty()) return TaskKind::classification;
  const auto counts = detail::ColumnValues(Dataset{.x = data.y}, 0).counts();
  const bool whole =
      std::ranges::all_of(counts, [](const auto& count) { return count.first == std::floor(count.first); });
  return whole && counts.size() <= most_classes && 2 * std::ssize(counts) <= data.y.size() ? TaskKind::classification
                                                                                           : TaskKind::regression;
}

namespace detail {

// Such as id, user_id, USER ID or UserId.
inline bool is_named_like_a_key(std::string_view name) {
  const auto ends_with_word = [&](std::string_view word) {
    return name.ends_with(word) &&
           (name == word || std::string_view("_ .-").find(name[name.size() - 3]) != std::string_view::npos);
  };
  return ends_with_word("id") || ends_with_word("ID") || name.ends_with("Id");
}

// Why a column can teach a model nothing, or empty. It never reads the target, so it leaks nothing.
inline std::string_view why_useless(const Dataset& data, Eigen::Index column) {
  constexpr Eigen::Index least_rows = 20;          // with fewer, distinct values may be chance
  constexpr Eigen::Index identifier_percent = 90;  // of the rows, with distinct values
  const auto cells = data.x.col(column);
  const auto same_as_first = [&](double value) {
    return is_nan(value) || is_nan(cells[0]) ? is_nan(value) == is_nan(cells[0]) : value == cells[0];
  };
  if (std::all_of(cells.begin(), cells.end(), same_as_first)) return "is constant";
  if (data.columns.empty() || data.rows() < least_rows) return {};
  const ColumnInfo& info = data.columns[to_size(column)];
  if (info.is_categorical() || is_named_like_a_key(info.name)) {
    const auto distinct = std::ssize(ColumnValues(Dataset{.x = cells}, 0).counts());
    return 100 * distinct > identifier_percent * data.rows() ? "looks like an identifier" : "";
  }
  bool counts_rows = data.x.cols() > 1 && !is_nan(cells[0]) && (cells[0] == 0 || cells[0] == 1);
  for (Eigen::Index row = 1; counts_rows && row < data.rows(); ++row)
    counts_rows = !is_nan(cells[row]) && cells[row] == cells[row - 1] + 1;
  return counts_rows ? "counts the rows" : "";
}

HONE_INLINE Rows useless_columns(const Dataset& data, std::vector<std::string>& warnings) {
  constexpr std::size_t most_named = 10;
  Rows useless;
  for (Eigen::Index column = 0; column < data.x.cols(); ++column) {
    const std::string_view reason = why_useless(data, column);
    if (reason.empty()) continue;
    useless.push_back(column);
    if (useless.size() > most_named) continue;
    const std::string name =
        data.columns.empty() ? std::to_string(column) : '\'' + data.columns[to_size(column)].name + '\'';
    warnings.push_back(fmt::format("column {} {}, and is left out", name, reason));
  }
  if (useless.size() > most_named)
    warnings.push_back(fmt::format("{} more such columns are left out", useless.size() - most_named));
  return useless;
}

HONE_INLINE void warn_of_dates(const Dataset& data, std::vector<std::string>& warnings) {
  const auto dates = std::ranges::find_if(data.columns, &ColumnInfo::is_date);
  if (dates == data.columns.end()) return;
  warnings.push_back(fmt::format(
      "column '{}' holds dates. The estimate is for rows from the same period, and later rows may fare worse",
      dates->name));
}

}  // namespace detail
}  // namespace hone
