// How `CoordinateDescent` proposes points.
#pragma once

#include <algorithm>
#include <array>
#include <cmath>
#include <cstddef>
#include <deque>
#include <optional>
#include <tuple>
#include <utility>
#include <vector>

#include <hone/core/mutation.hpp>
#include <hone/searchers/common.hpp>
#include <hone/searchers/coordinate_descent.hpp>
#include <hone/support/settings.hpp>
#include <hone/surrogates/ranking.hpp>

namespace hone {
namespace detail {

// An anchor is a point that has been the best of this descent. The history does not say why a trial was proposed, so
// its role is read from its point: a probe differs from an anchor in one parameter, and any other trial is a scout, a
// possible start for the next descent.
class CoordinateDescentSearch {
 public:
  CoordinateDescentSearch(const CoordinateDescent& settings, const Schema& schema)
      : settings_(settings), schema_(&schema), axes_(schema.size(), Axis{.step = settings.step}) {}

  Proposal propose(const History& history, Rng& rng) {
    check_one_objective("CoordinateDescent", history);
    while (seen_ < history.finished().size()) observe(history, history[history.finished()[seen_++]]);
    if (anchors_.empty() || anchors_.front().tier == Standing::Tier::failed) return Proposal::any();
    const Point& anchor = history[anchors_.front().number].point;
    std::vector<std::size_t> order = movable_dimensions(*schema_, anchor);
    std::ranges::sort(
        order, {}, [&](std::size_t d) { return std::tuple(axes_[d].turns, -axes_[d].misses, -axes_[d].influence, d); });
    for (const std::size_t d : order) {
      for (const Coordinate to : moves(d, anchor[d], rng)) {
        Point probe = with_coordinate(*schema_, anchor, d, to, rng);
        if (history.times_tried(probe) == 0 && history.allows(probe)) return probe;
      }
    }
    if (history.best() == nullptr) return Proposal::any();
    // Scouts keep about half of the best point, since a parameter that is right there often is elsewhere too.
    return first_admitted(history, [&](int /*refused*/) {
      return crossover(*schema_, history.best()->point, schema_->sample(rng), rng);
    });
  }

 private:
  struct Axis {
    double step = 0;          // signed: the direction to try first
    double influence = huge;  // how much its probes have moved the loss of late; unknown counts as most
    std::size_t turns = 0;    // that it has had; a sweep gives each parameter one
    double misses = 0;        // probes that did not help, in this turn
    bool gaining = false;     // its last probe helped
  };

  static constexpr std::size_t most_anchors = 64;  // a probe may finish many moves later
  static constexpr double most_misses = 8;         // options of a choice that are tried in one turn

  // What to try along a dimension, in order. Running trials use up the first, so the finer steps follow.
  std::vector<Coordinate> moves(std::size_t d, Coordinate from, Rng& rng) const {
    const Dimension& dimension = (*schema_)[d];
    std::vector<Coordinate> found;
    if (dimension.categorical()) {
      for (std::size_t level = 0; level <= dimension.last_level(); ++level) {
        if (level != from.level()) found.push_back(Coordinate::at_level(level));
      }
      rng.shuffle(found);
      return found;
    }
    const double unit = dimension.to_unit(from);
    const double finest = dimension.discrete() ? 1e-15 : settings_.tolerance;
    for (double stride = axes_[d].step; std::abs(stride) >= finest; stride /= 2) {
      const auto toward = [&](double to) {  // half way to a bound that is nearer
        return dimension.from_unit(to >= 0 && to <= 1 ? to : (unit + std::clamp(to, 0.0, 1.0)) / 2);
      };
      const std::array both{toward(unit + stride), toward(unit - stride)};
      if (both[0] == from && both[1] == from) break;
      found.insert(found.end(), both.begin(), both.end());
    }
    if (dimension.discrete() && from.level() > 0) found.push_back(Coordinate::at_level(from.level() - 1));
    if (from.level() < dimension.last_level()) found.push_back(Coordinate::at_level(from.level() + 1));
    return found;
  }

