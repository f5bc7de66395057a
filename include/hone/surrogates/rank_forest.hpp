// The random forest with which `Smac` models a search.
#pragma once

#include <algorithm>
#include <cmath>
#include <cstddef>
#include <numeric>
#include <span>
#include <vector>

#include <hone/core/history.hpp>
#include <hone/models/tree_builder.hpp>
#include <hone/support/eigen.hpp>
#include <hone/support/numeric.hpp>
#include <hone/support/random.hpp>
#include <hone/surrogates/normal_tail.hpp>
#include <hone/surrogates/ranking.hpp>
#include <hone/surrogates/unit_table.hpp>

namespace hone::detail {

// A forest whose trees disagree where little is known. It learns the logarithm of a trial's rank,
// which stretches the best results apart and gives failed, infeasible and many-valued trials a place too.
class RankForest {
 public:
  // `ranked` is best first, and not empty. The table must be up to date.
  RankForest(const History& history, const UnitTable& table, std::span<const Standing> ranked, int trees, Rng& rng)
      : schema_(&history.schema()) {
    std::vector<UnitRow> rows;
    std::vector<double> targets = tied_ranks(history, ranked);
    for (const Standing& standing : ranked) rows.push_back(table[standing.number]);
    for (const std::size_t number : history.pending()) {  // taken to be middling, which spreads a batch out
      rows.push_back(table[number]);
      targets.push_back(to_double(ranked.size()) / 2);
    }
    for (double& target : targets) target = std::log(target + rank_offset);
    best_ = targets.front();

    const Eigen::VectorXd y = Eigen::Map<const Eigen::VectorXd>(targets.data(), std::ssize(targets));
    Eigen::MatrixXd x(y.size(), std::ssize(*schema_));
    Eigen::VectorXd failed(std::ssize(ranked));
    for (Eigen::Index i = 0; const Standing& each : ranked) failed[i++] = each.tier == Standing::Tier::failed ? 1 : 0;
    for (int tree = 0; tree < trees; ++tree) {
      const Codes& codes = codes_.emplace_back(shuffled_codes(rng));
      for (Eigen::Index i = 0; i < x.rows(); ++i) {
        const Encoded row{rows[to_size(i)], codes};
        for (Eigen::Index d = 0; d < x.cols(); ++d) x(i, d) = row[to_size(d)];
      }
      const TreeBuilder builder(x, y, {.thresholds = Thresholds::random});
      trees_.push_back(builder.grow(rng, bootstrap_counts(y.size(), rng)));
      if (ranked.back().tier != Standing::Tier::failed) continue;
      const Eigen::MatrixXd finished = x.topRows(failed.size());
      const TreeBuilder classifier(finished, failed, {.thresholds = Thresholds::random});
      failure_trees_.push_back(classifier.grow(rng, bootstrap_counts(failed.size(), rng)));
    }
  }

  // The expected improvement over the best trial, if the trees' predictions are taken for a normal distribution.
  // Trees disagree most between a failure and a good trial beside it, which would attract the search. So it is
  // multiplied by the majority by which a second forest predicts success, and is negative without such a majority.
  double acquisition(const Point& point) const {
    const std::vector<float> row = unit_row(*schema_, point);
    double sum = 0;
    double squares = 0;
    for (std::size_t tree = 0; tree < trees_.size(); ++tree) {
      const double gain = best_ - trees_[tree].mean_at(Encoded{row, codes_[tree]});
      sum += gain;
      squares += gain * gain;
    }
    const double mean = sum / to_double(trees_.size());
    const double deviation = std::sqrt(std::max(least_variance, squares / to_double(trees_.size()) - mean * mean));
    double failures = 0;
    for (std::size_t tree = 0; tree < failure_trees_.size(); ++tree)
      failures += failure_trees_[tree].mean_at(Encoded{row, codes_[tree]});
    const double margin = 1 - 2 * failures / to_double(trees_.size());
    return margin > 0 ? margin * deviation * unit_improvement(mean / deviation) : margin - 1;
  }

 private:
  static constexpr double rank_offset = 3;  // keeps the logarithm from stretching the very best ranks too far
  static constexpr double least_variance = 1e-6;

  // Options have no order, so each tree sees them in one of its own. Empty for a number.
  using Codes = std::vector<std::vector<float>>;

  struct Encoded {
    UnitRow row;
    const Codes& codes;

    double operator[](std::size_t d) const {
      return codes[d].empty() || row[d] == inactive_unit ? row[d] : codes[d][to_size(row[d])];
    }
  };

  Codes shuffled_codes(Rng& rng) const {
    Codes codes(schema_->size());
    for (std::size_t d = 0; d < codes.size(); ++d) {
      if (!(*schema_)[d].categorical()) continue;
      codes[d].resize((*schema_)[d].last_level() + 1);
      std::iota(codes[d].begin(), codes[d].end(), 0.F);
      rng.shuffle(codes[d]);
    }
    return codes;
  }

  const Schema* schema_;
  std::vector<Tree> trees_;
  std::vector<Tree> failure_trees_;  // none until a trial has failed
  std::vector<Codes> codes_;
  double best_ = 0;
};

}  // namespace hone::detail
