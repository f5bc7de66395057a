// Real, Normal and Int.
#pragma once

#include <algorithm>
#include <concepts>
#include <cstdint>
#include <limits>
#include <optional>
#include <type_traits>
#include <utility>

#include <hone/schema/range.hpp>
#include <hone/schema/value.hpp>
#include <hone/space/codec.hpp>
#include <hone/support/config.hpp>

namespace hone {
namespace detail {

template <Number Field>
Codec<Field> number_codec(Range range) {
  Layout layout = Layout::single(std::move(range));
  auto decode = [dimension = layout.schema[0]](Reading reading, const Field* /*base*/) {
    if constexpr (std::floating_point<Field>) {
      return static_cast<Field>(dimension.number(*reading.at));
    } else {
      return *dimension.value(*reading.at).template as<Field>();
    }
  };
  return {std::move(layout), std::move(decode), [](const Field& field, Writing writing) { writing.put(field); }};
}

// A float field gets a range of floats, so that the trial records just what the objective saw.
void narrow_to_floats(RealRange& range);

// The range with its step, if a field that holds `lowest` to `highest` can take it.
IntegerRange checked_integers(IntegerRange range, const Value& step, const Value& lowest, const Value& highest);

template <std::floating_point Field>
Codec<Field> real_codec(RealRange range) {
  if constexpr (std::same_as<Field, float>) narrow_to_floats(range);
  return number_codec<Field>(range);
}

}  // namespace detail

// Real numbers from `low` to `high`, both included.
template <std::floating_point T = double>
class Real {
 public:
  using value_type = T;

  Real(detail::Number auto low, detail::Number auto high)
      : range_{.low = detail::to_double(low), .high = detail::to_double(high)} {}

  // Uniform in the logarithm. The bounds stay plain numbers.
  [[nodiscard]] Real log() const {
    Real changed = *this;
    changed.range_.log = true;
    return changed;
  }

  // Only low, low + step, low + 2 * step...
  [[nodiscard]] Real step(double step) const {
    Real changed = *this;
    changed.range_.step = step;
    return changed;
  }

  template <class Field>
  static constexpr bool fills = std::floating_point<Field>;

  template <class Field>
  detail::Codec<Field> lower() const {
    return detail::real_codec<Field>(range_);
  }

 private:
  RealRange range_;
};

Real(float, float) -> Real<float>;

// Real numbers around `mean`, up to 7 deviations from it.
class Normal {
 public:
  using value_type = double;

  Normal(detail::Number auto mean, detail::Number auto deviation)
      : normal_{detail::to_double(mean), detail::to_double(deviation)} {}

  // Log-normal: the mean and the deviation are those of the natural logarithm.
  [[nodiscard]] Normal log() const;

  // Rounded to the nearest multiple of `step`.
  [[nodiscard]] Normal step(double step) const;

  template <class Field>
  static constexpr bool fills = std::floating_point<Field>;

  template <class Field>
  detail::Codec<Field> lower() const {
    return detail::real_codec<Field>(range());
  }

 private:
  RealRange range() const;

  double bound(double deviations) const;

  detail::NormalPrior normal_;
  bool log_ = false;
  std::optional<double> step_;
};

// Integers from `low` to `high`, both included.
template <detail::Integer T = int>
class Int {
 public:
  using value_type = T;

  Int(detail::Integer auto low, detail::Integer auto high) : range_{.low = low, .high = high} {}

  // Uniform in the logarithm.
  [[nodiscard]] Int log() const {
    Int changed = *this;
    changed.range_.log = true;
    return changed;
  }

  // Only low, low + step, low + 2 * step...
  [[nodiscard]] Int step(detail::Integer auto step) const {
    Int changed = *this;
    changed.step_ = step;
    return changed;
  }

  template <class Field>
  static constexpr bool fills = detail::Number<Field>;

  template <class Field>
  detail::Codec<Field> lower() const {
    using Limits = std::numeric_limits<Field>;
    if constexpr (std::floating_point<Field>) {
      constexpr std::int64_t exact = std::int64_t{1} << std::min(Limits::digits, 53);
      return detail::number_codec<Field>(detail::checked_integers(range_, step_, -exact, exact));
    } else {
      return detail::number_codec<Field>(detail::checked_integers(range_, step_, Limits::lowest(), Limits::max()));
    }
  }

 private:
  IntegerRange range_;
  Value step_ = 1;
};

template <class Low, class High>
Int(Low, High) -> Int<std::common_type_t<Low, High>>;

}  // namespace hone

#ifndef HONE_COMPILED
#include <hone/space/numbers_impl.hpp>
#endif
