#pragma once

#include <algorithm>
#include <cstddef>
#include <iterator>
#include <optional>
#include <span>
#include <string_view>
#include <unordered_set>
#include <utility>

#include <hone/data/names.hpp>
#include <hone/data/recode.hpp>
#include <hone/support/config.hpp>
#include <hone/support/error.hpp>

namespace hone {
namespace detail {

// Replaces each code by its entry in `table`. A value outside the table becomes missing.
inline void translate_codes(std::span<double> codes, const std::vector<double>& table) {
  for (double& code : codes) {
    code = !is_nan(code) && code >= 0 && code < to_double(table.size()) ? table[to_size(code)] : not_a_number;
  }
}

HONE_INLINE void recode_classes(const std::vector<std::string>& known, Dataset& data) {
  std::unordered_set<std::string> loose;
  for (const std::string& name : known) loose.insert(loose_class_name(name));
  const NameIndex index(known, loose_class_name);
  std::vector<std::string> names = known;
  std::vector<double> labels;
  for (const std::string& name : data.class_names) {
    const std::optional<std::size_t> place = index.find_one(name);
    const bool is_known = place && (known[*place] == name || loose.size() == known.size());
    labels.push_back(to_double(is_known ? *place : names.size()));
    if (!is_known) names.push_back(name);
  }
  translate_codes({data.y.data(), to_size(data.y.size())}, labels);
  data.class_names = std::move(names);
}

inline std::string_view contents_of(const ColumnInfo& column) {
  return column.is_categorical() ? "categories" : column.is_date ? "dates" : "numbers";
}

inline void recode_cells(std::span<double> cells, const ColumnInfo& from, const ColumnInfo& to) {
  if ((from.levels == to.levels && from.is_date == to.is_date) || std::ranges::all_of(cells, is_nan)) return;
  require(contents_of(from) == contents_of(to),
          "column {} holds {}, but it held {} in training: read the file with read_csv_like", excerpt(from.name),
          contents_of(from), contents_of(to));
  const NameIndex known(to.levels, loose_category);
  std::vector<double> codes;
  codes.reserve(from.levels.size());
  for (const std::string& level : from.levels) codes.push_back(code_in(known, level));
  translate_codes(cells, codes);
}

HONE_INLINE bool has_columns_of(const Dataset& first, const Dataset& data) {
  return first.columns.empty() || data.columns.empty() || first.columns == data.columns;
}

HONE_INLINE Eigen::MatrixXd recoded_x(const Dataset& first, const Dataset& data, std::span<Eigen::Index> unseen) {
  if (has_columns_of(first, data)) return data.x;
  check_described(data);
  std::vector<std::string> names;
  names.reserve(data.columns.size());
  for (const ColumnInfo& column : data.columns) names.push_back(column.name);
  const bool in_order = std::ranges::equal(names, first.columns, {}, {}, &ColumnInfo::name);  // even if they repeat
  const NameIndex index(names);
  Eigen::MatrixXd x = uninitialised(data.rows(), std::ssize(first.columns));
  for (std::size_t i = 0; i < first.columns.size(); ++i) {
    const ColumnInfo& wanted = first.columns[i];
    const std::optional<std::size_t> source = in_order ? i : index.find_one(wanted.name);
    if (!source) {
      fail("the data needs one column named {}, as in training, but its columns are {}", excerpt(wanted.name),
           excerpts(names));
    }
    const std::span cells(x.data() + to_index(i) * x.rows(), to_size(x.rows()));
    std::copy_n(data.x.data() + to_index(*source) * x.rows(), cells.size(), cells.begin());
    if (!unseen.empty()) unseen[i] -= std::ranges::count_if(cells, is_nan);
    recode_cells(cells, data.columns[*source], wanted);
    if (!unseen.empty()) unseen[i] += std::ranges::count_if(cells, is_nan);
  }
  return x;
}

HONE_INLINE bool describes_target(const Dataset& data) {
  return !data.target_name.empty() || !data.class_names.empty();
}

inline bool has_classes_of(const Dataset& first, const Dataset& data) {
  return !describes_target(first) || !describes_target(data) || first.class_names == data.class_names;
}

HONE_INLINE Dataset layout_of(const Dataset& data) {
  return {.x = Eigen::MatrixXd(0, data.x.cols()),
          .columns = data.columns,
          .target_name = data.target_name,
          .class_names = data.class_names};
}

}  // namespace detail

HONE_INLINE Dataset recode_like(const Dataset& first, const Dataset& data) {
  Dataset recoded{.x = detail::recoded_x(first, data),
                  .y = data.y,
                  .weights = data.weights,
                  .groups = data.groups,
                  .columns = first.columns.empty() ? data.columns : first.columns,
                  .target_name = data.target_name,
                  .class_names = detail::describes_target(data) ? data.class_names : first.class_names};
  if (detail::has_classes_of(first, data)) return recoded;
  detail::require(data.y.size() == 0 || first.class_names.empty() == data.class_names.empty(),
                  "the target holds {}, but it held {} in training: read the file with read_csv_like",
                  data.class_names.empty() ? "numbers" : "text", first.class_names.empty() ? "numbers" : "text");
  detail::recode_classes(first.class_names, recoded);
  return recoded;
}

}  // namespace hone
