#pragma once

#include <algorithm>
#include <cmath>
#include <iterator>
#include <numeric>
#include <utility>

#include <hone/data/classes.hpp>
#include <hone/data/partition.hpp>
#include <hone/linalg/sorting.hpp>
#include <hone/support/config.hpp>
#include <hone/support/error.hpp>
#include <hone/support/random.hpp>
#include <hone/support/settings.hpp>

namespace hone {
namespace detail {

HONE_INLINE Rows row_range(Eigen::Index begin, Eigen::Index end) {
  Rows rows(to_size(end - begin));
  std::iota(rows.begin(), rows.end(), begin);
  return rows;
}

HONE_INLINE std::vector<Rows> rows_by_class(const RowInfo& rows) {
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

HONE_INLINE std::vector<Rows> strata_of(const RowInfo& rows, bool by_class) {
  if (by_class) return rows_by_class(rows);
  std::vector<Rows> strata;
  strata.push_back(row_range(0, rows.count));
  return strata;
}

HONE_INLINE Grouping number_groups(const RowInfo& rows) {
  require(std::ssize(rows.groups) == rows.count,
          "splitting by group needs a group for each of the {} rows, but there are {}", rows.count, rows.groups.size());
  const auto key_of = [&](std::size_t row) {
    return Keyed<Eigen::Index>{ordered_bits(rows.groups[row]), to_index(row)};
  };
  Rows numbers(rows.groups.size());
  const std::size_t count = rank_keys(sorted_by_key<Eigen::Index>(numbers.size(), key_of), numbers.data());
  return {std::move(numbers), to_index(count)};
}

}  // namespace detail

HONE_INLINE std::vector<Split> HoldOut::split(const RowInfo& rows) const {
  detail::check_between("HoldOut", "test_fraction", test_fraction, 0, 1);
  Rng rng(seed);
  const bool grouped = !rows.groups.empty();
  const detail::Grouping groups = grouped ? detail::number_groups(rows) : detail::Grouping{};
  const Eigen::Index units = grouped ? groups.count : std::max<Eigen::Index>(rows.count, 0);
  const std::size_t wanted = test_count(detail::to_size(units), grouped ? "groups" : "rows");
  std::vector<unsigned char> held(detail::to_size(units));
  std::size_t seen = 0;
  std::size_t taken = 0;
  // Rounding the running total gives each class its share to within a row, and the whole exactly.
  for (Rows& stratum : detail::strata_of(grouped ? RowInfo(units) : rows, stratify && !grouped)) {
    if (shuffle) rng.shuffle(stratum);
    seen += stratum.size();
    const std::size_t due = (seen * wanted + held.size() / 2) / held.size();
    for (const Eigen::Index unit : std::span(stratum).last(due - taken)) held[detail::to_size(unit)] = 1;
    taken = due;
  }
  std::vector<Split> splits;
  splits.push_back(detail::split_where(rows.count, [&](Eigen::Index row) {
    return held[detail::to_size(grouped ? groups.of_row[detail::to_size(row)] : row)] != 0;
  }));
  return splits;
}

HONE_INLINE std::size_t HoldOut::test_count(std::size_t total, const char* units) const {
  const std::size_t count = detail::to_size(std::ceil(test_fraction * detail::to_double(total)));
  detail::require(count < total, "HoldOut: a test_fraction of {} leaves none of the {} {} to train on", test_fraction,
                  total, units);
  return count;
}

HONE_INLINE TrainAndTest train_test_split(const Dataset& data, const HoldOut& hold_out) {
  const Split split = hold_out.split(data).front();
  return {data.subset(split.train), data.subset(split.test)};
}

}  // namespace hone
