#include <algorithm>
#include <cstdint>
#include <set>
#include <vector>

#include <hone/validation/splitters.hpp>

#include "support/catch.hpp"
#include "support/datasets.hpp"

namespace {

using RowLists = std::vector<hone::Rows>;

RowLists side_of(const hone::Folds& folds, hone::Rows hone::Split::* side = &hone::Split::test) {
  RowLists lists;
  for (std::size_t fold = 0; fold < folds.size(); ++fold) lists.push_back(folds[fold].*side);
  return lists;
}

// Every row is tested once, and trained on in every other fold.
void check_partition(const hone::Folds& folds, Eigen::Index rows) {
  hone::Rows tested;
  for (std::size_t fold = 0; fold < folds.size(); ++fold) {
    const hone::Split split = folds[fold];
    hone::detail::check_split(split, fold, rows);
    REQUIRE(std::ssize(split.train) + std::ssize(split.test) == rows);
    tested.insert(tested.end(), split.test.begin(), split.test.end());
  }
  std::ranges::sort(tested);
  REQUIRE(tested == hone::detail::row_range(0, rows));
}

}  // namespace

TEST_CASE("unshuffled folds are scikit-learn 1.9.1's") {
  CHECK(side_of(hone::KFold{.folds = 3, .shuffle = false}.split(8)) == RowLists{{0, 1, 2}, {3, 4, 5}, {6, 7}});

  const std::vector<double> labels{2, 2, 2, 2, 2, 0, 0, 0, 0, 1, 1, 1, 1, 0};
  CHECK(side_of(hone::StratifiedKFold{.folds = 3, .shuffle = false}.split({14, labels})) ==
        RowLists{{0, 1, 5, 6, 9}, {2, 3, 7, 10, 11}, {4, 8, 12, 13}});

  const std::vector<std::int64_t> groups{5, 5, 5, 5, 1, 1, 9, 9, 9, 3, 7, 7, 7, 7, 7, 2, 2};
  CHECK(side_of(hone::GroupKFold{.folds = 3, .shuffle = false}.split({17, {}, groups})) ==
        RowLists{{9, 10, 11, 12, 13, 14}, {0, 1, 2, 3, 4, 5}, {6, 7, 8, 15, 16}});

  const hone::Folds growing = hone::TimeSeriesSplit{.folds = 3}.split(11);
  CHECK(side_of(growing) == RowLists{{5, 6}, {7, 8}, {9, 10}});
  CHECK(growing[1].train == hone::Rows{0, 1, 2, 3, 4, 5, 6});
  const hone::Folds sliding =
      hone::TimeSeriesSplit{.folds = 2, .test_rows = 2, .max_train_rows = 4, .gap = 1}.split(11);
  CHECK(side_of(sliding) == RowLists{{7, 8}, {9, 10}});
  CHECK(side_of(sliding, &hone::Split::train) == RowLists{{2, 3, 4, 5}, {4, 5, 6, 7}});
}

TEST_CASE("stratified folds are even in size and in every class") {
  for (std::uint64_t seed = 0; seed < 50; ++seed) {
    hone::Rng rng(seed);
    std::vector<double> labels(6 + rng.below(30));
    for (double& label : labels) label = std::floor(4 * rng.uniform() * rng.uniform());
    const hone::StratifiedKFold splitter{.folds = 2 + static_cast<int>(rng.below(5)), .seed = seed};
    const hone::Folds folds = splitter.split({std::ssize(labels), labels});
    check_partition(folds, std::ssize(labels));
    for (const double label : {-1, 0, 1, 2, 3}) {  // -1 stands for any
      std::set<std::ptrdiff_t> counts;
      for (const hone::Rows& test : side_of(folds)) {
        counts.insert(std::ranges::count_if(
            test, [&](auto row) { return label < 0 || labels[hone::detail::to_size(row)] == label; }));
      }
      REQUIRE(*counts.rbegin() - *counts.begin() <= 1);
    }
  }
}

TEST_CASE("classes smaller than the number of folds leave none empty, and are named once") {
  const hone::Dataset data = hone::parse_csv("x,y\n1,a\n1,a\n1,b\n1,b\n1,c\n1,c\n", {.target = "y"});
  const hone::Folds folds = hone::Repeated{hone::StratifiedKFold{.folds = 3}, 2}.split(data);
  for (const hone::Rows& test : side_of(folds)) CHECK(test.size() == 2);
  REQUIRE(folds.warnings.size() == 1);
  CHECK_THAT(folds.warnings[0], mentions("class 'a' has 2 of the 3 rows") && mentions("3 classes are too small"));
}

TEST_CASE("groups stay whole, and no fold is empty") {
  std::vector<std::int64_t> groups(50, 0);
  for (const std::int64_t small : {1, 2, 3}) groups.insert(groups.end(), 3, small);
  std::set<RowLists> seen;
  for (std::uint64_t seed = 0; seed < 100; ++seed) {
    const hone::Folds folds = hone::GroupKFold{.folds = 4, .seed = seed}.split({59, {}, groups});
    check_partition(folds, 59);
    for (const hone::Rows& test : side_of(folds)) {
      REQUIRE(std::ranges::count(groups, groups[hone::detail::to_size(test.front())]) == std::ssize(test));
    }
    seen.insert(side_of(folds));
  }
  CHECK(seen.size() > 10);
  CHECK_THROWS_WITH(hone::GroupKFold{}.split({59, {}, groups}), mentions("folds is 5, but there are only 4 groups"));
  CHECK_THROWS_WITH(hone::GroupKFold{}.split(59), mentions("needs a group for each"));
  CHECK_THAT(hone::KFold{}.split({59, {}, groups}).warnings.at(0), mentions("GroupKFold keeps them whole"));
}

TEST_CASE("shuffling follows the seed, and repeats differ") {
  check_partition(hone::KFold{}.split(23), 23);
  CHECK(side_of(hone::KFold{}.split(23)) == side_of(hone::KFold{}.split(23)));
  CHECK(side_of(hone::KFold{}.split(23)) != side_of(hone::KFold{.seed = 1}.split(23)));
  const RowLists repeated = side_of(hone::Repeated{hone::KFold{.folds = 2}, 3}.split(40));
  CHECK(std::set(repeated.begin(), repeated.end()).size() == 6);
  CHECK(hone::Repeated{hone::HoldOut{}, 4}.split(40).size() == 4);
  CHECK_THROWS_WITH((hone::Repeated{hone::KFold{.shuffle = false}, 2}.split(40)), mentions("does not shuffle"));
}

TEST_CASE("leaving one out makes its folds on demand") {
  check_partition(hone::LeaveOneOut::split(7), 7);
  CHECK(hone::LeaveOneOut::split(1'000'000)[999'999].test == hone::Rows{999'999});
}

TEST_CASE("impossible folds are refused by name") {
  CHECK_THROWS_WITH(hone::KFold{.folds = 1}.split(9), mentions("folds is 1, but must be at least 2"));
  CHECK_THROWS_WITH(hone::KFold{}.split(3), mentions("only 3 rows"));
  CHECK_THROWS_WITH(hone::TimeSeriesSplit{.gap = 2}.split(12), mentions("leave none of the 12 rows"));
  CHECK_THROWS_WITH(hone::StratifiedKFold{}.split({150, {datasets::iris().x.data(), 150}}),
                    mentions("calls for regression"));
}
