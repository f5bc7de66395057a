// The entries of the option `start`.
#pragma once

#include <any>
#include <concepts>
#include <functional>
#include <optional>
#include <utility>

#include <hone/core/record.hpp>
#include <hone/schema/schema.hpp>
#include <hone/space/label.hpp>
#include <hone/space/params.hpp>
#include <hone/study/objective.hpp>
#include <hone/support/config.hpp>

namespace hone {

// A point to try first: a value of the space's type, or parameters by path, of which any may be left out.
class StartingPoint {
 public:
  // Turns a value of the space's type into a point. Empty for a value of another type.
  using Encode = std::function<std::optional<Point>(const std::any&)>;

  StartingPoint(NamedValues named) : named_(std::move(named)) {}
  StartingPoint(const Params& params) : named_(params.values()) {}

  template <class T>
    requires(!std::same_as<T, StartingPoint> && !std::same_as<T, NamedValues> && !std::same_as<T, Params> &&
             std::copy_constructible<T>)
  StartingPoint(T value)
      : label_(detail::label_of<detail::Owned<T>>(value)), value_(detail::Owned<T>(std::move(value))) {}

  // Parameters that were left out are unset.
  Point locate(const Schema& schema, const Encode& encode) const;

  // If it has been evaluated already.
  std::optional<Outcome> outcome;

 private:
  NamedValues named_;
  std::optional<Value> label_;  // lets 3 stand for 3.0, or a label for its option
  std::any value_;
};

// Parameters by path: named({{"rate", 0.01}, {"optimizer", "adam"}}).
StartingPoint named(NamedValues values);

namespace detail {

Outcome given_outcome(Values values);

}  // namespace detail

// A point whose score you have already. It becomes a trial without being evaluated.
template <detail::Score S>
StartingPoint known(StartingPoint point, const S& score) {
  point.outcome = detail::given_outcome(detail::to_values(score));
  return point;
}

}  // namespace hone

#ifndef HONE_COMPILED
#include <hone/study/starting_point_impl.hpp>
#endif
