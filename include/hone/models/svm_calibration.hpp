// Class probabilities from the margins of one-against-one machines.
#pragma once

#include <cmath>

#include <hone/linalg/eigen_cholesky.hpp>
#include <hone/support/eigen.hpp>

namespace hone::detail {

// Platt scaling: the probability of the positive class, given a margin (Platt 1999).
struct Sigmoid {
  double slope = 0;
  double offset = 0;

  double operator()(double margin) const { return 0.5 + 0.5 * std::tanh((slope * margin + offset) / 2); }

  // Minimises the log loss by Newton's method with backtracking. The targets are smoothed away from 0 and 1, so that
  // separable margins give a finite slope.
  static Sigmoid fit(const Eigen::ArrayXd& margins, const Eigen::ArrayXd& signs, const Eigen::ArrayXd& weights) {
    constexpr int max_iterations = 100;
    constexpr double least_curvature = 1e-12;
    constexpr double least_decrease = 1e-13;  // relative
    constexpr double least_length = 1e-4;
    const double positives = (signs > 0).select(weights, 0).sum();
    const double negatives = weights.sum() - positives;
    const Eigen::ArrayXd targets = (signs > 0).select(
        Eigen::ArrayXd::Constant(signs.size(), (positives + 1) / (positives + 2)), 1 / (negatives + 2));
    const auto loss = [&](const Sigmoid& sigmoid) {
      const Eigen::ArrayXd logits = sigmoid.slope * margins + sigmoid.offset;
      return (weights * (logits.max(0.0) + (-logits.abs()).exp().log1p() - targets * logits)).sum();
    };
    Sigmoid best{0, std::log((positives + 1) / (negatives + 1))};
    for (int round = 0; round < max_iterations; ++round) {
      const Eigen::ArrayXd probabilities = margins.unaryExpr(best);
      const Eigen::ArrayXd errors = weights * (probabilities - targets);
      const Eigen::ArrayXd curvatures = weights * (probabilities * (1 - probabilities)).max(least_curvature);
      const double centre = (curvatures * margins).sum() / curvatures.sum();  // about it, the Hessian is diagonal
      const double spread = (curvatures * (margins - centre).square()).sum();
      const double slope_step = (errors * (margins - centre)).sum() / (spread + least_curvature * curvatures.sum());
      const double offset_step = errors.sum() / curvatures.sum() - centre * slope_step;
      const auto moved = [&](double by) {
        return Sigmoid{best.slope - by * slope_step, best.offset - by * offset_step};
      };
      const double to_beat = loss(best) * (1 - least_decrease);
      double length = 1;
      while (length > least_length && loss(moved(length)) >= to_beat) length /= 2;
      if (length <= least_length) break;
      best = moved(length);
    }
    return best;
  }
};

// The probabilities that best explain wins(i, j), the probability of class i given that it is i or j, by the second
// method of Wu, Lin and Weng (2004). The diagonal is 0.
inline Eigen::VectorXd couple_pairwise(const Eigen::MatrixXd& wins) {
  Eigen::MatrixXd system = 1 - wins.array() * wins.transpose().array();
  system.diagonal() += wins.colwise().squaredNorm().transpose();
  const Eigen::VectorXd shares = system.llt().solve(Eigen::VectorXd::Ones(wins.rows())).cwiseMax(0.0);
  return shares / shares.sum();
}

}  // namespace hone::detail