  // The one parameter in which two points differ, apart from those that it switches on or off.
  std::optional<std::size_t> only_difference(const Point& a, const Point& b) const {
    std::optional<std::size_t> found;
    for (std::size_t d = 0; d < a.size(); ++d) {
      if (a[d] == b[d] || !schema_->active(a, d) || !schema_->active(b, d)) continue;
      if (found) return std::nullopt;
      found = d;
    }
    return found;
  }

  // Accounts for a finished trial, as a probe or as a scout.
  void observe(const History& history, const Record& trial) {
    const Standing standing = history.standing(trial);
    const auto probed = std::ranges::find_if(anchors_, [&](const Standing& anchor) {
      return only_difference(history[anchor.number].point, trial.point).has_value();
    });
    const bool better = !anchors_.empty() && standing < anchors_.front() && !tied(history, standing, anchors_.front());
    if (probed == anchors_.end()) {
      scouts_.push_back(standing);
      if (better || std::cmp_greater_equal(scouts_.size(), settings_.initial_trials)) restart();
      return;
    }
    scouts_.clear();
    if (probed == anchors_.begin()) learn(history[probed->number], trial, better);
    if (!better) return;
    anchors_.push_front(standing);
    if (anchors_.size() > most_anchors) anchors_.pop_back();
  }

  // Adapts the step and the influence of the probe's parameter.
  void learn(const Record& anchor, const Record& probe, bool better) {
    const std::size_t d = *only_difference(anchor.point, probe.point);
    const Dimension& dimension = (*schema_)[d];
    Axis& axis = axes_[d];
    if (anchor.state == TrialState::complete && probe.state == TrialState::complete) {
      const double change = std::abs(half_gap(probe.value, anchor.value));
      axis.influence = axis.influence == huge ? change : axis.influence / 2 + change / 2;
    }
    if (dimension.categorical()) {
      axis.misses += 1;
      if (axis.misses >= std::min(most_misses, dimension.levels() - 1)) end_turn(axis);
    } else if (better) {
      const double stride = dimension.to_unit(probe.point[d]) - dimension.to_unit(anchor.point[d]);
      axis.step = axis.gaining ? 2 * stride : stride;
      axis.misses = 1;  // the way back is known to be worse
    } else if (++axis.misses >= 2) {
      axis.step /= 2;
      end_turn(axis);
    }
    axis.gaining = better;
    if (better) unsettle(axis);
  }

  static void end_turn(Axis& axis) {
    axis.misses = 0;
    ++axis.turns;
  }

  // A move shifts the best values of the other parameters, so those that had settled get another look.
  void unsettle(const Axis& moved) {
    for (Axis& axis : axes_) {
      if (&axis != &moved && std::abs(axis.step) < settings_.tolerance) axis.step = settings_.tolerance;
    }
  }

  void restart() {
    anchors_ = {*std::min_element(scouts_.begin(), scouts_.end())};
    scouts_.clear();
    for (Axis& axis : axes_) axis = {.step = settings_.step, .influence = axis.influence};
  }

  CoordinateDescent settings_;
  const Schema* schema_;
  std::vector<Axis> axes_;
  std::deque<Standing> anchors_;  // of this descent, the present one first
  std::vector<Standing> scouts_;  // that have finished since the last probe
  std::size_t seen_ = 0;
};

}  // namespace detail

HONE_INLINE AnySearcher::State CoordinateDescent::start(const Problem& problem) const {
  detail::check_at_least("CoordinateDescent", "initial_trials", initial_trials, 1);
  detail::check_between("CoordinateDescent", "step", step, 0, 1);
  detail::check_between("CoordinateDescent", "tolerance", tolerance, 0, step);
  return detail::start_search<detail::CoordinateDescentSearch>(*this, problem.schema);
}

HONE_INLINE Description CoordinateDescent::describe() const {
  return {"CoordinateDescent", {{"initial_trials", initial_trials}, {"step", step}, {"tolerance", tolerance}}};
}

}  // namespace hone
