// The model of the tree-structured Parzen estimator (Bergstra et al. 2011).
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

namespace hone::detail {

// How much denser the good trials lie at a point than the others do.
// Running trials count among the others, which spreads a batch out.
class DensityRatio {
 public:
  static constexpr std::size_t most_good = 25;

  // `good` holds trial numbers, best first, and is not empty. The table must be up to date.
  // `breadth` scales the part of the kernels' variance that follows the spread of the good trials.
  DensityRatio(const History& history, const UnitTable& table, std::span<const std::size_t> good, double breadth = 1)
      : DensityRatio(history, good_kernels(history, table, good, breadth), other_rows(history, table, good)) {}

  // A draw from the good trials' density. Values that suit one part of a Pareto front often suit another, so with
  // several objectives two draws are crossed. An occasional long mutation finds disconnected parts of the front.
  Point sample(Rng& rng) const {
    Point point = good_.sample(rng);
    if (history_->objectives() <= 1) return point;
    point = crossover(history_->schema(), point, good_.sample(rng), rng);
    return rng.chance(jump_chance) ? mutate(history_->schema(), std::move(point), jump_width, rng) : point;
  }

  // Higher is more promising. The others count for a little more, so that a crowded place loses its appeal.
  // The good trials of a front are chosen to lie apart, and need no such help.
  double score(const Point& point) const {
    const std::vector<float> row = unit_row(history_->schema(), point);
    return good_.log_density(row) - (history_->objectives() > 1 ? 1 : crowding_power) * others_.log_density(row);
  }

  // The most promising new point among some draws.
  Proposal best_of(int candidates, std::invocable auto&& draw) const {
    Proposal best = Proposal::any();
    double best_score = -huge;
    for (int draws = draws_per_candidate * candidates; draws > 0 && candidates > 0; --draws) {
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
  // Only the latest of the others are kept, which bounds the cost. Like the candidates, they lie near the good trials.
  static constexpr std::size_t most_others = 255;

  static constexpr int draws_per_candidate = 5;  // at most, since a draw may be old or ruled out
  static constexpr double crowding_power = 1.2;
  static constexpr double jump_chance = 0.2;
  static constexpr double jump_width = 0.4;

  // The good trial of rank r weighs r^-rank_decay, and a kernel's variance has this share of the good trials' variance.
  // All of a Pareto front deserves attention, and much of its spread is its length rather than uncertainty.
  struct Weighting {
    double rank_decay;
    double variance_share;
  };
  static constexpr Weighting one_objective{1.5, 0.5};
  static constexpr Weighting several_objectives{0.5, 0.25};
  static constexpr double prior_weight = 0.5;  // in good trials of mean weight

  // The floor of a bandwidth is base_bandwidth / (good trials + 1). Late in a search it also falls as 1 / √trials.
  static constexpr double base_bandwidth = 0.5;
  static constexpr double late_trials = 170;
  static constexpr double least_redraw_chance = 0.1;        // of an option
  static constexpr double least_bandwidth_in_levels = 0.4;  // wide enough to reach the next level

  struct Kernels {
    std::vector<UnitRow> rows;
    std::vector<double> weights;
    std::vector<double> bandwidths;
  };

  DensityRatio(const History& history, const Kernels& good, const std::vector<UnitRow>& others)
      : history_(&history),
        good_(history.schema(), good.rows, good.weights, good.bandwidths),
        others_(history.schema(), others, std::vector(others.size() + 1, 1.0), good.bandwidths) {}

  static Kernels good_kernels(const History& history, const UnitTable& table, std::span<const std::size_t> good,
                              double breadth) {
    Kernels kernels{std::vector<UnitRow>(good.size()), std::vector<double>(good.size() + 1),
                    std::vector<double>(history.schema().size())};
    const Weighting weighting = history.objectives() > 1 ? several_objectives : one_objective;
    const double share = breadth * weighting.variance_share;
    double total = 0;
    for (std::size_t i = 0; i < good.size(); ++i) {
      kernels.rows[i] = table[good[i]];
      total += kernels.weights[i] = std::pow(to_double(i + 1), -weighting.rank_decay);
    }
    kernels.weights.back() = prior_weight * total / to_double(good.size());
    for (std::size_t d = 0; d < kernels.bandwidths.size(); ++d)
      kernels.bandwidths[d] = bandwidth(history, kernels, d, share);
    return kernels;
  }

  // From a share of the good trials' variance, and a floor that sinks as trials accrue.
  static double bandwidth(const History& history, const Kernels& good, std::size_t d, double share) {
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
    if (dimension.categorical()) return least_redraw_chance + base_bandwidth / (count + 1);
    const double variance = count > 0 ? std::max(0.0, squares / weight - square(sum / weight)) : 0;
    const double late = std::min(1.0, std::sqrt(late_trials / to_double(history.finished().size())));
    const double spread = std::sqrt(share * variance + square(base_bandwidth * late / (count + 1)));
    if (!dimension.discrete()) return spread;
    const auto [from, to] = dimension.cell(dimension.from_unit(count > 0 ? sum / weight : 0.5));
    return std::max(spread, least_bandwidth_in_levels * (to - from));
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

}  // namespace hone::detail
