#pragma once

#include <hone/core/trial_context.hpp>
#include <hone/study/starting_point.hpp>
#include <hone/support/config.hpp>
#include <hone/support/error.hpp>

namespace hone {

HONE_INLINE Point StartingPoint::locate(const Schema& schema, const Encode& encode) const {
  if (!value_.has_value()) return schema.locate(named_);
  if (std::optional<Point> point = encode(value_)) return *std::move(point);
  detail::require(label_ && schema.size() == 1, "it is not of the type that the space gives");
  return {schema.locate(0, *label_)};
}

HONE_INLINE StartingPoint named(NamedValues values) { return values; }

namespace detail {

HONE_INLINE Outcome given_outcome(Values values) {
  Outcome outcome{.values = std::move(values), .given = true};
  outcome.error = fault_in(outcome.values);
  outcome.state = outcome.error.empty() ? TrialState::complete : TrialState::failed;
  return outcome;
}

}  // namespace detail
}  // namespace hone
