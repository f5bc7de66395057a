// Predicts a block of rows at a time, so that the memory in use does not grow with the number of rows.
#pragma once

#include <algorithm>
#include <span>

#include <hone/data/classes.hpp>
#include <hone/linalg/matrix.hpp>
#include <hone/support/eigen.hpp>
#include <hone/support/error.hpp>

namespace hone::detail {

// predict(x), for a `predict` that takes rows one by one, and needs some `width` numbers for each on the way.
template <class Predict>
auto in_blocks(const Eigen::MatrixXd& x, Eigen::Index width, const Predict& predict) -> decltype(predict(x)) {
  constexpr Eigen::Index block_cells = 1 << 21;
  const Eigen::Index block = std::max<Eigen::Index>(1, block_cells / std::max<Eigen::Index>(1, width));
  if (x.rows() <= block) return predict(x);
  decltype(predict(x)) all;
  for (Eigen::Index first = 0; first < x.rows(); first += block) {
    try {
      const auto part = predict(x.middleRows(first, std::min(block, x.rows() - first)));
      if (first == 0) all = uninitialised<decltype(all)>(x.rows(), part.cols());
      for (Eigen::Index column = 0; column < part.cols(); ++column)
        std::copy_n(&part(0, column), part.rows(), &all(first, column));
    } catch (const FatalError&) {
      throw;
    } catch (const Error& error) {
      if (first == 0) throw;
      fail("counting rows from row {}: {}", first, error.what());
    }
  }
  return all;
}

// For each row, the class with the highest of scores(x).
template <class Scores>
Eigen::VectorXd likeliest_in_blocks(const Eigen::MatrixXd& x, std::span<const double> classes, const Scores& scores) {
  return in_blocks(x, std::ssize(classes),
                   [&](const Eigen::MatrixXd& rows) { return likeliest_classes(scores(rows), classes); });
}

}  // namespace hone::detail
