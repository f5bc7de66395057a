#pragma once

#include <cmath>
#include <limits>
#include <numeric>

#include <hone/schema/dimension.hpp>
#include <hone/support/config.hpp>

namespace hone {

HONE_INLINE Dimension::Dimension(std::string name, Range range)
    : path(std::move(name)), range_(std::make_shared<const Range>(std::move(range))) {
  std::visit([this](const auto& held) { detail::check(held), this->prepare(held); }, *range_);
}

HONE_INLINE Coordinate Dimension::sample(Rng& rng) const {
  return equally_likely_ ? Coordinate::at_level(rng.up_to(last_)) : from_unit(rng.uniform());
}

HONE_INLINE double Dimension::to_unit(Coordinate at) const {
  if (!discrete_) return prior_.cdf(at.real());
  if (!equally_likely_ && !categorical()) return prior_.cdf(number(at));
  const auto [from, to] = cell(at);
  return (from + to) / 2;
}

HONE_INLINE Coordinate Dimension::from_unit(double unit) const {
  unit = std::clamp(unit, 0.0, 1.0);
  if (equally_likely_) return level_below(unit * levels());
  if (categorical())
    return level_below(detail::to_double(std::upper_bound(edges_.begin(), edges_.end(), unit) - edges_.begin() - 1));
  if (!discrete_ && !real_range().normal && (unit == 0 || unit == 1)) return nearest(unit == 0 ? low_ : high_);
  return nearest(prior_.quantile(unit));
}

HONE_INLINE std::pair<double, double> Dimension::cell(Coordinate at) const {
  const double level = detail::to_double(at.level());
  if (equally_likely_) return {level / levels(), (level + 1) / levels()};
  if (categorical()) return {edges_[at.level()], edges_[at.level() + 1]};
  return {prior_.cdf(number(at) - step_ / 2), prior_.cdf(number(at) + step_ / 2)};
}

HONE_INLINE double Dimension::number(Coordinate at) const {
  if (!discrete_) return at.real();
  const double x = low_ + detail::to_double(at.level()) * step_;
  if (!std::holds_alternative<RealRange>(*range_)) return x;
  return representable(detail::nearest_decimal(x, std::max(std::abs(low_), std::abs(x))));
}

HONE_INLINE Value Dimension::value(Coordinate at) const {
  if (const auto* categories = std::get_if<Categories>(range_.get())) return categories->labels[at.level()];
  const auto* integers = std::get_if<IntegerRange>(range_.get());
  if (integers == nullptr) return number(at);
  const std::uint64_t bits = origin_ + at.level() * integers->step;
  return low_ < 0 ? Value(static_cast<std::int64_t>(bits)) : Value(bits);
}

HONE_INLINE std::optional<Coordinate> Dimension::find(const Value& wanted) const {
  if (const auto* categories = std::get_if<Categories>(range_.get())) return find_option(*categories, wanted);
  const auto* integers = std::get_if<IntegerRange>(range_.get());
  return integers != nullptr ? find_integer(*integers, wanted) : find_real(wanted);
}

HONE_INLINE std::string Dimension::describe() const {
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

HONE_INLINE std::string Dimension::misfit(std::string_view what) const {
  return fmt::format("parameter '{}' is {}, but must be {}", path, what, describe());
}

HONE_INLINE std::string Dimension::suffix(bool stepped) const {
  const char* scale = log_ ? " on a log scale" : "";
  return stepped ? fmt::format(" in steps of {}{}", step_, scale) : scale;
}

HONE_INLINE void Dimension::prepare(const RealRange& range) {
  low_ = range.low;
  high_ = range.high;
  step_ = range.step.value_or(1);
  single_precision_ = range.single_precision;
  discrete_ = range.step || low_ == high_;
  if (discrete_) last_ = static_cast<std::uint64_t>(std::min((high_ / step_ - low_ / step_) + slack(), 0x1p53));
  prepare_prior(range.log, range.normal);
}

HONE_INLINE void Dimension::prepare(const IntegerRange& range) {
  origin_ = *detail::integer_bits(range.low);
  last_ = (*detail::integer_bits(range.high) - origin_) / range.step;
  low_ = detail::is_negative(range.low) ? detail::to_double(static_cast<std::int64_t>(origin_))
                                        : detail::to_double(origin_);
  step_ = detail::to_double(range.step);
  high_ = low_ + detail::to_double(last_) * step_;
  prepare_prior(range.log, std::nullopt);
}

HONE_INLINE void Dimension::prepare(const Categories& categories) {
  categorical_ = true;
  last_ = categories.labels.size() - 1;
  equally_likely_ = categories.weights.empty();
  if (equally_likely_) return;
  const double total = std::accumulate(categories.weights.begin(), categories.weights.end(), 0.0);
  edges_ = {0};
  for (const double weight : categories.weights) edges_.push_back(edges_.back() + weight / total);
}

HONE_INLINE void Dimension::prepare_prior(bool log, std::optional<detail::NormalPrior> normal) {
  log_ = log;
  const bool flat = !log || high_ - low_ < 1e-6 * low_;  // so narrow that logarithms would only lose digits
  equally_likely_ = discrete_ && (last_ == 0 || (flat && !normal));
  prior_ = discrete_ ? detail::Prior(std::max(low_ - step_ / 2, low_ / 2), low_ + (levels() - 0.5) * step_, log, normal)
                     : detail::Prior(low_, high_, log, normal);
}

HONE_INLINE double Dimension::slack() const {
  const double error = std::max(std::abs(low_), std::abs(high_)) * (single_precision_ ? 2.4e-7 : 1e-14);
  return std::min(0.25, 1e-9 + error / step_);
}

HONE_INLINE std::optional<Coordinate> Dimension::find_real(const Value& wanted) const {
  const std::optional<double> x = wanted.as<double>();
  if (!x || !is_finite(*x)) return std::nullopt;
  const Coordinate at = nearest(*x);
  const double tolerance = real_range().step ? slack() * step_ : single_precision_ ? 2.4e-7 * std::abs(*x) : 0;
  return std::abs(number(at) - *x) <= tolerance ? std::optional(at) : std::nullopt;
}

HONE_INLINE std::optional<Coordinate> Dimension::find_integer(const IntegerRange& range, const Value& wanted) const {
  const auto bits = detail::integer_bits(wanted);
  if (!bits || !detail::integers_in_order(range.low, wanted) || !detail::integers_in_order(wanted, range.high) ||
      (*bits - origin_) % range.step != 0) {
    return std::nullopt;
  }
  return Coordinate::at_level((*bits - origin_) / range.step);
}

HONE_INLINE std::optional<Coordinate> Dimension::find_option(const Categories& categories, const Value& wanted) {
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

}  // namespace hone
