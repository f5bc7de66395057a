#pragma once

#include <any>
#include <concepts>
#include <initializer_list>
#include <optional>
#include <string>
#include <utility>

#include <hone/core/error.hpp>
#include <hone/core/record.hpp>
#include <hone/core/schema.hpp>
#include <hone/space/label.hpp>
#include <hone/space/space.hpp>
#include <hone/study/objective.hpp>

namespace hone {

// A point to try first: a value of the space's type, or parameters by path, of which any may be left out.
class StartingPoint {
 public:
  StartingPoint(NamedValues named) : named_(std::move(named)) {}

  template <class T>
    requires(!std::same_as<T, StartingPoint> && !std::same_as<T, NamedValues> && std::copy_constructible<T>)
  StartingPoint(T value) : label_(detail::label_of(value)), typed_(detail::Owned<T>(std::move(value))) {}

  // Parameters that were left out are unset.
  template <class T>
  Point locate(const Space<T>& space) const {
    if (named_) return space.schema().locate(*named_);
    if (const T* value = std::any_cast<T>(&typed_)) return space.encode(*value);
    if (const auto* params = std::any_cast<Params>(&typed_)) return space.schema().locate(params->values());
    detail::require(label_ && space.schema().size() == 1, "it is not of the type that the space gives");
    return Point{space.schema().locate(0, *label_)};
  }

  // If it has been evaluated already.
  std::optional<Outcome> outcome;

 private:
  std::optional<NamedValues> named_;
  std::optional<Value> label_;
  std::any typed_;
};

// Parameters by path: named({{"rate", 0.01}, {"optimizer", "adam"}}).
inline StartingPoint named(NamedValues values) { return values; }

// A point whose score you have already. It becomes a trial without being evaluated.
template <detail::Score S>
StartingPoint known(StartingPoint point, const S& score) {
  Outcome& outcome = point.outcome.emplace(Outcome{.values = detail::to_values(score)});
  outcome.error = detail::fault_in(outcome.values);
  outcome.state = outcome.error.empty() ? TrialState::complete : TrialState::failed;
  return point;
}

}  // namespace hone
