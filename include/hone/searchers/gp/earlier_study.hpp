// Transfer learning: what a related study suggests for this one.
#pragma once

#include <algorithm>
#include <cstddef>
#include <memory>
#include <optional>
#include <span>
#include <vector>

#include <hone/core/history.hpp>
#include <hone/searchers/gp/observations.hpp>
#include <hone/searchers/gp/plan.hpp>
#include <hone/searchers/gp/space_model.hpp>
#include <hone/support/error.hpp>
#include <hone/surrogates/leaders.hpp>
#include <hone/surrogates/ranking.hpp>

namespace hone::detail {

// A point of another space in this one, by path and value. A number out of range moves to the nearest bound.
// What has no counterpart is unset.
inline Point carry_over(const Schema& from, const Point& point, const Schema& to) {
  Point carried(to.size());
  for (std::size_t source = 0; source < from.size(); ++source) {
    const auto d = to.find(from[source].path);
    if (!d || !from.active(point, source)) continue;
    const Value value = from[source].value(point[source]);
    if (const auto exact = to[*d].find(value)) {
      carried[*d] = *exact;
    } else if (const auto number = value.as<double>(); number && is_finite(*number) && !to[*d].categorical()) {
      carried[*d] = to[*d].nearest(*number);
    }
  }
  return carried;
}

// Fills what is unset with the middle of its range.
inline Point filled_with_middles(const Schema& schema, const Point& partial) {
  return schema.build(
      [&](std::size_t d) { return schema[d].holds(partial[d]) ? partial[d] : schema[d].from_unit(0.5); });
}

// The best trials of a study, and its first ones, which are the most spread out and so show where not to look.
inline std::vector<Standing> best_and_first_trials(const History& history) {
  constexpr std::size_t most_best = 32;
  constexpr std::size_t most_in_all = 96;
  Leaders leaders(most_best);
  leaders.update(history);
  std::vector<Standing> sample = leaders.best();
  for (const std::size_t number : history.finished()) {
    if (sample.size() < most_in_all && !has_trial(sample, number)) sample.push_back(history.standing(history[number]));
  }
  rank(history, sample);
  return sample;
}

// Either may be empty.
struct EarlierStudy {
  std::optional<Point> best;
  RowFunction posterior_mean;
};

// The schema and the plan must outlive the result.
inline EarlierStudy learn_from_earlier(const Schema& schema, const GpPlan& plan) {
  if (plan.earlier.history() == nullptr) return {};
  const History& earlier = *plan.earlier.history();
  require(earlier.objectives() <= 1, "the earlier study has {} objectives, but must have one", earlier.objectives());
  require(std::any_of(schema.begin(), schema.end(),
                      [&](const Dimension& each) { return earlier.schema().find(each.path).has_value(); }),
          "the earlier study shares no parameter's path with this one");
  if (earlier.best() == nullptr) return {};
  const auto carried = [&](std::size_t number) {
    return filled_with_middles(schema, carry_over(earlier.schema(), earlier[number].point, schema));
  };
  const Point best = carried(earlier.best()->number);

  const std::vector<Standing> sample = best_and_first_trials(earlier);
  std::vector<float> rows;
  for (const Standing& standing : sample) append_unit_row(schema, carried(standing.number), rows);
  const Observations observations = loss_observations(earlier, sample, unit_rows(rows, sample.size()), 0, plan.tuning);
  if (!observations.informative) return {best, {}};
  const SpacePrior prior(schema, plan, Region(schema), plan.tuning.earlier_prior_mean);
  const SharedPosterior posterior =
      std::make_shared<const SpacePosterior>(prior, observations, prior.fit(observations));
  return {best, [posterior](std::span<const UnitRow> at) { return posterior->predict(at).means; }};
}

}  // namespace hone::detail
