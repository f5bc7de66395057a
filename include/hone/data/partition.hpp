// Dividing rows in two. Splitters do it, and so do models that stop early.
#pragma once

#include <algorithm>
#include <cmath>
#include <cstdint>
#include <map>
#include <numeric>
#include <span>
#include <string>
#include <utility>
#include <vector>

#include <hone/core/eigen.hpp>
#include <hone/core/error.hpp>
#include <hone/core/on_use.hpp>
#include <hone/core/random.hpp>
#include <hone/core/settings.hpp>
#include <hone/data/classes.hpp>
#include <hone/data/dataset.hpp>

namespace hone {

struct Split {
  Rows train{};
  Rows test{};

  bool operator==(const Split&) const = default;
};

// All that splitting needs to know of the data. It is a view.
struct RowInfo {
  RowInfo(Eigen::Index rows, std::span<const double> row_labels = {}, std::span<const std::int64_t> row_groups = {})
      : count(rows), labels(row_labels), groups(row_groups) {}
  RowInfo(const Dataset& data)
      : count(data.rows()), labels(detail::as_span(data.y)), groups(data.groups), class_names(data.class_names) {}

  Eigen::Index count;
  std::span<const double> labels;
  std::span<const std::int64_t> groups;
  std::span<const std::string> class_names{};
};

namespace detail {

template <class = OnUse>
Rows row_range(Eigen::Index begin, Eigen::Index end) {
  Rows rows(to_size(end - begin));
  std::iota(rows.begin(), rows.end(), begin);
  return rows;
}

template <class Predicate>
Split split_where(Eigen::Index rows, Predicate is_test) {
  Split split;
  for (Eigen::Index row = 0; row < rows; ++row) (is_test(row) ? split.test : split.train).push_back(row);
  return split;
}

// The rows of each class, with the classes in order of first appearance.
template <class = OnUse>
std::vector<Rows> rows_by_class(const RowInfo& rows) {
  require(std::ssize(rows.labels) == rows.count, "stratifying needs a label for each of the {} rows, but there are {}",
          rows.count, rows.labels.size());
  const std::vector<double> classes = classes_of(rows.labels);
  std::vector<Rows> members(classes.size());
  for (Eigen::Index row = 0; row < rows.count; ++row) {
    members[class_index(classes, rows.labels[to_size(row)])].push_back(row);
  }
  std::ranges::sort(members, {}, [](const Rows& of_class) { return of_class.front(); });
  return members;
}

// Those, or all the rows as one.
template <class = OnUse>
std::vector<Rows> strata_of(const RowInfo& rows, bool by_class) {
  return by_class ? rows_by_class(rows) : std::vector<Rows>{row_range(0, rows.count)};
}

// The rows of each group, with the groups ascending.
template <class = OnUse>
std::vector<Rows> rows_by_group(const RowInfo& rows) {
  require(std::ssize(rows.groups) == rows.count,
          "splitting by group needs a group for each of the {} rows, but there are {}", rows.count, rows.groups.size());
  std::map<std::int64_t, Rows> groups;
  for (Eigen::Index row = 0; row < rows.count; ++row) groups[rows.groups[to_size(row)]].push_back(row);
  std::vector<Rows> members;
  members.reserve(groups.size());
  for (auto& [group, of_group] : groups) members.push_back(std::move(of_group));
  return members;
}

}  // namespace detail

// One split. Where the data has groups, the fraction counts groups, each stays whole, and nothing is stratified.
struct HoldOut {
  double test_fraction = 0.25;
  bool shuffle = true;  // if not, the last rows are held out
  bool stratify = false;
  std::uint64_t seed = 0;

  template <class = OnUse>
  std::vector<Split> split(const RowInfo& rows) const {
    detail::check_between("HoldOut", "test_fraction", test_fraction, 0, 1);
    std::vector<bool> held(detail::to_size(std::max<Eigen::Index>(rows.count, 0)));
    const auto hold = [&](std::span<const Eigen::Index> chosen) {
      for (const Eigen::Index row : chosen) held[detail::to_size(row)] = true;
    };
    Rng rng(seed);
    if (!rows.groups.empty()) {
      std::vector<Rows> groups = detail::rows_by_group(rows);
      if (shuffle) rng.shuffle(groups);
      for (const Rows& group : std::span(groups).last(test_count(groups.size(), "groups"))) hold(group);
    } else {
      // Rounding the running total gives each class its share to within a row, and the whole exactly.
      const std::size_t wanted = test_count(held.size(), "rows");
      std::size_t seen = 0;
      std::size_t taken = 0;
      for (Rows& stratum : detail::strata_of(rows, stratify)) {
        if (shuffle) rng.shuffle(stratum);
        seen += stratum.size();
        const std::size_t due = (seen * wanted + held.size() / 2) / held.size();
        hold(std::span(stratum).last(due - taken));
        taken = due;
      }
    }
    return {detail::split_where(rows.count, [&](Eigen::Index row) { return held[detail::to_size(row)]; })};
  }

 private:
  std::size_t test_count(std::size_t total, const char* units) const {
    const std::size_t count = detail::to_size(std::ceil(test_fraction * detail::to_double(total)));
    detail::require(count < total, "HoldOut: a test_fraction of {} leaves none of the {} {} to train on", test_fraction,
                    total, units);
    return count;
  }
};

struct TrainAndTest {
  Dataset train;
  Dataset test;
};

template <class = OnUse>
TrainAndTest train_test_split(const Dataset& data, const HoldOut& hold_out = {}) {
  const Split split = hold_out.split(data).front();
  return {data.subset(split.train), data.subset(split.test)};
}

}  // namespace hone
