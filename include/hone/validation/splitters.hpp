// The splitters. Without shuffling, each gives the folds of its namesake in scikit-learn.
#pragma once

#include <cstdint>
#include <functional>
#include <optional>

#include <hone/data/partition.hpp>
#include <hone/support/config.hpp>
#include <hone/validation/folds.hpp>

namespace hone {
namespace detail {

// The folds of each repeat, one repeat after the other. `split` takes a seed, and the first repeat gets `seed` itself.
Folds repeat_folds(int repeats, bool shuffle, std::uint64_t seed, const std::function<Folds(std::uint64_t)>& split);

}  // namespace detail

struct KFold {
  int folds = 5;
  bool shuffle = true;
  std::uint64_t seed = 0;

  Folds split(const RowInfo& rows) const;
};

// Each fold has its share of each class, and the folds' sizes differ by one row at most.
struct StratifiedKFold {
  int folds = 5;
  bool shuffle = true;
  std::uint64_t seed = 0;

  Folds split(const RowInfo& rows) const;
};

// No group is on both sides of a split. Each group goes to the fold that is smallest so far.
struct GroupKFold {
  int folds = 5;
  bool shuffle = true;  // if not, the largest groups go first
  std::uint64_t seed = 0;

  Folds split(const RowInfo& rows) const;
};

struct LeaveOneOut {
  static Folds split(const RowInfo& rows);
};

// For rows in order of time: each fold trains on the past and tests on what comes next.
struct TimeSeriesSplit {
  int folds = 5;
  std::optional<Eigen::Index> test_rows{};  // rows / (folds + 1) if empty
  std::optional<Eigen::Index> max_train_rows{};
  Eigen::Index gap = 0;  // rows left out before each test part

  Folds split(const RowInfo& rows) const;
};

// A shuffling splitter, several times over with different seeds: Repeated{KFold{}, 3}.
template <Splitter S>
  requires requires(S splitter) { splitter.seed = std::uint64_t{splitter.shuffle}; }
struct Repeated {
  S splitter{};
  int repeats = 10;

  Folds split(const RowInfo& rows) const {
    return detail::repeat_folds(repeats, splitter.shuffle, splitter.seed, [&](std::uint64_t seed) -> Folds {
      S reseeded = splitter;
      reseeded.seed = seed;
      return reseeded.split(rows);
    });
  }
};

template <class S>
Repeated(S, int) -> Repeated<S>;

}  // namespace hone

#ifndef HONE_COMPILED
#include <hone/validation/splitters_impl.hpp>
#endif
