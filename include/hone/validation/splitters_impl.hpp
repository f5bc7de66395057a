#pragma once

#include <algorithm>
#include <cstddef>
#include <iterator>
#include <memory>
#include <queue>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include <hone/support/config.hpp>
#include <hone/support/error.hpp>
#include <hone/support/random.hpp>
#include <hone/validation/splitters.hpp>

namespace hone {
namespace detail {

inline void check_fold_count(std::string_view splitter, int folds, Eigen::Index available, std::string_view units) {
  require(folds >= 2, "{}: folds is {}, but must be at least 2", splitter, folds);
  require(folds <= available, "{}: folds is {}, but there are only {} {}", splitter, folds, available, units);
}

// Fold k tests the rows whose entry is k.
inline Folds folds_from(std::vector<int> fold_of_row, int folds) {
  return {to_size(folds), [kept = std::make_shared<const std::vector<int>>(std::move(fold_of_row))](std::size_t fold) {
            return split_where(std::ssize(*kept),
                               [&](Eigen::Index row) { return to_size((*kept)[to_size(row)]) == fold; });
          }};
}

// Counts each stratum's rows off to the folds in turn, which fixes every fold's share of it. The shares are then
// consecutive rows, or random ones if `shuffle`.
inline Folds assign_to_folds(const std::vector<Rows>& strata, Eigen::Index rows, int folds, bool shuffle,
                             std::uint64_t seed) {
  Rng rng(seed);
  std::vector<int> fold_of_row(to_size(rows));
  int next = 0;
  for (const Rows& stratum : strata) {
    std::vector<int> dealt(stratum.size());
    for (int& fold : dealt) fold = std::exchange(next, next + 1 == folds ? 0 : next + 1);
    if (shuffle) {
      rng.shuffle(dealt);
    } else {
      std::ranges::sort(dealt);
    }
    for (std::size_t i = 0; i < stratum.size(); ++i) fold_of_row[to_size(stratum[i])] = dealt[i];
  }
  return folds_from(std::move(fold_of_row), folds);
}

inline std::string class_name(const RowInfo& rows, double label) {
  const bool named = label >= 0 && label < to_double(rows.class_names.size());
  return named ? fmt::format("'{}'", rows.class_names[to_size(label)]) : fmt::format("{}", label);
}

inline void warn_of_ignored_groups(Folds& folds, const RowInfo& rows) {
  if (rows.groups.empty()) return;
  folds.warnings.emplace_back("the data has groups, which these folds cut through: GroupKFold keeps them whole");
}

HONE_INLINE Folds repeat_folds(int repeats, bool shuffle, std::uint64_t seed,
                               const std::function<Folds(std::uint64_t)>& split) {
  require(repeats >= 1, "Repeated: repeats is {}, but must be at least 1", repeats);
  require(shuffle, "Repeated: the splitter does not shuffle, so every repeat would be the same");
  std::vector<Folds> rounds{split(seed)};
  while (std::ssize(rounds) < repeats) rounds.push_back(split(mix(seed, rounds.size())));
  const std::size_t each = rounds.front().size();
  Folds all(each * rounds.size(), [rounds, each](std::size_t fold) { return rounds[fold / each][fold % each]; });
  all.warnings = rounds.front().warnings;
  return all;
}

}  // namespace detail

HONE_INLINE Folds KFold::split(const RowInfo& rows) const {
  detail::check_fold_count("KFold", folds, rows.count, "rows");
  Folds made = detail::assign_to_folds(detail::strata_of(rows, false), rows.count, folds, shuffle, seed);
  detail::warn_of_ignored_groups(made, rows);
  return made;
}

HONE_INLINE Folds StratifiedKFold::split(const RowInfo& rows) const {
  detail::check_fold_count("StratifiedKFold", folds, rows.count, "rows");
  const std::vector<Rows> classes = detail::rows_by_class(rows);
  Folds made = detail::assign_to_folds(classes, rows.count, folds, shuffle, seed);
  detail::warn_of_ignored_groups(made, rows);
  const auto small = std::ranges::count_if(classes, [&](const Rows& members) { return std::ssize(members) < folds; });
  if (small == 0) return made;
  const Rows& smallest = *std::ranges::min_element(classes, {}, &Rows::size);
  made.warnings.push_back(fmt::format("class {} has {} of the {} rows it needs to be in every fold{}",
                                      detail::class_name(rows, rows.labels[detail::to_size(smallest.front())]),
                                      smallest.size(), folds,
                                      small > 1 ? fmt::format("; {} classes are too small in all", small) : ""));
  return made;
}

HONE_INLINE Folds GroupKFold::split(const RowInfo& rows) const {
  const detail::Grouping groups = detail::number_groups(rows);
  detail::check_fold_count("GroupKFold", folds, groups.count, "groups");
  std::vector<std::pair<std::size_t, std::size_t>> sizes_and_places(detail::to_size(groups.count));
  for (const Eigen::Index group : groups.of_row) {
    auto& [size, place] = sizes_and_places[detail::to_size(group)];
    ++size;
    place = detail::to_size(group);
  }
  if (shuffle) {
    Rng(seed).shuffle(sizes_and_places);
  } else {
    std::ranges::sort(sizes_and_places, std::greater{});
  }
  using Load = std::pair<std::size_t, int>;
  std::priority_queue<Load, std::vector<Load>, std::greater<>> loads;
  for (int fold = 0; fold < folds; ++fold) loads.emplace(0, fold);
  std::vector<int> fold_of_group(sizes_and_places.size());
  for (const auto& [size, place] : sizes_and_places) {
    const auto [load, fold] = loads.top();
    loads.pop();
    loads.emplace(load + size, fold);
    fold_of_group[place] = fold;
  }
  std::vector<int> fold_of_row;
  fold_of_row.reserve(groups.of_row.size());
  for (const Eigen::Index group : groups.of_row) fold_of_row.push_back(fold_of_group[detail::to_size(group)]);
  return detail::folds_from(std::move(fold_of_row), folds);
}

HONE_INLINE Folds LeaveOneOut::split(const RowInfo& rows) {
  detail::require(rows.count >= 2, "LeaveOneOut needs at least 2 rows, but there are {}", rows.count);
  Folds made = Folds::one_for_each_row(rows.count);
  detail::warn_of_ignored_groups(made, rows);
  return made;
}

HONE_INLINE Folds TimeSeriesSplit::split(const RowInfo& rows) const {
  detail::check_fold_count("TimeSeriesSplit", folds, rows.count - 1, "rows after the first");
  const Eigen::Index length = test_rows.value_or(rows.count / (Eigen::Index{folds} + 1));
  const Eigen::Index window = max_train_rows.value_or(rows.count);
  detail::require(length >= 1, "TimeSeriesSplit: test_rows is {}, but must be at least 1", length);
  detail::require(window >= 1, "TimeSeriesSplit: max_train_rows is {}, but must be at least 1", window);
  detail::require(gap >= 0, "TimeSeriesSplit: gap is {}, but must be at least 0", gap);
  detail::require(length <= rows.count / folds && rows.count - folds * length > gap,
                  "TimeSeriesSplit: {} folds of {} rows and a gap of {} leave none of the {} rows to train on", folds,
                  length, gap, rows.count);
  return {detail::to_size(folds),
          [length, window, skipped = gap, first = rows.count - folds * length](std::size_t fold) {
            const Eigen::Index start = first + detail::to_index(fold) * length;
            const Eigen::Index end = start - skipped;
            return Split{detail::row_range(end - std::min(end, window), end), detail::row_range(start, start + length)};
          }};
}

}  // namespace hone
