#pragma once

#include <hone/support/config.hpp>
#include <hone/support/numeric.hpp>
#include <hone/support/spread.hpp>

namespace hone::detail {

HONE_INLINE Spread::Spread(std::span<const double> values) : count(to_double(values.size())) {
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

}  // namespace hone::detail
