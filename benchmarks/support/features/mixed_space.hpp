// A space with every common kind of parameter, and objectives on it that cost nothing. studies.py has the same.
#pragma once

#include <cmath>
#include <utility>

#include <hone/space.hpp>

namespace bench {

struct Settings {
  double rate;
  double decay;
  double dropout;
  double share;
  int depth;
  int width;
  int kind;
};

inline hone::Space<Settings> mixed_space() {
  return hone::Space{hone::param("rate", &Settings::rate, hone::Real{1e-5, 1}.log()),
                     hone::param("decay", &Settings::decay, hone::Real{1e-6, 1}.log()),
                     hone::param("dropout", &Settings::dropout, hone::Real{0, 1}),
                     hone::param("share", &Settings::share, hone::Real{0, 1}),
                     hone::param("depth", &Settings::depth, hone::Int{1, 12}),
                     hone::param("width", &Settings::width, hone::Int{8, 512}),
                     hone::param("kind", &Settings::kind, hone::Choice{0, 1, 2})};
}

inline double loss(const Settings& s) {
  using hone::detail::square;
  return square(std::log10(s.rate) + 3) + square(std::log10(s.decay) + 4) / 4 + square(s.dropout - s.share) +
         std::abs(s.depth - 7) / 4.0 + 20.0 / s.width + s.kind / 2.0;
}

inline std::pair<double, double> loss_and_size(const Settings& s) {
  return {loss(s), s.depth * s.width * (1 + s.share)};
}

}  // namespace bench
