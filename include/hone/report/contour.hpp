// The modelled score over two parameters, with the others held at their best.
#pragma once

#include <algorithm>
#include <cstddef>
#include <optional>
#include <utility>
#include <vector>

#include <hone/core/history.hpp>
#include <hone/report/score_model.hpp>
#include <hone/report/trial_forest.hpp>

namespace hone::detail {

struct Contour {
  struct Axis {
    std::size_t dimension;
    std::vector<Coordinate> ticks;
  };

  struct Cell {
    std::optional<double> score{};  // empty if it is lost, untried, or not in the space
    bool lost = false;              // most trials near it fail or break a constraint
  };

  Axis x;
  Axis y;
  std::vector<std::vector<Cell>> rows{};  // by y, then by x
};

// Averaging over the other parameters can put the best region where no good trial is. This is a cut through the best
// trial instead, of a model that passes through every trial and never promises more than the best one achieved.
class ContourModel {
 public:
  // `ranked` are the numbers of the successes, best first. There must be one.
  ContourModel(const History& history, const ScoreModel& analysis, const std::vector<std::size_t>& ranked,
               std::size_t objective)
      : problem_(&history.problem()),
        analysis_(&analysis),
        best_(&history[ranked.front()]),
        sign_(problem_->directions.sign(objective)),
        best_loss_(history.mean_loss(*best_, objective)),
        losses_(schema(), losses(), TrialForest::Fit::interpolating),
        held_(schema().size()) {
    Examples lost{{best_}, {0}};
    for (const Record* trial : analysis.data().finished()) {
      if (trial->point == best_->point) continue;
      lost.trials.push_back(trial);
      lost.targets.push_back(analysis.data().lost(*trial) ? 1 : 0);
    }
    if (std::ranges::max(lost.targets) > 0) lost_share_.emplace(schema(), lost, TrialForest::Fit::interpolating);
    // A parameter that the best trial lacks is held as in the best trial that has it.
    for (std::size_t d = 0; d < held_.size(); ++d) {
      const auto holder =
          std::ranges::find_if(ranked, [&](std::size_t n) { return schema().active(history[n].point, d); });
      held_[d] = holder != ranked.end() ? history[*holder].point[d] : schema()[d].from_unit(0.5);
    }
  }

  // Over the first two of the dimensions that the best trial has and that span a surface.
  std::optional<Contour> over_first_of(std::vector<std::size_t> dimensions) const {
    std::erase_if(dimensions,
                  [&](std::size_t d) { return !schema().active(best_->point, d) || schema()[d].constant(); });
    for (std::size_t second = 1; second < std::min<std::size_t>(dimensions.size(), 6); ++second) {
      for (std::size_t first = 0; first < second; ++first) {
        if (auto contour = over(axis(dimensions[first]), axis(dimensions[second]))) return contour;
      }
    }
    return std::nullopt;
  }

 private:
  static constexpr std::size_t resolution = 40;
  static constexpr std::size_t most_cells = 5000;

  const Schema& schema() const { return problem_->schema; }

  // Only of trials that could have won, since the score of an infeasible one would colour its feasible neighbours.
  Examples losses() const {
    Examples kept{{best_}, {best_loss_}};
    const auto& [trials, targets] = analysis_->data().losses();
    for (std::size_t i = 0; i < trials.size(); ++i) {
      if (!sets_a_bar(*trials[i]) || trials[i]->point == best_->point) continue;
      kept.trials.push_back(trials[i]);
      kept.targets.push_back(targets[i]);
    }
    return kept;
  }

  // The best trial lies on the grid.
  Contour::Axis axis(std::size_t d) const {
    std::vector<Coordinate> ticks = ScoreModel::ticks(schema()[d], resolution);
    if (const Coordinate own = best_->point[d]; std::ranges::find(ticks, own) == ticks.end()) {
      const auto number = [&](Coordinate at) { return schema()[d].number(at); };
      ticks.insert(std::ranges::lower_bound(ticks, number(own), {}, number), own);
    }
    return {d, std::move(ticks)};
  }

  std::optional<Contour> over(Contour::Axis x, Contour::Axis y) const {
    if (x.ticks.size() * y.ticks.size() > most_cells) return std::nullopt;
    Contour contour{std::move(x), std::move(y)};
    std::size_t filled = 0;
    Point latent = held_;
    for (const Coordinate up : contour.y.ticks) {
      latent[contour.y.dimension] = up;
      std::vector<Contour::Cell>& row = contour.rows.emplace_back();
      for (const Coordinate across : contour.x.ticks) {
        latent[contour.x.dimension] = across;
        row.push_back(cell(schema().build([&](std::size_t d) { return latent[d]; }), contour));
        filled += row.back().score || row.back().lost ? 1U : 0U;
      }
    }
    if (filled <= std::max(contour.x.ticks.size(), contour.y.ticks.size())) return std::nullopt;
    return contour;
  }

  Contour::Cell cell(const Point& point, const Contour& contour) const {
    const auto both = [&](const auto& holds) { return holds(contour.x.dimension) && holds(contour.y.dimension); };
    if (!both([&](std::size_t d) { return schema().active(point, d); }) || !problem_->allows(point)) return {};
    const std::vector<float> row = unit_row(schema(), point);
    if (lost_share_ && lost_share_->at(row) >= 0.5) return {.lost = true};
    if (point != best_->point && !both([&](std::size_t d) { return analysis_->was_scored(d, point[d]); })) return {};
    return {sign_ * std::max(losses_.at(row), best_loss_)};
  }

  const Problem* problem_;
  const ScoreModel* analysis_;
  const Record* best_;
  double sign_;
  double best_loss_;
  TrialForest losses_;
  std::optional<TrialForest> lost_share_;
  Point held_;  // has a value in every dimension, ready for when that becomes active
};

}  // namespace hone::detail
