// A regression forest over the points of trials.
#pragma once

#include <algorithm>
#include <cmath>
#include <cstddef>
#include <iterator>
#include <vector>

#include <hone/core/record.hpp>
#include <hone/models/tree_builder.hpp>
#include <hone/support/eigen.hpp>
#include <hone/support/numeric.hpp>
#include <hone/support/order.hpp>
#include <hone/surrogates/unit_table.hpp>

namespace hone::detail {

// Trials, and a number to learn for each.
struct Examples {
  std::vector<const Record*> trials{};
  std::vector<double> targets{};

  friend bool operator==(const Examples&, const Examples&) = default;
};

// Spearman's correlation times the root of the count: about a standard normal if the two lists are unrelated.
inline double rank_correlation_z(const std::vector<double>& first, const std::vector<double>& second) {
  const std::vector<double> a = mid_ranks(first);
  const std::vector<double> b = mid_ranks(second);
  const double middle = (to_double(a.size()) - 1) / 2;
  double products = 0;
  double a_squares = 0;
  double b_squares = 0;
  for (std::size_t i = 0; i < a.size(); ++i) {
    products += (a[i] - middle) * (b[i] - middle);
    a_squares += square(a[i] - middle);
    b_squares += square(b[i] - middle);
  }
  return a_squares > 0 && b_squares > 0 ? products * std::sqrt(to_double(a.size()) / (a_squares * b_squares)) : 0;
}

class TrialForest {
 public:
  // A random forest smooths noise away. Extra trees, grown on all the examples, pass through each of them.
  enum class Fit { smoothing, interpolating };

  TrialForest(const Schema& schema, const Examples& examples, Fit fit = Fit::smoothing)
      : low_(std::ranges::min(examples.targets)), half_range_(half_gap(std::ranges::max(examples.targets), low_)) {
    Eigen::MatrixXd x(std::ssize(examples.trials), std::ssize(schema));
    Eigen::VectorXd y(x.rows());
    for (Eigen::Index i = 0; i < x.rows(); ++i) {
      const std::vector<float> row = unit_row(schema, examples.trials[to_size(i)]->point);
      for (Eigen::Index d = 0; d < x.cols(); ++d) x(i, d) = row[to_size(d)];
      y[i] = half_range_ > 0 ? half_gap(examples.targets[to_size(i)], low_) / half_range_ : 0;
    }
    const TreeBuilder builder(x, y, {.thresholds = fit == Fit::smoothing ? Thresholds::best : Thresholds::random});
    std::vector<double> out_of_bag(examples.trials.size());
    std::vector<double> votes(examples.trials.size());
    Rng rng;
    for (int tree = 0; tree < 32; ++tree) {
      const Eigen::VectorXd counts = fit == Fit::smoothing ? bootstrap_counts(x.rows(), rng) : Eigen::VectorXd();
      trees_.push_back(builder.grow(rng, counts));
      for (Eigen::Index i = 0; i < counts.size(); ++i) {
        if (counts[i] > 0) continue;
        double& mean = out_of_bag[to_size(i)];
        mean += (trees_.back().mean_at(x.row(i)) - mean) / ++votes[to_size(i)];
      }
    }
    skill_ = rank_correlation_z(out_of_bag, examples.targets);
  }

  // From 0 at the lowest target to 1 at the highest, so that sums and squares of it cannot overflow.
  double scaled_at(UnitRow row) const {
    double sum = 0;
    for (const Tree& tree : trees_) sum += tree.mean_at(row);
    return sum / to_double(trees_.size());
  }

  double unscaled(double scaled) const { return low_ + scaled * half_range_ + scaled * half_range_; }
  double at(UnitRow row) const { return unscaled(scaled_at(row)); }

  // For a smoothing forest: the rank correlation of its out-of-bag predictions with the targets, as a z-score.
  double skill() const { return skill_; }

 private:
  double low_;
  double half_range_;
  double skill_ = 0;
  std::vector<Tree> trees_;
};

}  // namespace hone::detail
