// Making, summing and screening large matrices.
#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>

#ifdef __linux__
#include <sys/mman.h>
#endif

#include <hone/linalg/eigen.hpp>
#include <hone/support/numeric.hpp>

namespace hone::detail {

// Touching fresh memory a small page at a time takes longer than most of what is then done with it.
inline void prefer_huge_pages([[maybe_unused]] void* start, [[maybe_unused]] std::size_t bytes) {
#ifdef MADV_HUGEPAGE
  constexpr std::size_t huge_page = 2 << 20;
  if (bytes < 2 * huge_page) return;
  const std::size_t skipped = -reinterpret_cast<std::uintptr_t>(start) % huge_page;
  madvise(static_cast<char*>(start) + skipped, (bytes - skipped) / huge_page * huge_page, MADV_HUGEPAGE);
#endif
}

template <class Dense = Eigen::MatrixXd>
Dense uninitialised(Eigen::Index rows, Eigen::Index columns) {
  Dense made(rows, columns);
  prefer_huge_pages(made.data(), to_size(made.size()) * sizeof(typename Dense::Scalar));
  return made;
}

template <class Dense = Eigen::MatrixXd>
Dense zeros(Eigen::Index rows, Eigen::Index columns) {
  auto made = uninitialised<Dense>(rows, columns);
  made.setZero();
  return made;
}

template <class Dense = Eigen::MatrixXd, class Expression>
Dense evaluated(const Expression& cells) {
  auto made = uninitialised<Dense>(cells.rows(), cells.cols());
  made = cells;
  return made;
}

// 0 or 1. A plain cast can become a branch, and data makes those unpredictable.
inline double as_number(bool holds) {
  static constexpr double numbers[] = {0, 1};
  return numbers[holds];
}

// The column. A tie goes to the earlier.
template <class Dense>
Eigen::Index highest_in_row(const Dense& scores, Eigen::Index row) {
  Eigen::Index best = 0;
  double highest = scores(row, 0);
  for (Eigen::Index column = 1; column < scores.cols(); ++column) {
    const double score = scores(row, column);
    best += (column - best) * (score > highest);
    highest = std::max(highest, score);
  }
  return best;
}

// Eigen's own sum keeps two running totals, so that each addition waits for an earlier one.
template <class Values>
[[gnu::flatten]] double sum_of(const Values& values) {
  constexpr int run = 16;
  using Sums = Eigen::Array<typename Values::Scalar, run, 1>;
  Sums sums = Sums::Zero();
  Eigen::Index next = 0;
  for (; next + run <= values.size(); next += run) sums += values.template segment<run>(next);
  double sum = sums.sum();
  for (; next < values.size(); ++next) sum += values(next);
  return sum;
}

// A quick screen. If true, no cell of the column is missing or beyond ±largest. If false, look at them one by one.
template <class Dense>
bool surely_within(const Dense& x, Eigen::Index column, double largest) {
  return magnitude_bits(sum_of(x.col(column).array().abs())) <= magnitude_bits(largest);
}

}  // namespace hone::detail
