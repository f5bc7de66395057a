#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <map>
#include <string>
#include <utility>
#include <variant>
#include <vector>

#include <hone/data/csv/cell.hpp>
#include <hone/support/config.hpp>
#include <hone/validation/estimator_fingerprint.hpp>

namespace hone::detail {

// Two points in one branch, with every number at the low and at the high end of its range.
struct Probe {
  Point low;
  Point high;
};

// The dimensions that choose a branch: those that others depend on, and choices whose options are not all numbers.
inline std::vector<bool> branching_dimensions(const Schema& schema) {
  std::vector<bool> branches(schema.size());
  for (std::size_t d = 0; d < schema.size(); ++d) {
    if (schema[d].condition) branches[schema[d].condition->parent] = true;
    if (const auto* const options = std::get_if<Categories>(&schema[d].range()))
      branches[d] =
          !std::ranges::all_of(options->labels, [](const Value& label) { return label.as<double>().has_value(); });
  }
  return branches;
}

inline Coordinate end_of(const Dimension& dimension, bool upper) {
  if (dimension.discrete()) return Coordinate::at_level(upper ? dimension.last_level() : 0);
  const auto& range = std::get<RealRange>(dimension.range());
  return dimension.nearest(upper ? range.high : range.low);
}

// At least one probe for every branch of the space.
inline std::vector<Probe> probes_of(const Schema& schema) {
  constexpr std::uint64_t most_levels = 1000;  // a parent may be an integer of any range
  const std::vector<bool> branches = branching_dimensions(schema);
  const auto probe = [&](std::map<std::size_t, std::uint64_t> levels) {
    const auto point = [&](bool upper) {
      return schema.build(
          [&](std::size_t d) { return branches[d] ? Coordinate::at_level(levels[d]) : end_of(schema[d], upper); });
    };
    return Probe{point(false), point(true)};
  };
  std::vector<Probe> probes{probe({})};
  for (std::size_t d = 0; d < schema.size(); ++d) {
    if (!branches[d]) continue;
    std::map<std::size_t, std::uint64_t> levels;
    for (std::size_t child = d; schema[child].condition; child = schema[child].condition->parent)
      levels[schema[child].condition->parent] = schema[child].condition->levels.front();
    for (levels[d] = 1; levels[d] <= std::min(schema[d].last_level(), most_levels); ++levels[d])
      probes.push_back(probe(levels));
  }
  return probes;
}

HONE_INLINE NamedValues estimator_entries(const Schema& schema,
                                          const std::function<Description(const Point&)>& describe_at) {
  std::map<std::string, std::vector<std::string>> entries;
  for (const Probe& probe : probes_of(schema)) {
    Description low;
    Description high;
    low.include("estimator", describe_at(probe.low));
    high.include("estimator", describe_at(probe.high));
    std::map<std::string, std::vector<std::string>> ends;
    for (const Description* end : {&low, &high}) {
      for (const auto& [name, value] : end->settings) ends[name].push_back(value.text());
    }
    for (const auto& [name, texts] : ends) {
      const bool searched =
          texts.front() != texts.back() && parse_plain_number(texts.front()) && parse_plain_number(texts.back());
      if (!searched) entries[name].insert(entries[name].end(), texts.begin(), texts.end());
    }
  }
  NamedValues named;
  for (const auto& [name, texts] : entries) {
    const bool constant = std::ranges::adjacent_find(texts, std::not_equal_to{}) == texts.end();
    named.emplace_back(name, constant ? texts.front() : describe_value(texts).name);
  }
  return named;
}

HONE_INLINE void add_estimator_entries(NamedValues& fingerprint, NamedValues entries, const Dataset& data) {
  for (auto& entry : entries) fingerprint.push_back(std::move(entry));
  std::vector<std::size_t> categorical;
  for (std::size_t column = 0; column < data.columns.size(); ++column) {
    if (data.columns[column].is_categorical()) categorical.push_back(column);
  }
  fingerprint.emplace_back("estimator.categorical_columns", describe_value(categorical).name);
}

}  // namespace hone::detail
