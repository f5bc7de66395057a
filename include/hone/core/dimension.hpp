#pragma once

#include <algorithm>
#include <cmath>
#include <cstddef>
#include <cstdint>
#include <numeric>
#include <optional>
#include <string>
#include <utility>
#include <variant>
#include <vector>

#include <hone/core/numeric.hpp>
#include <hone/core/point.hpp>
#include <hone/core/prior.hpp>
#include <hone/core/random.hpp>
#include <hone/core/range.hpp>
#include <hone/core/value.hpp>

namespace hone {

// Holds while the dimension `parent` is active and at one of the levels.
struct Condition {
  std::size_t parent = 0;
  std::vector<std::uint64_t> levels{};

  bool holds(const Coordinate* point) const { return std::ranges::find(levels, point[parent].level()) != levels.end(); }

  friend bool operator==(const Condition&, const Condition&) = default;
};

// One parameter as searchers see it. Its prior maps it onto the unit interval, where every scale looks uniform.
class Dimension {
 public:
  std::string path;
  std::optional<Condition> condition;

  // Throws if the range is invalid.
  Dimension(std::string name, Range range) : path(std::move(name)), range_(std::move(range)) {
    std::visit([this](const auto& held) { detail::check(held), prepare(held); }, range_);
  }

  const Range& range() const { return range_; }
  bool categorical() const { return std::holds_alternative<Categories>(range_); }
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
    return even_ ? Coordinate::at_level(rng.up_to(last_)) : from_unit(rng.uniform());
  }

  double to_unit(Coordinate at) const {
    if (!discrete_) return prior_.cdf(at.real());
    if (!even_ && !categorical()) return prior_.cdf(number(at));
    const auto [from, to] = cell(at);
    return (from + to) / 2;
  }

  // The nearest valid coordinate, also for a position outside the interval.
  Coordinate from_unit(double unit) const {
    unit = std::clamp(unit, 0.0, 1.0);
    if (even_) return level_below(unit * levels());
    if (categorical())
      return level_below(detail::to_double(std::ranges::upper_bound(edges_, unit) - edges_.begin() - 1));
    if (!discrete_ && !real_range().bell && (unit == 0 || unit == 1)) return nearest(unit == 0 ? low_ : high_);
    return nearest(prior_.quantile(unit));
  }

  // The part of the unit interval that a level takes up.
  std::pair<double, double> cell(Coordinate at) const {
    const double level = detail::to_double(at.level());
    if (even_) return {level / levels(), (level + 1) / levels()};
    if (categorical()) return {edges_[at.level()], edges_[at.level() + 1]};
    return {prior_.cdf(number(at) - step_ / 2), prior_.cdf(number(at) + step_ / 2)};
  }

  // For reals and integers. Integers beyond 2^53 are rounded: `value` has them exactly.
  double number(Coordinate at) const {
    if (!discrete_) return at.real();
    const double x = low_ + detail::to_double(at.level()) * step_;
    if (!std::holds_alternative<RealRange>(range_)) return x;
    return representable(detail::tidy(x, std::max(std::abs(low_), std::abs(x))));
  }

  // For reals and integers.
  Coordinate nearest(double x) const {
    return discrete_ ? level_below((x - low_) / step_ + 0.5) : Coordinate::at_real(representable(x));
  }

  // The number, or the label of the option.
  Value value(Coordinate at) const {
    if (const auto* categories = std::get_if<Categories>(&range_)) return categories->labels[at.level()];
    const auto* integers = std::get_if<IntegerRange>(&range_);
    if (integers == nullptr) return number(at);
    const std::uint64_t bits = origin_ + at.level() * integers->step;
    return low_ < 0 ? Value(static_cast<std::int64_t>(bits)) : Value(bits);
  }

  // The inverse of `value`. Empty for a value that the dimension never takes.
  std::optional<Coordinate> find(const Value& wanted) const {
    return std::visit([&](const auto& range) { return find_in(range, wanted); }, range_);
  }

  // The values that it takes, in words.
  std::string describe() const {
    if (const auto* categories = std::get_if<Categories>(&range_)) {
      std::string text;
      for (const Value& label : categories->labels) text += (text.empty() ? "one of " : ", ") + label.quoted();
      return text;
    }
    if (const auto* integers = std::get_if<IntegerRange>(&range_)) {
      return fmt::format("an integer from {} to {}{}", integers->low, integers->high, suffix(integers->step > 1));
    }
    return fmt::format("a number from {} to {}{}", low_, high_, suffix(real_range().step.has_value()));
  }

 private:
  const RealRange& real_range() const { return std::get<RealRange>(range_); }

  std::string suffix(bool stepped) const {
    return (stepped ? fmt::format(" in steps of {}", step_) : "") + (log_ ? " on a log scale" : "");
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
    last_ = categories.labels.size() - 1;
    even_ = categories.weights.empty();
    if (even_) return;
    const double total = std::accumulate(categories.weights.begin(), categories.weights.end(), 0.0);
    edges_ = {0};
    for (const double weight : categories.weights) edges_.push_back(edges_.back() + weight / total);
  }

  // The end levels get as wide a cell as the others, as far as a log scale allows.
  void prepare_prior(bool log, std::optional<Bell> bell) {
    log_ = log;
    const bool flat = !log || high_ - low_ < 1e-6 * low_;  // so narrow that logarithms would only lose digits
    even_ = discrete_ && (last_ == 0 || (flat && !bell));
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

  std::optional<Coordinate> find_in(const RealRange& range, const Value& wanted) const {
    const auto x = wanted.as<double>();
    if (!x || !is_finite(*x)) return std::nullopt;
    const Coordinate at = nearest(*x);
    const double tolerance = range.step ? slack() * step_ : single_precision_ ? 2.4e-7 * std::abs(*x) : 0;
    return std::abs(number(at) - *x) <= tolerance ? std::optional(at) : std::nullopt;
  }

  std::optional<Coordinate> find_in(const IntegerRange& range, const Value& wanted) const {
    const auto bits = detail::integer_bits(wanted);
    if (!bits || !detail::integers_in_order(range.low, wanted) || !detail::integers_in_order(wanted, range.high) ||
        (*bits - origin_) % range.step != 0) {
      return std::nullopt;
    }
    return Coordinate::at_level((*bits - origin_) / range.step);
  }

  static std::optional<Coordinate> find_in(const Categories& categories, const Value& wanted) {
    for (const auto* names : {&categories.labels, &categories.meanings}) {
      const auto found = std::ranges::find(*names, wanted);
      if (found != names->end()) return Coordinate::at_level(detail::to_size(found - names->begin()));
    }
    return std::nullopt;
  }

  Range range_;
  Prior prior_;
  std::vector<double> edges_;  // of the cells of weighted options
  double low_ = 0;
  double high_ = 0;
  double step_ = 1;
  std::uint64_t origin_ = 0;  // the lowest integer, modulo 2^64
  std::uint64_t last_ = 0;
  bool discrete_ = true;
  bool even_ = false;  // discrete, with every level as likely
  bool log_ = false;
  bool single_precision_ = false;
};

}  // namespace hone
