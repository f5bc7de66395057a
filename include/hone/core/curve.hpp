// Reading a learning curve at any step, so that trials which report at different steps can be compared.
#pragma once

#include <algorithm>
#include <cstdint>
#include <optional>
#include <span>

#include <hone/core/record.hpp>
#include <hone/support/numeric.hpp>

namespace hone {

namespace detail {

// Lower is better, and a report that is not finite is the worst of all. `sign` is the direction's.
inline double reported_loss(const Report& report, double sign) {
  return is_finite(report.value) ? sign * report.value : huge;
}

}  // namespace detail

// Between two reports it is interpolated. Before the first and after the last there is none.
inline std::optional<double> loss_at(std::span<const Report> curve, std::int64_t step, double sign) {
  if (curve.empty() || step < curve.front().step || step > curve.back().step) return std::nullopt;
  const auto after = std::partition_point(curve.begin(), curve.end(), [=](Report each) { return each.step < step; });
  const double next = detail::reported_loss(*after, sign);
  if (after->step == step) return next;
  const Report& before = *(after - 1);
  const double previous = detail::reported_loss(before, sign);
  if (previous == detail::huge || next == detail::huge) return detail::huge;
  const auto since = [&](std::int64_t later) { return detail::to_size(later) - detail::to_size(before.step); };
  const double share = detail::to_double(since(step)) / detail::to_double(since(after->step));
  return previous + 2 * (share * detail::half_gap(next, previous));
}

}  // namespace hone
