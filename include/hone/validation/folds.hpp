#pragma once

#include <concepts>
#include <cstddef>
#include <functional>
#include <initializer_list>
#include <memory>
#include <string>
#include <utility>
#include <vector>

#include <hone/core/on_use.hpp>
#include <hone/data/dataset.hpp>
#include <hone/data/partition.hpp>
#include <hone/support/error.hpp>

namespace hone {

// A list of splits, each made on demand, so that leaving one out of many rows takes little memory.
// It is also the splitter for your own indices.
class Folds {
 public:
  Folds(std::size_t count, std::function<Split(std::size_t)> make) : count_(count), make_(std::move(make)) {}
  template <class = OnUse>
  Folds(std::initializer_list<Split> splits) : Folds(std::vector(splits)) {}
  template <class = OnUse>
  Folds(std::vector<Split> splits) : count_(splits.size()) {
    make_ = [kept = std::make_shared<const std::vector<Split>>(std::move(splits))](std::size_t fold) {
      return (*kept)[fold];
    };
  }

  // Fold i tests row i and trains on all the others.
  static Folds one_for_each_row(Eigen::Index rows) {
    Folds made(detail::to_size(rows), [rows](std::size_t fold) {
      Split split{detail::row_range(0, rows), {detail::to_index(fold)}};
      split.train.erase(split.train.begin() + split.test.front());
      return split;
    });
    made.one_for_each_row_ = true;
    return made;
  }

  bool is_one_for_each_row_of(const Dataset& data) const {
    return one_for_each_row_ && count_ == detail::to_size(data.rows());
  }

  std::size_t size() const { return count_; }

  Split operator[](std::size_t fold) const {
    detail::require(fold < count_, "there is no fold {}: there are {}, counted from 0", fold, count_);
    return make_(fold);
  }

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

namespace detail {

inline void check_split(const Split& split, std::size_t fold, Eigen::Index rows) {
  require(!split.train.empty(), "fold {} has no training rows", fold);
  require(!split.test.empty(), "fold {} has no test rows", fold);
  check_rows_exist(split.train, rows);
  check_rows_exist(split.test, rows);
  std::vector<bool> held(to_size(rows));
  for (const Eigen::Index row : split.test) held[to_size(row)] = true;
  for (const Eigen::Index row : split.train) {
    require(!held[to_size(row)], "fold {} has row {} among both its training and its test rows", fold, row);
  }
}

}  // namespace detail
}  // namespace hone
