// Makes it a link error to mix hone::compiled with code whose flags lay Eigen's matrices out differently.
//
// Flags such as -march=native and -fsanitize=address change how Eigen aligns and allocates, so a matrix made on one
// side would crash on the other. Each unit calls a function whose name holds its own layout, and the library defines
// only the one for the layout with which it was built.
#pragma once

#include <hone/support/eigen.hpp>

namespace hone::detail {

template <class Index, int... Settings>
struct BinaryLayout;

#ifdef _GLIBCXX_DEBUG
inline constexpr bool checked_containers = true;  // which are larger than the plain ones
#else
inline constexpr bool checked_containers = false;
#endif

using LayoutOfThisUnit = BinaryLayout<Eigen::Index, EIGEN_WORLD_VERSION, EIGEN_MAJOR_VERSION, EIGEN_MAX_ALIGN_BYTES,
                                      EIGEN_MAX_STATIC_ALIGN_BYTES, EIGEN_DEFAULT_ALIGN_BYTES,
                                      EIGEN_MALLOC_ALREADY_ALIGNED, Eigen::MatrixXd::Options, checked_containers>;

// The linker prints this name when it is missing.
bool build_hone_compiled_with_the_same_flags_as_your_program(const LayoutOfThisUnit* layout);

#ifdef HONE_COMPILED
// An initialiser runs, so no optimiser or linker can drop the call.
[[maybe_unused]] static const bool layout_checked = build_hone_compiled_with_the_same_flags_as_your_program(nullptr);
#endif

}  // namespace hone::detail
