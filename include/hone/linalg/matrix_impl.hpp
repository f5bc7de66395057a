#pragma once

#include <cstdint>

#ifdef __linux__
#include <sys/mman.h>
#endif

#include <hone/linalg/matrix.hpp>
#include <hone/support/config.hpp>

namespace hone::detail {

HONE_INLINE void prefer_huge_pages([[maybe_unused]] void* start, [[maybe_unused]] std::size_t bytes) {
#ifdef MADV_HUGEPAGE
  constexpr std::size_t huge_page = 2 << 20;
  if (bytes < 2 * huge_page) return;
  const std::size_t skipped = -reinterpret_cast<std::uintptr_t>(start) % huge_page;
  madvise(static_cast<char*>(start) + skipped, (bytes - skipped) / huge_page * huge_page, MADV_HUGEPAGE);
#endif
}

HONE_INLINE Eigen::MatrixXd zeros(Eigen::Index rows, Eigen::Index columns) {
  Eigen::MatrixXd made = uninitialised(rows, columns);
  made.setZero();
  return made;
}

HONE_INLINE Eigen::MatrixXd transposed(const Eigen::MatrixXd& x) {
  const Eigen::Index width = x.cols();
  Eigen::MatrixXd made = uninitialised(width, x.rows());
  Eigen::Index row = 0;
  for (; row + 4 <= x.rows(); row += 4) {
    double* const to = made.data() + row * width;
    for (Eigen::Index column = 0; column < width; ++column) {
      const double* const from = &x(row, column);
      to[column] = from[0];
      to[column + width] = from[1];
      to[column + 2 * width] = from[2];
      to[column + 3 * width] = from[3];
    }
  }
  for (; row < x.rows(); ++row) made.col(row) = x.row(row);
  return made;
}

}  // namespace hone::detail
