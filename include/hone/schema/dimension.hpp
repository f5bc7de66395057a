// One parameter, without its C++ type.
#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <utility>
#include <variant>
#include <vector>

#include <hone/schema/point.hpp>
#include <hone/schema/prior.hpp>
#include <hone/schema/range.hpp>
#include <hone/schema/value.hpp>
#include <hone/support/config.hpp>
#include <hone/support/numeric.hpp>
#include <hone/support/random.hpp>

namespace hone {

// Holds while the dimension `parent` is active and at one of the levels.
struct Condition {
  std::size_t parent = 0;
  std::vector<std::uint64_t> levels{};

  bool holds_at(std::uint64_t level) const { return std::count(levels.begin(), levels.end(), level) > 0; }
  bool holds(const Coordinate* point) const { return holds_at(point[parent].level()); }

  friend bool operator==(const Condition&, const Condition&) = default;
};

// One parameter as searchers see it. Its prior maps it onto the unit interval, where every scale looks uniform.
class Dimension {
 public:
  std::string path;
  std::optional<Condition> condition;

  // Throws if the range is invalid.
  Dimension(std::string name, Range range);

  const Range& range() const { return *range_; }
  bool categorical() const { return categorical_; }
  bool discrete() const { return discrete_; }
  bool constant() const { return discrete_ && last_ == 0; }
  bool log() const { return log_; }

  // Levels run from 0 to this. Their count may not fit in 64 bits, so `levels` is a double.
  std::uint64_t last_level() const { return last_; }
  double levels() const { return discrete_ ? detail::to_double(last_) + 1 : detail::huge; }

  bool holds(Coordinate at) const {
    if (discrete_) return at.level() <= last_;
    return is_finite(at.real()) && at.real() >= low_ && at.real() <= high_;
  }

  Coordinate sample(Rng& rng) const;

  double to_unit(Coordinate at) const;

  // The nearest valid coordinate, also for a position outside the interval.
  Coordinate from_unit(double unit) const;

  // The part of the unit interval that a level takes up.
  std::pair<double, double> cell(Coordinate at) const;

  // For reals and integers. Integers beyond 2^53 are rounded: `value` has them exactly.
  double number(Coordinate at) const;

  // For reals and integers.
  Coordinate nearest(double x) const {
    return discrete_ ? level_below((x - low_) / step_ + 0.5) : Coordinate::at_real(representable(x));
  }

  // The number, or the label of the option.
  Value value(Coordinate at) const;

  // The inverse of `value`. Empty for a value that the dimension never takes.
  std::optional<Coordinate> find(const Value& wanted) const;

  // The values that it takes, in words.
  std::string describe() const;

  // The error message for a value that it does not take. `what` describes that value.
  std::string misfit(std::string_view what) const;

 private:
  const RealRange& real_range() const { return *std::get_if<RealRange>(range_.get()); }

  std::string suffix(bool stepped) const;

  void prepare(const RealRange& range);

  void prepare(const IntegerRange& range);

  void prepare(const Categories& categories);

  // The end levels get as wide a cell as the others, as far as a log scale allows.
  void prepare_prior(bool log, std::optional<detail::NormalPrior> normal);

  // How far, in steps, rounding can move a value off its level.
  double slack() const;

  double representable(double x) const {
    x = std::clamp(x, low_, high_);
    return single_precision_ ? static_cast<double>(static_cast<float>(x)) : x;
  }

  Coordinate level_below(double level) const {
    if (level >= detail::to_double(last_)) return Coordinate::at_level(last_);
    return Coordinate::at_level(level > 0 ? static_cast<std::uint64_t>(level) : 0);
  }

  std::optional<Coordinate> find_real(const Value& wanted) const;

  std::optional<Coordinate> find_integer(const IntegerRange& range, const Value& wanted) const;

  static std::optional<Coordinate> find_option(const Categories& categories, const Value& wanted);

  std::shared_ptr<const Range> range_;  // shared, since spaces are copied often and a choice can be long
  detail::Prior prior_;
  std::vector<double> edges_;  // the cumulative weights of the options, from 0
  double low_ = 0;
  double high_ = 0;
  double step_ = 1;
  std::uint64_t origin_ = 0;  // the lowest integer, modulo 2^64
  std::uint64_t last_ = 0;
  bool categorical_ = false;
  bool discrete_ = true;
  bool equally_likely_ = false;  // discrete, with a uniform prior on its levels
  bool log_ = false;
  bool single_precision_ = false;
};

}  // namespace hone

#ifndef HONE_COMPILED
#include <hone/schema/dimension_impl.hpp>
#endif
