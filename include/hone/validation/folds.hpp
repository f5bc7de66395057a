// What a splitter gives, and what makes a type one.
#pragma once

#include <concepts>
#include <cstddef>
#include <functional>
#include <initializer_list>
#include <string>
#include <utility>
#include <vector>

#include <hone/data/dataset.hpp>
#include <hone/data/partition.hpp>
#include <hone/support/config.hpp>

namespace hone {

// A list of splits, each made on demand, so that leaving one out of many rows takes little memory.
// It is also the splitter for your own indices.
class Folds {
 public:
  Folds(std::size_t count, std::function<Split(std::size_t)> make) : count_(count), make_(std::move(make)) {}
  Folds(std::initializer_list<Split> splits) : Folds(std::vector(splits)) {}
  Folds(std::vector<Split> splits);

  // Fold i tests row i and trains on all the others.
  static Folds one_for_each_row(Eigen::Index rows);

  // Whether `one_for_each_row` made these for such data. Some estimators then need only one fit.
  bool is_one_for_each_row_of(const Dataset& data) const;

  std::size_t size() const { return count_; }

  Split operator[](std::size_t fold) const;

  Folds split(const RowInfo& /*rows*/) const { return *this; }

  // What the user should know about these folds, such as a class too small to be in each.
  std::vector<std::string> warnings;

 private:
  std::size_t count_;
  std::function<Split(std::size_t)> make_;
  bool one_for_each_row_ = false;
};

// `split` may return a std::vector<Split>.
template <class S>
concept Splitter = requires(const S& splitter, const Dataset& data) {
  { splitter.split(data) } -> std::convertible_to<Folds>;
};

// Stands for the folds that are used when no splitter is named.
struct DefaultFolds {};

namespace detail {

template <class S>
concept SplitterOrDefault = Splitter<S> || std::same_as<S, DefaultFolds>;

// Both sides must have rows, all of which exist, and none in common.
void check_split(const Split& split, std::size_t fold, Eigen::Index rows);

}  // namespace detail
}  // namespace hone

#ifndef HONE_COMPILED
#include <hone/validation/folds_impl.hpp>
#endif
