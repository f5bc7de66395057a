// Splitting rows into a training set and a test set, for splitters and for models that stop early.
#pragma once

#include <cstddef>
#include <cstdint>
#include <span>
#include <string>
#include <vector>

#include <hone/data/dataset.hpp>
#include <hone/support/config.hpp>
#include <hone/support/eigen.hpp>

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
Rows row_range(Eigen::Index begin, Eigen::Index end);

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
std::vector<Rows> rows_by_class(const RowInfo& rows);

// The strata to sample from: one for each class if `by_class`, and otherwise a single one with every row.
std::vector<Rows> strata_of(const RowInfo& rows, bool by_class);

// The groups, numbered from 0 in ascending order.
struct Grouping {
  Rows of_row;
  Eigen::Index count;
};

Grouping number_groups(const RowInfo& rows);

}  // namespace detail

// One split. Where the data has groups, the fraction counts groups, each stays whole, and nothing is stratified.
struct HoldOut {
  double test_fraction = 0.25;
  bool shuffle = true;  // if not, the last rows are held out
  bool stratify = false;
  std::uint64_t seed = 0;

  std::vector<Split> split(const RowInfo& rows) const;

 private:
  std::size_t test_count(std::size_t total, const char* units) const;
};

struct TrainAndTest {
  Dataset train;
  Dataset test;
};

TrainAndTest train_test_split(const Dataset& data, const HoldOut& hold_out = {});

}  // namespace hone

#ifndef HONE_COMPILED
#include <hone/data/partition_impl.hpp>
#endif
