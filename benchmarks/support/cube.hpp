// An objective that costs nothing, for timing the searchers themselves.
#pragma once

#include <hone/space.hpp>

namespace bench {

// x0, x1... from -5 to 5.
inline hone::Space<hone::Params> cube(int dimensions) {
  hone::Space<hone::Params> space;
  for (int d = 0; d < dimensions; ++d) space.add(hone::param(fmt::format("x{}", d), hone::Real{-5, 5}));
  return space;
}

// Lowest, at 0, where x0 is -3, x1 is -2, and so on up to 3 and round again.
inline double shifted_sphere(const hone::Params& params) {
  double sum = 0;
  int d = 0;
  for (const auto& [path, value] : params.values()) sum += hone::detail::square(*value.as<double>() - (d++ % 7 - 3));
  return sum;
}

}  // namespace bench
