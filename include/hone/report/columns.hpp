// The trials as rows and columns, for every table and export.
#pragma once

#include <algorithm>
#include <cstddef>
#include <functional>
#include <optional>
#include <string>
#include <unordered_map>
#include <unordered_set>
#include <utility>
#include <variant>
#include <vector>

#include <hone/core/record.hpp>
#include <hone/core/standing.hpp>
#include <hone/schema/value.hpp>
#include <hone/study/trials.hpp>
#include <hone/support/fmt.hpp>

namespace hone::detail {

struct Column {
  std::string name;
  std::function<std::optional<Value>(const Record&)> cell;  // empty where the trial has nothing
};

inline void add_value_columns(const Results& results, std::vector<Column>& columns) {
  const std::size_t objectives = std::max<std::size_t>(1, results.history().objectives());
  for (std::size_t k = 0; k < objectives; ++k) {
    columns.push_back({objectives == 1 ? "value" : fmt::format("value.{}", k), [k](const Record& trial) {
                         const bool scored = standing_of(trial, 1).tier != Standing::Tier::failed;
                         return scored && k < trial.values.size() ? std::optional<Value>(trial.values[k])
                                                                  : std::nullopt;
                       }});
  }
}

// A series gets a column for each element, or none.
inline void add_extra_columns(const Results& results, bool with_series, std::vector<Column>& columns) {
  std::vector<std::string> names;
  std::unordered_map<std::string, std::pair<bool, std::size_t>> shapes;  // ever a scalar; the longest series
  for (std::size_t number = 0; number < results.size(); ++number) {
    for (const auto& [name, item] : results.history()[number].extras) {
      const auto [shape, is_new] = shapes.try_emplace(name);
      if (is_new) names.push_back(name);
      const auto* series = std::get_if<Extras::Series>(&item);
      shape->second.first = shape->second.first || series == nullptr;
      if (series != nullptr && with_series) shape->second.second = std::max(shape->second.second, series->size());
    }
  }
  for (const std::string& name : names) {
    if (shapes[name].first) {
      columns.push_back({name, [name](const Record& trial) {
                           const auto* value = std::get_if<Value>(trial.extras.find(name));
                           return value != nullptr ? std::optional(*value) : std::nullopt;
                         }});
    }
    for (std::size_t i = 0; i < shapes[name].second; ++i) {
      columns.push_back({fmt::format("{}.{}", name, i), [name, i](const Record& trial) {
                           const auto* series = std::get_if<Extras::Series>(trial.extras.find(name));
                           return series != nullptr && i < series->size() ? std::optional<Value>((*series)[i])
                                                                          : std::nullopt;
                         }});
    }
  }
}

inline bool any_broken(const Results& results) {
  for (std::size_t number = 0; number < results.size(); ++number) {
    if (!results.history()[number].broken.empty()) return true;
  }
  return false;
}

inline std::optional<Value> unless_empty(const std::string& text) {
  return text.empty() ? std::nullopt : std::optional<Value>(text);
}

// number, state, the values, the parameters, the extras, broken (if a constraint ever was), seconds, error.
// The results must outlive the columns.
inline std::vector<Column> trial_columns(const Results& results, bool with_series) {
  std::vector<Column> columns{{"number", [](const Record& trial) { return Value(trial.number); }},
                              {"state", [](const Record& trial) { return Value(status_of(trial)); }}};
  add_value_columns(results, columns);
  const std::size_t first_param = columns.size();
  const Schema& schema = results.schema();
  for (std::size_t d = 0; d < schema.size(); ++d) {
    columns.push_back({schema[d].path, [&schema, d](const Record& trial) {
                         return schema.active(trial.point, d) ? std::optional(schema[d].value(trial.point[d]))
                                                              : std::nullopt;
                       }});
  }
  add_extra_columns(results, with_series, columns);

  std::unordered_set<std::string> taken{"seconds", "error"};
  const bool with_broken = any_broken(results);
  if (with_broken) taken.insert("broken");
  for (std::size_t c = 0; c < columns.size(); ++c) {
    while (!taken.insert(columns[c].name).second)
      columns[c].name.insert(0, c < first_param + schema.size() ? "param." : "extra.");
  }
  if (with_broken) columns.push_back({"broken", [](const Record& trial) { return unless_empty(trial.broken); }});
  columns.push_back({"seconds", [](const Record& trial) { return Value(trial.duration.count()); }});
  columns.push_back({"error", [](const Record& trial) { return unless_empty(trial.error); }});
  return columns;
}

}  // namespace hone::detail
