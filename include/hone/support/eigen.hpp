// Eigen's core. With AVX-512, g++ 12 warns about its own intrinsics wherever Eigen inlines them.
#pragma once

#if !__has_include(<Eigen/Core>)
#error "hone needs Eigen 3.4 or later. On Debian and Ubuntu, install libeigen3-dev and add -I/usr/include/eigen3."
#endif

#if defined(__GNUC__) && !defined(__clang__)
#pragma GCC diagnostic push
#pragma GCC diagnostic ignored "-Wuninitialized"
#pragma GCC diagnostic ignored "-Wmaybe-uninitialized"
#include <Eigen/Core>
#pragma GCC diagnostic pop
#else
#include <Eigen/Core>
#endif
