#pragma once

#include <cmath>

#include <hone/space/numbers.hpp>
#include <hone/support/config.hpp>
#include <hone/support/error.hpp>

namespace hone {
namespace detail {

HONE_INLINE void narrow_to_floats(RealRange& range) {
  check(range);
  require(std::max(-range.low, range.high) <= std::numeric_limits<float>::max(),
          "the range from {} to {} overflows its field, a float", range.low, range.high);
  range.single_precision = true;
  if (range.step) return;  // the levels keep their decimal values, and each is rounded
  auto low = static_cast<float>(range.low);
  auto high = static_cast<float>(range.high);
  if (low < high && low < range.low) low = std::nextafter(low, high);
  if (low < high && high > range.high) high = std::nextafter(high, low);
  range.low = low;
  range.high = high;
}

HONE_INLINE IntegerRange checked_integers(IntegerRange range, const Value& step, const Value& lowest,
                                          const Value& highest) {
  require(integers_in_order(lowest, range.low) && integers_in_order(range.high, highest),
          "the range from {} to {} overflows its field, which holds {} to {}", range.low.text(), range.high.text(),
          lowest.text(), highest.text());
  require(!is_negative(step), "the step is {}, but must be at least 1", step.text());
  range.step = *step.as<std::uint64_t>();
  return range;
}

}  // namespace detail

HONE_INLINE Normal Normal::log() const {
  Normal changed = *this;
  changed.log_ = true;
  return changed;
}

HONE_INLINE Normal Normal::step(double step) const {
  Normal changed = *this;
  changed.step_ = step;
  return changed;
}

HONE_INLINE RealRange Normal::range() const {
  detail::require(is_finite(normal_.mean) && is_finite(normal_.deviation) && normal_.deviation >= 0,
                  "the mean is {} and the deviation {}, but both must be finite and the deviation at least 0",
                  normal_.mean, normal_.deviation);
  return {.low = bound(-detail::NormalPrior::reach),
          .high = bound(detail::NormalPrior::reach),
          .step = step_,
          .log = log_,
          .normal = normal_};
}

HONE_INLINE double Normal::bound(double deviations) const {
  double x = normal_.mean + deviations * normal_.deviation;
  if (log_) x = std::exp(x);
  if (!step_ || !(*step_ > 0)) return x;
  x = std::round(x / *step_) * *step_;
  return detail::nearest_decimal(x, std::abs(x));
}

}  // namespace hone
