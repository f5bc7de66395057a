#pragma once

#include <algorithm>
#include <cstdint>
#include <string>
#include <vector>

#include <hone/conformance.hpp>
#include <hone/space.hpp>
#include <hone/study/study.hpp>

#include "support/catch.hpp"

inline void check_conforms(const hone::AnySearcher& searcher) {
#ifdef HONE_SANITIZED
  constexpr int long_run = 150;
#else
  constexpr int long_run = 1000;
#endif
  for (const std::string& fault : hone::check_conformance(searcher, long_run)) FAIL_CHECK(fault);
  CHECK_FALSE(searcher.describe().name.empty());
}

using ParamsObjective = std::function<double(const hone::Params&)>;

inline hone::Trials<hone::Params> search(const ParamsObjective& objective, const hone::Space<hone::Params>& space,
                                         const hone::AnySearcher& searcher, const hone::Options& options = {}) {
  return hone::Study(space, searcher, options).run(objective);
}

// x0, x1... from 0 to 1.
inline hone::Space<hone::Params> unit_cube(int dimensions) {
  hone::Space<hone::Params> space;
  for (int d = 0; d < dimensions; ++d) space.add(hone::param(fmt::format("x{}", d), hone::Real{0, 1}));
  return space;
}

// 0 where every parameter is 0.3.
inline double bowl(const hone::Params& params) {
  double sum = 0;
  for (const auto& [path, value] : params.values()) sum += hone::detail::square(*value.as<double>() - 0.3);
  return sum;
}

// The median over five seeds.
inline double typical_best(const ParamsObjective& objective, const hone::Space<hone::Params>& space,
                           const hone::AnySearcher& searcher, int trials) {
  std::vector<double> bests;
  bests.reserve(5);
  for (int seed = 0; seed < 5; ++seed) {
    bests.push_back(search(objective, space, searcher, {.max_trials = trials, .seed = seed}).best().value);
  }
  std::ranges::sort(bests);
  return bests[2];
}
