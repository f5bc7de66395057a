#pragma once

#include <hone/core/standing.hpp>
#include <hone/support/config.hpp>
#include <hone/support/order.hpp>

namespace hone {

HONE_INLINE std::string_view status_of(const Record& trial) {
  if (trial.set_aside) return "set aside";
  if (trial.state != TrialState::complete || trial.succeeded()) return to_string(trial.state);
  return trial.forbidden ? "forbidden" : "infeasible";
}

namespace detail {

HONE_INLINE std::vector<double> without_rounding(std::vector<double> losses) {
  const double* lowest = nullptr;  // of the present group
  for (const std::size_t i : order_of(losses)) {
    if (lowest == nullptr || !same_score(*lowest, losses[i])) lowest = &losses[i];
    losses[i] = *lowest;
  }
  return losses;
}

}  // namespace detail
}  // namespace hone
