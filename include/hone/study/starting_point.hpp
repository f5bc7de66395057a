#pragma once

#include <concepts>
#include <cstddef>
#include <functional>
#include <memory>
#include <optional>
#include <string>
#include <typeinfo>
#include <utility>
#include <vector>

#include <hone/core/on_use.hpp>
#include <hone/core/record.hpp>
#include <hone/schema/schema.hpp>
#include <hone/space/label.hpp>
#include <hone/space/space.hpp>
#include <hone/study/objective.hpp>
#include <hone/study/start_queue.hpp>
#include <hone/support/error.hpp>

namespace hone {

// A point to try first: a value of the space's type, or parameters by path, of which any may be left out.
class StartingPoint {
 public:
  template <class Use = OnUse>
  StartingPoint(NamedValues named)
      : locate_([named = std::move(named)](const Later<AnySpace, Use>& space) { return space.schema->locate(named); }),
        queue_(queue_all<Use>) {}

  template <class T>
    requires(!std::same_as<T, StartingPoint> && !std::same_as<T, NamedValues> && std::copy_constructible<T>)
  StartingPoint(T value) : queue_(queue_all<Later<OnUse, T>>) {
    locate_ = [owned = detail::Owned<T>(std::move(value))](const AnySpace& space) { return locate(owned, space); };
  }

  // Null if there are no points. Each knows how to queue them all, so a program without any never compiles that.
  template <class T>
  static std::unique_ptr<detail::Starts> queue(const std::vector<StartingPoint>& points, const Problem& problem,
                                               const Space<T>& space) {
    return points.empty() ? nullptr : points.front().queue_(points, problem, {&space.schema(), &typeid(T), &space});
  }

  // If it has been evaluated already.
  std::optional<Outcome> outcome;

 private:
  struct AnySpace {
    const Schema* schema;
    const std::type_info* value_type;
    const void* typed;
  };

  // Parameters that were left out are unset.
  template <class T>
  static Point locate(const T& value, const AnySpace& space) {
    if constexpr (std::same_as<T, Params>) {
      return space.schema->locate(value.values());
    } else {
      if (*space.value_type == typeid(T)) return static_cast<const Space<T>*>(space.typed)->encode(value);
      const std::optional<Value> label = detail::label_of(value);
      detail::require(label && space.schema->size() == 1, "it is not of the type that the space gives");
      return Point{space.schema->locate(0, *label)};
    }
  }

  template <class Use>
  static std::unique_ptr<detail::Starts> queue_all(const std::vector<StartingPoint>& points, const Problem& problem,
                                                   const AnySpace& space) {
    auto queue = std::make_unique<detail::StartQueue<Use>>();
    for (std::size_t i = 0; i < points.size(); ++i) {
      try {
        queue->add(problem, points[i].locate_(space), points[i].outcome);
      } catch (const Error& error) {
        detail::fail("starting point {}: {}", i + 1, error.what());
      }
    }
    return queue;
  }

  std::function<Point(const AnySpace&)> locate_;
  std::unique_ptr<detail::Starts> (*queue_)(const std::vector<StartingPoint>&, const Problem&, const AnySpace&);
};

// Parameters by path: named({{"rate", 0.01}, {"optimizer", "adam"}}).
template <class = OnUse>
StartingPoint named(NamedValues values) {
  return values;
}

// A point whose score you have already. It becomes a trial without being evaluated.
template <detail::Score S>
StartingPoint known(StartingPoint point, const S& score) {
  Outcome& outcome = point.outcome.emplace(Outcome{.values = detail::to_values(score), .given = true});
  outcome.error = detail::fault_in(outcome.values);
  outcome.state = outcome.error.empty() ? TrialState::complete : TrialState::failed;
  return point;
}

}  // namespace hone
