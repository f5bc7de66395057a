#pragma once

#include <algorithm>
#include <cmath>
#include <cstddef>
#include <limits>
#include <string>

#include <hone/schema/range.hpp>
#include <hone/support/config.hpp>
#include <hone/support/error.hpp>
#include <hone/support/numeric.hpp>

namespace hone::detail {

HONE_INLINE std::optional<std::uint64_t> integer_bits(const Value& value) {
  if (const auto narrow = value.as<std::int64_t>()) return static_cast<std::uint64_t>(*narrow);
  return value.as<std::uint64_t>();
}

HONE_INLINE bool integers_in_order(const Value& low, const Value& high) {
  if (is_negative(low) != is_negative(high)) return is_negative(low);
  return integer_bits(low) <= integer_bits(high);
}

HONE_INLINE double nearest_decimal(double x, double magnitude) {
  if (magnitude < 1e-13 || magnitude > 1e9) return x;
  const double scale = std::pow(10.0, 9 - std::ceil(std::log10(magnitude)));
  const double decimal = std::round(x * scale) / scale;
  return std::abs(decimal - x) <= 32 * std::numeric_limits<double>::epsilon() * magnitude ? decimal : x;
}

HONE_INLINE void check(const RealRange& range) {
  require(is_finite(range.low) && is_finite(range.high), "the bounds are {} and {}, but must be finite", range.low,
          range.high);
  require(range.low <= range.high, "the lower bound {} is above the upper bound {}", range.low, range.high);
  require(!range.log || range.normal || range.low > 0, "the lower bound is {}, but a log scale needs it above 0",
          range.low);
  if (!range.step) return;
  require(is_finite(*range.step) && *range.step > 0, "the step is {}, but must be above 0", *range.step);
  const double finest = std::max(std::abs(range.low), std::abs(range.high)) * (range.single_precision ? 2e-7 : 1e-13);
  require(range.normal || *range.step >= finest, "the step is {}, but between {} and {} it must be at least {:.1g}",
          *range.step, range.low, range.high, finest);
}

HONE_INLINE void check(const IntegerRange& range) {
  require(integer_bits(range.low) && integer_bits(range.high), "the bounds are {} and {}, but must be integers",
          range.low.text(), range.high.text());
  require(integers_in_order(range.low, range.high), "the lower bound {} is above the upper bound {}", range.low.text(),
          range.high.text());
  require(!is_negative(range.low) || range.high.as<std::int64_t>(), "no 64-bit integer holds both {} and {}",
          range.low.text(), range.high.text());
  require(range.step > 0, "the step is 0, but must be at least 1");
  require(!range.log || integers_in_order(1, range.low), "the lower bound is {}, but a log scale needs it above 0",
          range.low.text());
}

HONE_INLINE void check(const Categories& categories) {
  require(!categories.labels.empty(), "there are no options, but a choice needs at least one");
  std::vector<std::string> labels(categories.labels.size());
  for (std::size_t i = 0; i < labels.size(); ++i) labels[i] = categories.labels[i].quoted();
  std::sort(labels.begin(), labels.end());
  for (std::size_t i = 1; i < labels.size(); ++i)
    require(labels[i] != labels[i - 1], "the option {} is listed twice", labels[i]);
  require(categories.weights.empty() || categories.weights.size() == categories.labels.size(),
          "there are {} weights for {} options", categories.weights.size(), categories.labels.size());
  for (const double weight : categories.weights) {
    require(is_finite(weight) && weight > 0, "a weight is {}, but each must be above 0", weight);
  }
}

}  // namespace hone::detail
