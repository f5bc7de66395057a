// Mean, standard deviation and standard error.
#pragma once

#include <cmath>
#include <span>

#include <hone/support/numeric.hpp>

namespace hone::detail {

// The mean of some values, and their population standard deviation.
struct Spread {
  double count;
  double mean = 0;
  double deviation = 0;

  explicit Spread(std::span<const double> values) : count(to_double(values.size())) {
    bool constant = true;  // equal values have no deviation, though their mean may be rounded
    for (const double value : values) {
      mean += value;
      constant = constant && value == values.front();
    }
    if (values.empty()) return;
    mean /= count;
    for (const double value : values) deviation += square(value - mean);
    deviation = constant ? 0 : std::sqrt(deviation / count);
  }

  double standard_error() const { return deviation / std::sqrt(count - 1); }

  double unit() const { return deviation > 0 ? deviation : 1; }

  // The value on the scale that gives these mean 0 and deviation 1.
  double standardised(double value) const { return (value - mean) / unit(); }
};

}  // namespace hone::detail
