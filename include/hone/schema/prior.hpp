// The distribution from which a number is drawn before anything is known.
#pragma once

#include <algorithm>
#include <cmath>
#include <optional>

#include <hone/support/numeric.hpp>

namespace hone::detail {

// The parameters of a normal prior.
struct NormalPrior {
  double mean = 0;
  double deviation = 1;

  // A normal prior is cut off here, where less than 1e-11 of it is lost.
  static constexpr double reach = 7;

  friend bool operator==(const NormalPrior&, const NormalPrior&) = default;
};

// A distribution on an interval: uniform or normal, in the number or in its logarithm.
class Prior {
 public:
  Prior() = default;
  Prior(double low, double high, bool log, std::optional<NormalPrior> normal)
      : log_(log), normal_(normal), from_(normal ? 0 : scaled(low)), to_(normal ? 0 : scaled(high)) {}

  double cdf(double x) const {
    if (log_ && x <= 0) return 0;
    if (normal_) return normal_cdf((scaled(x) - normal_->mean) / normal_->deviation);
    const double half_width = half_gap(to_, from_);
    return half_width > 0 ? std::clamp(half_gap(scaled(x), from_) / half_width, 0.0, 1.0) : 0.5;
  }

  // Rounding can put the result just outside the interval.
  double quantile(double share) const {
    const double value = normal_
                             ? normal_->mean + normal_->deviation * normal_quantile(std::clamp(share, 1e-11, 1 - 1e-11))
                             : from_ * (1 - share) + to_ * share;
    return log_ ? std::exp(value) : value;
  }

 private:
  double scaled(double x) const { return log_ ? std::log(x) : x; }

  bool log_ = false;
  std::optional<NormalPrior> normal_;
  double from_ = 0;
  double to_ = 1;
};

}  // namespace hone::detail
