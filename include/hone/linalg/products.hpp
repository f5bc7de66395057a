// Matrix products of operands that are never evaluated whole. For _impl files only, as it reaches packet_kernels.hpp.
#pragma once

#include <algorithm>
#include <numeric>
#include <span>
#include <vector>

#include <hone/linalg/matrix.hpp>
#include <hone/linalg/packet_kernels.hpp>
#include <hone/support/eigen.hpp>
#include <hone/support/numeric.hpp>

namespace hone::detail {

// 0, 1, ..., x.cols() - 1.
inline std::vector<Eigen::Index> column_indices(const Eigen::MatrixXd& x) {
  std::vector<Eigen::Index> indices(to_size(x.cols()));
  std::iota(indices.begin(), indices.end(), 0);
  return indices;
}

// left * right. `left` may be an expression, which is evaluated a block of rows at a time.
template <class Left>
Eigen::MatrixXd product(const Left& left, const Eigen::MatrixXd& right) {
  constexpr Eigen::Index block = 96;
  static_assert(block % DotPanels<double>::width == 0);
  if (right.rows() == 0) return zeros(left.rows(), right.cols());
  Eigen::MatrixXd products = uninitialised(left.rows(), right.cols());
  const std::vector<Eigen::Index> columns = column_indices(right);
  DotPanels<double> panels;
  for (Eigen::Index first = 0; first < left.rows(); first += block) {
    const Eigen::Index rows = std::min(block, left.rows() - first);
    panels.assign_rows(left.middleRows(first, rows));
    panels.multiply(0, right, columns, products.middleRows(first, rows));
  }
  return products;
}

// gram(i, j) = points.col(chosen[i]) . points.col(chosen[j]). The lower triangle is computed, and then mirrored.
inline void fill_gram(const Eigen::MatrixXd& points, std::span<const Eigen::Index> chosen, Eigen::MatrixXd& gram) {
  constexpr Eigen::Index strip = DotPanels<double>::width;
  const DotPanels<double> panels(points, chosen);
  const Eigen::Index size = std::ssize(chosen);
  for (Eigen::Index first = 0; first < size; first += strip) {
    const Eigen::Index count = std::min(strip, size - first);
    panels.multiply(first, points, chosen.subspan(to_size(first)), gram.block(first, first, size - first, count));
    for (Eigen::Index later = first + count; later < size; ++later) {
      for (Eigen::Index i = first; i < first + count; ++i) gram(i, later) = gram(later, i);
    }
  }
}

// The Gram matrix x'x. `x` may be an expression, which is evaluated a block of rows at a time.
template <class Table>
Eigen::MatrixXd gram_of(const Table& x) {
  constexpr Eigen::Index least_block = 256;
  const Eigen::Index block = std::max(least_block, x.cols() / 2);
  Eigen::MatrixXd sum = zeros(x.cols(), x.cols());
  Eigen::MatrixXd gram = uninitialised(x.cols(), x.cols());
  const std::vector<Eigen::Index> columns = column_indices(gram);
  Eigen::MatrixXd part;
  for (Eigen::Index first = 0; first < x.rows(); first += block) {
    part = x.middleRows(first, std::min(block, x.rows() - first));
    fill_gram(part, columns, gram);
    sum += gram;
  }
  return sum;
}

}  // namespace hone::detail
