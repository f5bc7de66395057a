// One parameter, without its C++ type.
#pragma once

#include <algorithm>
#include <cmath>
#include <concepts>
#include <cstddef>
#include <cstdint>
#include <limits>
#include <memory>
#include <numeric>
#include <optional>
#include <string>
#include <utility>
#include <variant>
#include <vector>

#include <hone/schema/point.hpp>
#include <hone/schema/prior.hpp>
#include <hone/schema/range.hpp>
#include <hone/schema/value.hpp>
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
  Dimension(std::string name, Range range)
      : path(std::move(name)), range_(std::make_shared<const Range>(std::move(range))) {
    std::visit([this](const auto& held) { detail::check(held), this->prepare(held); }, *range_);
  }

  const Range& range() const { return *range_; }
  bool categorical() const { return categorical_; }
  bool discrete() const { return discrete_; }
  bool constant() const { return discrete_ && last_ == 0; }
  bool log() const { return log_; }

  // Levels run from 0 to this. Their count may not fit in 64 bits, so `levels` is a double.
  std::uint64_t last_level() const { return last_; }
  double levels() const { return discrete_ ? detail::to_double(last_) + 1 : huge; }

  bool holds(Coordinate at) const {
    if (discrete_) return at.level() <= last_;
    return is_finite(at.real()) && at.real() >= low_ && at.real() <= high_;
  }

  Coordinate sample(Rng& rng) const {
    return equally_likely_ ? Coordinate::at_level(rng.up_to(last_)) : from_unit(rng.uniform());
  }

  double to_unit(Coordinate at) const {
    if (!discrete_) return prior_.cdf(at.real());
    if (!equally_likely_ && !categorical()) return prior_.cdf(number(at));
    const auto [from, to] = cell(at);
    return (from + to) / 2;
  }

  // The nearest valid coordinate, also for a position outside the interval.
  Coordinate from_unit(double unit) const {
    unit = std::clamp(unit, 0.0, 1.0);
    if (equally_likely_) return level_below(unit * levels());
    if (categorical())
      return level_below(detail::to_double(std::upper_bound(edges_.begin(), edges_.end(), unit) - edges_.begin() - 1));
    if (!discrete_ && !real_range().bell && (unit == 0 || unit == 1)) return nearest(unit == 0 ? low_ : high_);
    return nearest(prior_.quantile(unit));
  }

  // The part of the unit interval that a level takes up.
  std::pair<double, double> cell(Coordinate at) const {
    const double level = detail::to_double(at.level());
    if (equally_likely_) return {level / levels(), (level + 1) / levels()};
    if (categorical()) return {edges_[at.level()], edges_[at.level() + 1]};
    return {prior_.cdf(number(at) - step_ / 2), prior_.cdf(number(at) + step_ / 2)};
  }

  // For reals and integers. Integers beyond 2^53 are rounded: `value` has them exactly.
  double number(Coordinate at) const {
    if (!discrete_) return at.real();
    const double x = low_ + detail::to_double(at.level()) * step_;
    if (!std::holds_alternative<RealRange>(*range_)) return x;
    return representable(detail::nearest_decimal(x, std::max(std::abs(low_), std::abs(x))));
  }

  // For reals and integers.
  Coordinate nearest(double x) const {
    return discrete_ ? level_below((x - low_) / step_ + 0.5) : Coordinate::at_real(representable(x));
  }

  // The number, or the label of the option.
  Value value(Coordinate at) const {
    if (const auto* categories = std::get_if<Categories>(range_.get())) return categories->labels[at.level()];
    const auto* integers = std::get_if<IntegerRange>(range_.get());
    if (integers == nullptr) return number(at);
    const std::uint64_t bits = origin_ + at.level() * integers->step;
    return low_ < 0 ? Value(static_cast<std::int64_t>(bits)) : Value(bits);
  }

  // The inverse of `value`. Empty for a value that the dimension never takes.
  std::optional<Coordinate> find(const Value& wanted) const {
    if (const auto* categories = std::get_if<Categories>(range_.get())) return find_option(*categories, wanted);
    const auto* integers = std::get_if<IntegerRange>(range_.get());
    return integers != nullptr ? find_integer(*integers, wanted) : find_real(wanted);
  }

  // The values that it takes, in words.
  std::string describe() const {
    if (const auto* categories = std::get_if<Categories>(range_.get())) {
      std::string text;
      for (const Value& label : categories->labels) detail::append_item(text, label.quoted());
      return fmt::format("one of {}", text);
    }
    if (const auto* integers = std::get_if<IntegerRange>(range_.get())) {
      return fmt::format("an integer from {} to {}{}", integers->low.text(), integers->high.text(),
                         suffix(integers->step > 1));
    }
    return fmt::format("a number from {} to {}{}", low_, high_, suffix(real_range().step.has_value()));
  }

  // The error message for a value that it does not take. `what` describes that value.
  std::string misfit(std::string_view what) const {
    return fmt::format("parameter '{}' is {}, but must be {}", path, what, describe());
  }

 private:
  const RealRange& real_range() const { return *std::get_if<RealRange>(range_.get()); }

  std::string suffix(bool stepped) const {
    const char* scale = log_ ? " on a log scale" : "";
    return stepped ? fmt::format(" in steps of {}{}", step_, scale) : scale;
  }

  void prepare(const RealRange& range) {
    low_ = range.low;
    high_ = range.high;
    step_ = range.step.value_or(1);
    single_precision_ = range.single_precision;
    discrete_ = range.step || low_ == high_;
    if (discrete_) last_ = static_cast<std::uint64_t>(std::min((high_ / step_ - low_ / step_) + slack(), 0x1p53));
    prepare_prior(range.log, range.bell);
  }

  void prepare(const IntegerRange& range) {
    origin_ = *detail::integer_bits(range.low);
    last_ = (*detail::integer_bits(range.high) - origin_) / range.step;
    low_ = detail::is_negative(range.low) ? detail::to_double(static_cast<std::int64_t>(origin_))
                                          : detail::to_double(origin_);
    step_ = detail::to_double(range.step);
    high_ = low_ + detail::to_double(last_) * step_;
    prepare_prior(range.log, std::nullopt);
  }

  void prepare(const Categories& categories) {
    categorical_ = true;
    last_ = categories.labels.size() - 1;
    equally_likely_ = categories.weights.empty();
    if (equally_likely_) return;
    const double total = std::accumulate(categories.weights.begin(), categories.weights.end(), 0.0);
    edges_ = {0};
    for (const double weight : categories.weights) edges_.push_back(edges_.back() + weight / total);
  }

  // The end levels get as wide a cell as the others, as far as a log scale allows.
  void prepare_prior(bool log, std::optional<Bell> bell) {
    log_ = log;
    const bool flat = !log || high_ - low_ < 1e-6 * low_;  // so narrow that logarithms would only lose digits
    equally_likely_ = discrete_ && (last_ == 0 || (flat && !bell));
    prior_ = discrete_ ? Prior(std::max(low_ - step_ / 2, low_ / 2), low_ + (levels() - 0.5) * step_, log, bell)
                       : Prior(low_, high_, log, bell);
  }

  // How far, in steps, rounding can move a value off its level.
  double slack() const {
    const double error = std::max(std::abs(low_), std::abs(high_)) * (single_precision_ ? 2.4e-7 : 1e-14);
    return std::min(0.25, 1e-9 + error / step_);
  }

  double representable(double x) const {
    x = std::clamp(x, low_, high_);
    return single_precision_ ? static_cast<double>(static_cast<float>(x)) : x;
  }

  Coordinate level_below(double level) const {
    if (level >= detail::to_double(last_)) return Coordinate::at_level(last_);
    return Coordinate::at_level(level > 0 ? static_cast<std::uint64_t>(level) : 0);
  }

  std::optional<Coordinate> find_real(const Value& wanted) const {
    const std::optional<double> x = wanted.as<double>();
    if (!x || !is_finite(*x)) return std::nullopt;
    const Coordinate at = nearest(*x);
    const double tolerance = real_range().step ? slack() * step_ : single_precision_ ? 2.4e-7 * std::abs(*x) : 0;
    return std::abs(number(at) - *x) <= tolerance ? std::optional(at) : std::nullopt;
  }

  std::optional<Coordinate> find_integer(const IntegerRange& range, const Value& wanted) const {
    const auto bits = detail::integer_bits(wanted);
    if (!bits || !detail::integers_in_order(range.low, wanted) || !detail::integers_in_order(wanted, range.high) ||
        (*bits - origin_) % range.step != 0) {
      return std::nullopt;
    }
    return Coordinate::at_level((*bits - origin_) / range.step);
  }

  static std::optional<Coordinate> find_option(const Categories& categories, const Value& wanted) {
    const auto first_that = [&](const auto& matches) -> std::optional<Coordinate> {
      for (const auto* names : {&categories.labels, &categories.meanings}) {
        const auto found = std::find_if(names->begin(), names->end(), matches);
        if (found != names->end()) return Coordinate::at_level(detail::to_size(found - names->begin()));
      }
      return std::nullopt;
    };
    if (const auto same = first_that([&](const Value& name) { return name.is(wanted); })) return same;
    if (const auto equal = first_that([&](const Value& name) { return name == wanted; })) return equal;

    // 0.1 also names the option 0.1f, whose label is 0.10000000149011612. Only those long digits show it to be a float.
    const double size = std::abs(wanted.as<double>().value_or(0));
    if (wanted.kind() != Value::Kind::real || !is_finite(size) || size < std::numeric_limits<float>::min() ||
        size > std::numeric_limits<float>::max()) {
      return std::nullopt;
    }
    const auto narrow = static_cast<float>(*wanted.as<double>());
    if (fmt::format("{}", narrow) == Value(narrow).text()) return std::nullopt;
    return first_that([&](const Value& name) { return name.is(narrow); });
  }

  std::shared_ptr<const Range> range_;  // shared, since spaces are copied often and a choice can be long
  Prior prior_;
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
