#pragma once

#include <memory>

#include <hone/support/config.hpp>
#include <hone/support/error.hpp>
#include <hone/validation/folds.hpp>

namespace hone {

HONE_INLINE Folds::Folds(std::vector<Split> splits) : count_(splits.size()) {
  make_ = [kept = std::make_shared<const std::vector<Split>>(std::move(splits))](std::size_t fold) {
    return (*kept)[fold];
  };
}

HONE_INLINE Folds Folds::one_for_each_row(Eigen::Index rows) {
  Folds made(detail::to_size(rows), [rows](std::size_t fold) {
    Split split{detail::row_range(0, rows), {detail::to_index(fold)}};
    split.train.erase(split.train.begin() + split.test.front());
    return split;
  });
  made.one_for_each_row_ = true;
  return made;
}

HONE_INLINE bool Folds::is_one_for_each_row_of(const Dataset& data) const {
  return one_for_each_row_ && count_ == detail::to_size(data.rows());
}

HONE_INLINE Split Folds::operator[](std::size_t fold) const {
  detail::require(fold < count_, "there is no fold {}: there are {}, counted from 0", fold, count_);
  return make_(fold);
}

namespace detail {

HONE_INLINE void check_split(const Split& split, std::size_t fold, Eigen::Index rows) {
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
