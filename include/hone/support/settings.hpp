// Refusing a setting of a searcher, a pruner, a model or a step, by name.
#pragma once

#include <string_view>

#include <hone/support/error.hpp>
#include <hone/support/fmt.hpp>
#include <hone/support/numeric.hpp>

namespace hone::detail {

// `setting` comes with its owner, as in "Pca: components". No setting may be infinite or NaN.
template <class Failure = Error>
void check_setting(bool holds, std::string_view setting, double value, std::string_view rule) {
  if (!holds || !is_finite(value)) throw Failure(fmt::format("{} is {}, but must be {}", setting, value, rule));
}

inline void check_at_least(std::string_view owner, std::string_view setting, double value, double least) {
  require(is_finite(value) && value >= least, "{}: {} is {}, but must be at least {}", owner, setting, value, least);
}

inline void check_positive(std::string_view owner, std::string_view setting, double value) {
  require(is_finite(value) && value > 0, "{}: {} is {}, but must be above 0", owner, setting, value);
}

// Neither end is allowed.
inline void check_between(std::string_view owner, std::string_view setting, double value, double low, double high) {
  require(is_finite(value) && value > low && value < high, "{}: {} is {}, but must be between {} and {}", owner,
          setting, value, low, high);
}

inline void check_share(std::string_view owner, std::string_view setting, double value) {
  require(is_finite(value) && value >= 0 && value <= 1, "{}: {} is {}, but must be from 0 to 1", owner, setting, value);
}

}  // namespace hone::detail
