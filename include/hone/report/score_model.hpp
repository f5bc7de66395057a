// The surrogate model behind Analysis and the charts of the HTML report.
#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <set>
#include <string>
#include <string_view>
#include <utility>
#include <variant>
#include <vector>

#include <hone/report/importance.hpp>
#include <hone/report/training_data.hpp>
#include <hone/report/trial_forest.hpp>
#include <hone/study/trials.hpp>
#include <hone/support/error.hpp>
#include <hone/support/order.hpp>
#include <hone/surrogates/unit_table.hpp>

namespace hone::detail {

class ScoreModel {
 public:
  // The trials must outlive it.
  explicit ScoreModel(const Results& trials, std::size_t objective)
      : problem_(&trials.history().problem()),
        schema_(&trials.schema()),
        data_(trials.history(), objective),
        sign_(problem_->directions.sign(objective)),
        losses_(*schema_, data_.losses()),
        scored_levels_(schema_->size()) {
    if (data_.outcomes() != data_.losses()) outcomes_.emplace(*schema_, data_.outcomes());
    for (const Record* trial : data_.losses().trials) {
      for (std::size_t d = 0; d < schema_->size(); ++d) {
        if (schema_->active(trial->point, d)) scored_levels_[d].insert(level_key(d, trial->point[d]));
      }
    }
    Rng rng(1);
    for (int draw = 0; draw < most_draws && samples_.size() < sample_count; ++draw) {
      Point latent(schema_->size());
      for (std::size_t d = 0; d < latent.size(); ++d) latent[d] = (*schema_)[d].sample(rng);
      if (problem_->allows(realised(latent))) samples_.push_back(std::move(latent));
    }
    require(!samples_.empty(), "an analysis needs random points, but none passes the space's `where`");
    for (const Point& latent : samples_)
      usual_chance_ += data_.chance_of_a_score(unit_row(*schema_, realised(latent))) / to_double(samples_.size());
  }

  std::vector<Importance> importance() const {
    std::vector<double> effects(schema_->size());
    std::vector<double> draws(schema_->size());
    Rng rng(2);
    for (Point latent : samples_) {
      const Point point = realised(latent);
      const double here = outcome_at(point);
      for (std::size_t d = 0; d < effects.size(); ++d) {
        for (int repeat = 0; repeat < (effects.size() < 20 ? 4 : 1); ++repeat) {
          const Coordinate kept = std::exchange(latent[d], (*schema_)[d].sample(rng));
          const Point moved = realised(latent);
          latent[d] = kept;
          if (!problem_->allows(moved)) continue;
          draws[d] += 1;
          if (moved != point) effects[d] += square(outcome_at(moved) - here);
        }
      }
    }
    double total = 0;
    for (std::size_t d = 0; d < effects.size(); ++d) total += effects[d] /= std::max(draws[d], 1.0);
    std::vector<Importance> shares;
    for (const std::size_t d : order_by(effects.size(), [&](std::size_t i) { return -effects[i]; })) {
      shares.push_back({(*schema_)[d].path, total > 0 ? effects[d] / total : 0});
    }
    return shares;
  }

  std::vector<Dependence> partial_dependence(std::string_view path, std::size_t resolution) const {
    const std::size_t d = schema_->index_of(path);
    std::vector<Dependence> curve;
    for (const Coordinate at : ticks((*schema_)[d], resolution)) {
      if (const auto mean = mean_at(d, at)) curve.push_back({(*schema_)[d].value(at), *mean});
    }
    return curve;
  }

  // Every level, or `resolution` values from end to end.
  static std::vector<Coordinate> ticks(const Dimension& dimension, std::size_t resolution) {
    require(resolution >= 2, "resolution is {}, but must be at least 2", resolution);
    const bool every = dimension.categorical() || dimension.levels() <= to_double(resolution);
    const auto* range = std::get_if<RealRange>(&dimension.range());
    const double margin = range != nullptr && range->normal ? 0.01 : 0;
    std::vector<Coordinate> all;
    for (std::uint64_t i = 0; i < (every ? dimension.last_level() + 1 : resolution); ++i) {
      const Coordinate at =
          every ? Coordinate::at_level(i)
                : dimension.from_unit(margin + (1 - 2 * margin) * to_double(i) / to_double(resolution - 1));
      if (all.empty() || all.back() != at) all.push_back(at);
    }
    return all;
  }

  // The mean score of the points that do not fail, with one dimension held. Empty if there are next to none of those.
  std::optional<double> mean_at(std::size_t d, Coordinate at) const {
    if (!was_scored(d, at)) return std::nullopt;
    double sum = 0;
    double chances = 0;
    double count = 0;
    for (std::size_t i = 0; i < samples_.size(); ++i) {
      Point latent = samples_[i];
      activate(latent, d, i);
      latent[d] = at;
      const Point point = realised(latent);
      if (!problem_->allows(point)) continue;
      const std::vector<float> row = unit_row(*schema_, point);
      const double chance = data_.chance_of_a_score(row);
      sum += chance * losses_.scaled_at(row);
      chances += chance;
      count += 1;
    }
    if (chances <= count * usual_chance_ / 4) return std::nullopt;
    return sign_ * losses_.unscaled(sum / chances);
  }

  // Whether any trial with a score had this option or, for a number, had the parameter active.
  bool was_scored(std::size_t d, Coordinate at) const { return scored_levels_[d].contains(level_key(d, at)); }

  // Significant at about 2%.
  bool predictive() const { return outcomes().skill() > 2; }

  const TrainingData& data() const { return data_; }

 private:
  static constexpr std::size_t sample_count = 512;
  static constexpr int most_draws = 100'000;  // for a `where` that is seldom true

  const TrialForest& outcomes() const { return outcomes_ ? *outcomes_ : losses_; }
  double outcome_at(const Point& point) const { return outcomes().scaled_at(unit_row(*schema_, point)); }
  std::uint64_t level_key(std::size_t d, Coordinate at) const { return (*schema_)[d].categorical() ? at.level() : 0; }

  // A latent point has a value in every dimension, ready for when that becomes active.
  Point realised(const Point& latent) const {
    return schema_->build([&](std::size_t d) { return latent[d]; });
  }

  void activate(Point& latent, std::size_t d, std::size_t turn) const {
    for (; (*schema_)[d].condition; d = (*schema_)[d].condition->parent) {
      const Condition& condition = *(*schema_)[d].condition;
      if (!condition.holds(latent.data()))
        latent[condition.parent] = Coordinate::at_level(condition.levels[turn % condition.levels.size()]);
    }
  }

  const Problem* problem_;
  const Schema* schema_;
  TrainingData data_;
  double sign_;
  TrialForest losses_;
  std::optional<TrialForest> outcomes_;  // if they are not just the losses
  std::vector<std::set<std::uint64_t>> scored_levels_;
  std::vector<Point> samples_;  // latent points, drawn from the priors
  double usual_chance_ = 0;     // that a sample gives a score
};

}  // namespace hone::detail
