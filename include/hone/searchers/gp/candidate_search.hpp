// The inner optimiser, which maximises an acquisition.
#pragma once

#include <algorithm>
#include <cmath>
#include <cstddef>
#include <span>
#include <utility>
#include <vector>

#include <hone/core/mutation.hpp>
#include <hone/core/searcher.hpp>
#include <hone/searchers/gp/region.hpp>
#include <hone/searchers/gp/tuning.hpp>
#include <hone/surrogates/unit_table.hpp>

namespace hone::detail {

// Maximises a score over the new points of a region: random ones and mutations of good trials first, then ever
// smaller mutations of the best so far. Points are scored as they would be tried, so no rounding comes after.
class CandidateSearch {
 public:
  CandidateSearch(const History& history, const Region& region, RowFunction score, const GpTuning& tuning, Rng& rng)
      : history_(&history),
        schema_(&history.schema()),
        region_(&region),
        score_(std::move(score)),
        tuning_(&tuning),
        rng_(&rng),
        seen_(hash_slots * draws_each()) {}

  // `parents` are trial numbers, best first.
  Proposal best(std::span<const std::size_t> parents) {
    collect(random_candidates, [&] {
      return schema_->build([&](std::size_t d) { return at(d, rng_->uniform(region_->low[d], region_->high[d])); });
    });
    collect(first_batch, [&] {
      const double log_step = rng_->uniform(tuning_->least_log_step, tuning_->most_log_step);
      return mutant((*history_)[parents[favouring_first(parents.size())]].point, log_step);
    });
    keep_best();
    if (kept_.empty()) return Proposal::any();
    for (int round = 0; round < refinements; ++round) {
      collect(refinement_batch, [&] {
        const double log_step = rng_->uniform(tuning_->least_log_refinement, tuning_->most_log_refinement);
        return mutant(kept_[favouring_first(kept_.size())], log_step - tuning_->refinement_decay * round);
      });
      keep_best();
    }
    return std::move(kept_.front());
  }

 private:
  static constexpr std::size_t random_candidates = 64;
  static constexpr std::size_t first_batch = 192;  // those, and mutations of the parents
  static constexpr int refinements = 4;
  static constexpr std::size_t refinement_batch = 48;
  static constexpr std::size_t most_kept = 6;
  static constexpr std::size_t hash_slots = 1024;  // a power of two, and over twice the number of draws

  // Beside one parameter, a mutation moves each other with a random chance of up to a half, and about 8 at most.
  static constexpr double most_moved_share = 0.5;
  static constexpr double most_moved = 8;
  static constexpr double least_step_in_levels = 0.8;

  Coordinate at(std::size_t d, double unit) const {
    return (*schema_)[d].from_unit(std::clamp(unit, region_->low[d], region_->high[d]));
  }

  // A random index below `count`, where low ones are likelier.
  std::size_t favouring_first(std::size_t count) { return to_size(to_double(count) * square(rng_->uniform())); }

  // Steps stop at a bound instead of turning back, since the best often lies on one.
  Point mutant(Point point, double log_width) {
    const std::vector<std::size_t> movable = movable_dimensions(*schema_, point);
    if (movable.empty()) return point;
    const std::size_t certain = movable[rng_->below(movable.size())];
    const double share = rng_->uniform() * std::min(most_moved_share, most_moved / to_double(movable.size()));
    const double width = std::exp(log_width);
    for (const std::size_t d : movable) {
      const Dimension& dimension = (*schema_)[d];
      if (d != certain && !rng_->chance(dimension.categorical() ? share / 2 : share)) continue;
      const double step = std::max(width * region_->width(d), least_step_in_levels / dimension.levels());
      point[d] = dimension.categorical() ? nudge(dimension, point[d], 0, *rng_)
                                         : at(d, dimension.to_unit(point[d]) + step * rng_->normal());
    }
    schema_->complete(point, *rng_);
    return point;
  }

  // Draws for each candidate wanted. A space's `where` may rule most of them out.
  std::size_t draws_each() const { return history_->problem().rule ? 8 : 1; }

  // Adds the point to the batch, unless it was drawn before or cannot be the next trial.
  void offer(Point point) {
    const std::size_t hash = PointHash{}(point) | 1;
    std::size_t slot = hash >> 1;
    while (seen_[slot &= seen_.size() - 1] != 0 && seen_[slot] != hash) ++slot;
    if (std::exchange(seen_[slot], hash) == 0 && history_->admits(point)) batch_.push_back(std::move(point));
  }

  // Until the batch has `size` points.
  void collect(std::size_t size, const auto& draw) {
    const std::size_t draws = (size - batch_.size()) * draws_each();
    for (std::size_t i = 0; i < draws && batch_.size() < size; ++i) offer(draw());
  }

  // Scores the batch, and merges it into the candidates that are kept.
  void keep_best() {
    if (batch_.empty()) return;
    std::vector<float> rows;
    rows.reserve(batch_.size() * schema_->size());
    for (const Point& point : batch_) append_unit_row(*schema_, point, rows);
    const std::vector<double> scores = score_(unit_rows(rows, batch_.size()));
    for (std::size_t i = 0; i < scores.size(); ++i) {
      if (is_nan(scores[i]) || (kept_.size() == most_kept && scores[i] <= kept_scores_.back())) continue;
      if (kept_.size() < most_kept) {
        kept_.emplace_back();
        kept_scores_.push_back(0);
      }
      std::size_t place = kept_.size() - 1;
      for (; place > 0 && kept_scores_[place - 1] < scores[i]; --place) {
        kept_[place] = std::move(kept_[place - 1]);
        kept_scores_[place] = kept_scores_[place - 1];
      }
      kept_[place] = std::move(batch_[i]);
      kept_scores_[place] = scores[i];
    }
    batch_.clear();
  }

  const History* history_;
  const Schema* schema_;
  const Region* region_;
  RowFunction score_;
  const GpTuning* tuning_;
  Rng* rng_;
  std::vector<std::size_t> seen_;  // an open-addressed set of hashes, where 0 is an empty slot
  std::vector<Point> batch_;
  std::vector<Point> kept_;  // best first
  std::vector<double> kept_scores_;
};

}  // namespace hone::detail
