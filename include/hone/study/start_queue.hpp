// Checking the starting points, and handing them out.
#pragma once

#include <cstddef>
#include <functional>
#include <optional>
#include <unordered_map>
#include <utility>
#include <vector>

#include <hone/core/history.hpp>
#include <hone/study/starting_point.hpp>
#include <hone/support/error.hpp>
#include <hone/support/random.hpp>

namespace hone::detail {

// A study's starting points, as its engine takes them.
class StartQueue {
 public:
  // Called with a point whose outcome is known, and with the trial that an earlier run made of it, if there is one.
  using EnterKnown = std::function<void(const Point&, const Outcome&, std::optional<std::size_t>)>;

  // Throws if a point does not fit the problem.
  StartQueue(const std::vector<StartingPoint>& points, const Problem& problem, const StartingPoint::Encode& encode) {
    for (std::size_t i = 0; i < points.size(); ++i) {
      try {
        add(problem, points[i].locate(problem.schema, encode), points[i].outcome);
      } catch (const Error& error) {
        fail("starting point {}: {}", i + 1, error.what());
      }
    }
  }

  // Known scores go in first, so that every proposal can use them. What an earlier run has begun is passed over.
  void begin(const History& history, const EnterKnown& enter) {
    if (starts_.empty()) return;
    Claims earlier(history);
    for (const Start& start : starts_) {
      if (start.outcome) enter(start.point, *start.outcome, earlier.claim(start.point));
    }
    for (Start& start : starts_) start.waiting = !start.outcome && !earlier.claim(start.point);
  }

  // The next to evaluate, or null.
  const Point* next(const History& history) {
    while (next_ < starts_.size()) {
      if (const Start& start = starts_[next_++]; start.waiting && history.admits(start.point)) return &start.point;
    }
    return nullptr;
  }

 private:
  static constexpr int most_draws = 100'000;

  struct Start {
    Point point;
    std::optional<Outcome> outcome;
    bool waiting = false;
  };

  // Hands out each of the trials so far once, by its point, in order.
  class Claims {
   public:
    explicit Claims(const History& history)
        : history_(&history), next_(history.size(), none), after_(history.size(), none) {
      for (std::size_t number = history.size(); number-- > 0;) {
        if (history[number].set_aside) continue;
        after_[number] = std::exchange(next_[history.first_at(history[number].point)->number], number);
      }
    }

    std::optional<std::size_t> claim(const Point& point) {
      const Record* first = history_->first_at(point);
      if (first == nullptr || first->number >= next_.size() || next_[first->number] == none) return std::nullopt;
      return std::exchange(next_[first->number], after_[next_[first->number]]);
    }

   private:
    static constexpr std::size_t none = ~std::size_t{0};

    const History* history_;
    std::vector<std::size_t> next_;   // by the first trial at a point
    std::vector<std::size_t> after_;  // by trial
  };

  // Samples what the point leaves out.
  void add(const Problem& problem, const Point& given, const std::optional<Outcome>& outcome) {
    const bool whole = problem.schema.contains(given);
    require(whole || !outcome, "it has a score, so it must give every active parameter");
    Rng rng(problem.seed, ~starts_.size());
    std::optional<std::size_t> twin;
    for (int draw = 0; draw < (whole ? 1 : most_draws); ++draw) {
      Point point = given;
      problem.schema.complete(point, rng);
      if (!problem.allows(point)) continue;
      if (!outcome && !problem.repeats) {
        const auto [earlier, is_new] = to_evaluate_.try_emplace(point, starts_.size() + 1);
        twin = earlier->second;
        if (!is_new) continue;
      }
      return starts_.push_back({std::move(point), outcome});
    }
    require(!twin, "it is the same as starting point {}, and no point is tried twice unless the option repeats is on",
            twin.value_or(0));
    fail("the space's `where` rules it out");
  }

  std::vector<Start> starts_;
  std::unordered_map<Point, std::size_t, PointHash> to_evaluate_;  // their places in the list, from 1
  std::size_t next_ = 0;
};

}  // namespace hone::detail
