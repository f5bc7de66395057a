#pragma once

#include <algorithm>
#include <cmath>
#include <cstddef>
#include <functional>
#include <span>
#include <utility>
#include <vector>

#include <hone/core/mutation.hpp>
#include <hone/core/searcher.hpp>
#include <hone/surrogates/region.hpp>
#include <hone/surrogates/unit_table.hpp>

namespace hone::detail {

// Maximises a score over the new points of a region: random ones and mutations of good trials first, then ever
// smaller mutations of the best so far. Points are scored as they would be tried, so no rounding comes after.
class CandidateSearch {
 public:
  using Score = std::function<std::vector<double>(std::span<const UnitRow>)>;

  CandidateSearch(const History& history, const Region& region, Score score, Rng& rng)
      : history_(&history),
        schema_(&history.schema()),
        region_(&region),
        score_(std::move(score)),
        rng_(&rng),
        seen_(1024 * draws_each()) {}

  // `parents` are trial numbers, best first.
  Proposal best(std::span<const std::size_t> parents) {
    collect(64, [&] {
      return schema_->build([&](std::size_t d) { return at(d, rng_->uniform(region_->low[d], region_->high[d])); });
    });
    collect(192, [&] {
      return mutant((*history_)[parents[favouring_first(parents.size())]].point, rng_->uniform(-3.5, -0.8));
    });
    keep_best();
    if (kept_.empty()) return Proposal::any();
    for (int round = 0; round < 4; ++round) {
      collect(48, [&] { return mutant(kept_[favouring_first(kept_.size())], rng_->uniform(-3, -1) - 0.5 * round); });
      keep_best();
    }
    return std::move(kept_.front());
  }

 private:
  static constexpr std::size_t most_kept = 6;

  Coordinate at(std::size_t d, double unit) const {
    return (*schema_)[d].from_unit(std::clamp(unit, region_->low[d], region_->high[d]));
  }

  std::size_t favouring_first(std::size_t count) { return to_size(to_double(count) * square(rng_->uniform())); }

  // Steps stop at a bound instead of turning back, since the best often lies on one.
  Point mutant(Point point, double log_width) {
    const std::vector<std::size_t> movable = movable_dimensions(*schema_, point);
    if (movable.empty()) return point;
    const std::size_t certain = movable[rng_->below(movable.size())];
    const double share = rng_->uniform() * std::min(0.5, 8.0 / to_double(movable.size()));
    const double width = std::exp(log_width);
    for (const std::size_t d : movable) {
      const Dimension& dimension = (*schema_)[d];
      if (d != certain && !rng_->chance(dimension.categorical() ? share / 2 : share)) continue;
      const double step = std::max(width * region_->width(d), 0.8 / dimension.levels());
      point[d] = dimension.categorical() ? nudge(dimension, point[d], 0, *rng_)
                                         : at(d, dimension.to_unit(point[d]) + step * rng_->normal());
    }
    schema_->complete(point, *rng_);
    return point;
  }

  // Where `where` rules most points out, it draws more.
  std::size_t draws_each() const { return history_->problem().rule ? 8 : 1; }

  // The table has over twice as many slots as there are draws.
  [[gnu::noinline]] void offer(Point point) {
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
  Score score_;
  Rng* rng_;
  std::vector<std::size_t> seen_;  // hashes
  std::vector<Point> batch_;
  std::vector<Point> kept_;  // best first
  std::vector<double> kept_scores_;
};

}  // namespace hone::detail
