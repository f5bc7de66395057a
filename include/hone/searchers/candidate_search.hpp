#pragma once

#include <algorithm>
#include <cmath>
#include <cstddef>
#include <functional>
#include <span>
#include <unordered_set>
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
      : history_(&history), schema_(&history.schema()), region_(&region), score_(std::move(score)), rng_(&rng) {}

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
      collect(48,
              [&] { return mutant(kept_[favouring_first(kept_.size())].second, rng_->uniform(-3, -1) - 0.5 * round); });
      keep_best();
    }
    return std::move(kept_.front().second);
  }

 private:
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

  // Until the batch has `size` points. Where `where` rules most out, it draws more.
  void collect(std::size_t size, const auto& draw) {
    const std::size_t draws = (size - batch_.size()) * (history_->problem().rule ? 8 : 1);
    for (std::size_t i = 0; i < draws && batch_.size() < size; ++i) {
      Point point = draw();
      if (seen_.insert(PointHash{}(point)).second && history_->admits(point)) batch_.push_back(std::move(point));
    }
  }

  void keep_best() {
    if (batch_.empty()) return;
    std::vector<float> rows;
    rows.reserve(batch_.size() * schema_->size());
    for (const Point& point : batch_) append_unit_row(*schema_, point, rows);
    const std::vector<double> scores = score_(unit_rows(rows, batch_.size()));
    for (std::size_t i = 0; i < scores.size(); ++i) {
      if (is_nan(scores[i])) continue;
      const auto place = std::ranges::find_if(kept_, [&](const auto& entry) { return entry.first < scores[i]; });
      kept_.emplace(place, scores[i], std::move(batch_[i]));
      if (kept_.size() > 6) kept_.pop_back();
    }
    batch_.clear();
  }

  const History* history_;
  const Schema* schema_;
  const Region* region_;
  Score score_;
  Rng* rng_;
  std::unordered_set<std::size_t> seen_;
  std::vector<Point> batch_;
  std::vector<std::pair<double, Point>> kept_;  // best first
};

}  // namespace hone::detail
