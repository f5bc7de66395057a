// Allocating, summing and checking large matrices.
#pragma once

#include <algorithm>
#include <cstddef>

#include <hone/support/config.hpp>
#include <hone/support/eigen.hpp>
#include <hone/support/numeric.hpp>

namespace hone::detail {

// Asks Linux for transparent huge pages. With 4 KiB pages, the page faults of a new matrix cost more than filling it.
void prefer_huge_pages(void* start, std::size_t bytes);

// These three allocate as Eigen does, but prefer huge pages.
template <class Dense = Eigen::MatrixXd>
Dense uninitialised(Eigen::Index rows, Eigen::Index columns) {
  Dense made(rows, columns);
  prefer_huge_pages(made.data(), to_size(made.size()) * sizeof(typename Dense::Scalar));
  return made;
}

Eigen::MatrixXd zeros(Eigen::Index rows, Eigen::Index columns);

template <class Expression>
Eigen::MatrixXd evaluated(const Expression& cells) {
  Eigen::MatrixXd made = uninitialised(cells.rows(), cells.cols());
  made = cells;
  return made;
}

// It copies four rows at a time, which is quicker than Eigen's loop.
Eigen::MatrixXd transposed(const Eigen::MatrixXd& x);

// 0 or 1, by table lookup: a cast may become a branch, which is mispredicted when the condition depends on data.
inline double as_number(bool holds) {
  static constexpr double numbers[] = {0, 1};
  return numbers[holds];
}

// The column of the highest score in a row. A tie goes to the earlier column.
inline Eigen::Index highest_in_row(const Eigen::MatrixXd& scores, Eigen::Index row) {
  Eigen::Index best = 0;
  double highest = scores(row, 0);
  for (Eigen::Index column = 1; column < scores.cols(); ++column) {
    const double score = scores(row, column);
    best += (column - best) * (score > highest);
    highest = std::max(highest, score);
  }
  return best;
}

// A sum with 16 independent accumulators. Eigen's has two packets, and is bound by the latency of addition.
template <class Values>
double sum_of(const Values& values) {
  constexpr int run = 16;
  using Sums = Eigen::Array<typename Values::Scalar, run, 1>;
  Sums sums = Sums::Zero();
  Eigen::Index next = 0;
  for (; next + run <= values.size(); next += run) sums += values.template segment<run>(next);
  double sum = sums.sum();
  for (; next < values.size(); ++next) sum += values(next);
  return sum;
}

// True only if no cell of the column is NaN or beyond ±largest. It tests their sum, so false proves nothing.
template <class Dense>
bool surely_within(const Dense& x, Eigen::Index column, double largest) {
  return magnitude_bits(sum_of(x.col(column).array().abs())) <= magnitude_bits(largest);
}

}  // namespace hone::detail

#ifndef HONE_COMPILED
#include <hone/linalg/matrix_impl.hpp>
#endif
