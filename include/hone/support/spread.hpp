// Mean, standard deviation and standard error.
#pragma once

#include <cmath>
#include <span>

#include <hone/support/config.hpp>

namespace hone::detail {

// The mean of some values, and their population standard deviation.
struct Spread {
  double count;
  double mean = 0;
  double deviation = 0;

  explicit Spread(std::span<const double> values);

  double standard_error() const { return deviation / std::sqrt(count - 1); }

  double unit() const { return deviation > 0 ? deviation : 1; }

  // The value on the scale that gives these mean 0 and deviation 1.
  double standardised(double value) const { return (value - mean) / unit(); }
};

}  // namespace hone::detail

#ifndef HONE_COMPILED
#include <hone/support/spread_impl.hpp>
#endif
