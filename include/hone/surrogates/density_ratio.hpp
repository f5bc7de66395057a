#pragma once

#include <algorithm>
#include <cmath>
#include <cstddef>
#include <span>
#include <utility>
#include <vector>

#include <hone/core/history.hpp>
#include <hone/core/mutation.hpp>
#include <hone/core/searcher.hpp>
#include <hone/surrogates/parzen.hpp>
#include <hone/surrogates/unit_table.hpp>

namespace hone {

// TPE's model: how much denser the good trials lie at a point than the others do.
// Running trials count among the others, which spreads a batch out.
class DensityRatio {
 public:
  static constexpr std::size_t most_good = 25;

  // `good` holds trial numbers, best first, and is not empty. The table must be up to date.
  // `breadth` scales the part of the kernels' variance that follows the spread of the good trials.
  DensityRatio(const History& history, const UnitTable& table, std::span<const std::size_t> good, double breadth = 1)
      : DensityRatio(history, good_kernels(history, table, good, breadth), other_rows(history, table, good)) {}

  // Along a Pareto front, what one stretch has learnt often helps another, so there draws are crossed.
  // An odd long jump finds the stretches that are not joined to it.
  Point sample(Rng& rng) const {
    Point point = good_.sample(rng);
    if (history_->objectives() <= 1) return point;
    point = crossover(history_->schema(), point, good_.sample(rng), rng);
    return rng.chance(0.2) ? mutate(history_->schema(), std::move(point), 0.4, rng) : point;
  }

  // Higher is more promising. The others count for a little more, so that a crowded place loses its appeal.
  // The good trials of a front are chosen to lie apart, and need no such help.
  double score(const Point& point) const {
    const std::vector<float> row = unit_row(history_->schema(), point);
    return good_.log_density(row) - (history_->objectives() > 1 ? 1 : 1.2) * others_.log_density(row);
  }

  // The most promising new point among some draws.
  Proposal best_of(int candidates, std::invocable auto&& draw) const {
    Proposal best = Proposal::any();
    double best_score = -huge;
    for (int draws = 5 * candidates; draws > 0 && candidates > 0; --draws) {
      Point point = draw();
      if (!history_->admits(point)) continue;
      --candidates;
      if (const double promise = score(point); promise > best_score) {
        best_score = promise;
        best = std::move(point);
      }
    }
    return best;
  }

 private:
  // Only the latest are kept: candidates lie near the good trials, and so did these. It levels the cost off.
  static constexpr std::size_t most_others = 255;

  struct Kernels {
    std::vector<UnitRow> rows;
    std::vector<double> weights;
    std::vector<double> widths;
  };

  DensityRatio(const History& history, const Kernels& good, const std::vector<UnitRow>& others)
      : history_(&history),
        good_(history.schema(), good.rows, good.weights, good.widths),
        others_(history.schema(), others, std::vector(others.size() + 1, 1.0), good.widths) {}

  static Kernels good_kernels(const History& history, const UnitTable& table, std::span<const std::size_t> good,
                              double breadth) {
    Kernels kernels{std::vector<UnitRow>(good.size()), std::vector<double>(good.size() + 1),
                    std::vector<double>(history.schema().size())};
    // All of a front deserves attention, and much of its spread is its length rather than doubt.
    const bool front = history.objectives() > 1;
    const double decay = front ? 0.5 : 1.5;
    const double share = breadth * (front ? 0.25 : 0.5);
    double total = 0;
    for (std::size_t i = 0; i < good.size(); ++i) {
      kernels.rows[i] = table[good[i]];
      total += kernels.weights[i] = std::pow(detail::to_double(i + 1), -decay);
    }
    kernels.weights.back() = 0.5 * total / detail::to_double(good.size());
    for (std::size_t d = 0; d < kernels.widths.size(); ++d) kernels.widths[d] = width(history, kernels, d, share);
    return kernels;
  }

  // A share of the good trials' variance, over a floor that sinks as evidence grows.
  static double width(const History& history, const Kernels& good, std::size_t d, double share) {
    double count = 0;
    double weight = 0;
    double sum = 0;
    double squares = 0;
    for (std::size_t i = 0; i < good.rows.size(); ++i) {
      const double unit = good.rows[i][d];
      if (unit == inactive_unit) continue;
      count += 1;
      weight += good.weights[i];
      sum += good.weights[i] * unit;
      squares += good.weights[i] * unit * unit;
    }
    const Dimension& dimension = history.schema()[d];
    if (dimension.categorical()) return 0.1 + 0.5 / (count + 1);
    const double variance = count > 0 ? std::max(0.0, squares / weight - detail::square(sum / weight)) : 0;
    const double late = std::min(1.0, std::sqrt(170 / detail::to_double(history.finished().size())));
    const double spread = std::sqrt(share * variance + detail::square(0.5 * late / (count + 1)));
    if (!dimension.discrete()) return spread;
    const auto [from, to] = dimension.cell(dimension.from_unit(count > 0 ? sum / weight : 0.5));
    return std::max(spread, 0.4 * (to - from));  // wide enough to reach the next level
  }

  static std::vector<UnitRow> other_rows(const History& history, const UnitTable& table,
                                         std::span<const std::size_t> good) {
    std::vector<UnitRow> rows(std::min(most_others, history.counted() - good.size()));
    std::size_t filled = 0;
    for (const auto* numbers : {&history.pending(), &history.finished()}) {
      for (std::size_t i = numbers->size(); i-- > 0 && filled < rows.size();) {
        if (std::count(good.begin(), good.end(), (*numbers)[i]) == 0) rows[filled++] = table[(*numbers)[i]];
      }
    }
    return rows;
  }

  const History* history_;
  Parzen good_;
  Parzen others_;
};

}  // namespace hone
