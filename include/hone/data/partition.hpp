// Splitting rows into a training set and a test set, for splitters and for models that stop early.
#pragma once

#include <algorithm>
#include <cmath>
#include <cstdint>
#include <numeric>
#include <span>
#include <string>
#include <utility>
#include <vector>

#include <hone/data/classes.hpp>
#include <hone/data/dataset.hpp>
#include <hone/linalg/eigen.hpp>
#include <hone/linalg/sorting.hpp>
#include <hone/support/error.hpp>
#include <hone/support/random.hpp>
#include <hone/support/settings.hpp>

namespace hone {

struct Split {
  Rows train{};
  Rows test{};

  bool operator==(const Split&) const = default;
};

// What a splitter needs to know of the data. It is a view, and must not outlive the data.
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

// begin, begin + 1, ..., end - 1
inline Rows row_range(Eigen::Index begin, Eigen::Index end) {
  Rows rows(to_size(end - begin));
  std::iota(rows.begin(), rows.end(), begin);
  return rows;
}

// Each row is written to both sides and only one side advances, which avoids an unpredictable branch.
template <class Predicate>
Split split_where(Eigen::Index rows, Predicate is_test) {
  std::vector<unsigned char> marks(to_size(rows));
  std::size_t tested = 0;
  for (Eigen::Index row = 0; row < rows; ++row) tested += marks[to_size(row)] = is_test(row);
  Split split{Rows(marks.size() - tested + 1), Rows(tested + 1)};
  Eigen::Index* train = split.train.data();
  Eigen::Index* test = split.test.data();
  for (Eigen::Index row = 0; const unsigned char mark : marks) {
    *train = *test = row++;
    train += 1 - mark;
    test += mark;
  }
  split.train.pop_back();
  split.test.pop_back();
  return split;
}

// The rows of each class, with the classes in order of first appearance.
inline std::vector<Rows> rows_by_class(const RowInfo& rows) {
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

// The strata to sample from: one for each class if `by_class`, and otherwise a single one with every row.
inline std::vector<Rows> strata_of(const RowInfo& rows, bool by_class) {
  if (by_class) return rows_by_class(rows);
  std::vector<Rows> strata;
  strata.push_back(row_range(0, rows.count));
  return strata;
}

// The groups, numbered from 0 in ascending order.
struct Grouping {
  Rows of_row;
  Eigen::Index count;
};

inline Grouping number_groups(const RowInfo& rows) {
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

// One split. Where the data has groups, the fraction counts groups, each stays whole, and nothing is stratified.
struct HoldOut {
  double test_fraction = 0.25;
  bool shuffle = true;  // if not, the last rows are held out
  bool stratify = false;
  std::uint64_t seed = 0;

  std::vector<Split> split(const RowInfo& rows) const {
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

inline TrainAndTest train_test_split(const Dataset& data, const HoldOut& hold_out = {}) {
  const Split split = hold_out.split(data).front();
  return {data.subset(split.train), data.subset(split.test)};
}

}  // namespace hone
