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

}  // namespace hone::detail
