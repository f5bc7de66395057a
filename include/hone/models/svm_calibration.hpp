// From the margins of machines for pairs of classes to a probability for each class.
#pragma once

#include <algorithm>
#include <cmath>

#include <Eigen/Cholesky>

#include <hone/linalg/eigen.hpp>
#include <hone/support/numeric.hpp>

namespace hone::detail {

// The chance of the positive class, given a margin (Platt 1999).
struct Sigmoid {
  double slope = 0;
  double offset = 0;

  double operator()(double margin) const { return 0.5 + 0.5 * std::tanh((slope * margin + offset) / 2); }

  // By Newton's method. The targets are drawn in from 0 and 1, so that separable margins give a finite slope.
  template <class Array>
  static Sigmoid fit(const Array& margins, const Array& signs, const Array& weights) {
    const double positives = (signs > 0).select(weights, 0).sum();
    const double negatives = weights.sum() - positives;
    const Array targets =
        (signs > 0).select(Array::Constant(signs.size(), (positives + 1) / (positives + 2)), 1 / (negatives + 2));
    const auto loss = [&](const Sigmoid& sigmoid) {
      const Array odds = sigmoid.slope * margins + sigmoid.offset;
      return (weights * (odds.max(0.0) + (-odds.abs()).exp().log1p() - targets * odds)).sum();
    };
    Sigmoid best{0, std::log((positives + 1) / (negatives + 1))};
    for (int round = 0; round < 100; ++round) {
      const Array chances = margins.unaryExpr(best);
      const Array errors = weights * (chances - targets);
      const Array curvatures = weights * (chances * (1 - chances)).max(1e-12);
      const double centre = (curvatures * margins).sum() / curvatures.sum();  // about it, the two steps are independent
      const double spread = (curvatures * (margins - centre).square()).sum();
      const double slope_step = (errors * (margins - centre)).sum() / (spread + 1e-12 * curvatures.sum());
      const double offset_step = errors.sum() / curvatures.sum() - centre * slope_step;
      const auto moved = [&](double by) {
        return Sigmoid{best.slope - by * slope_step, best.offset - by * offset_step};
      };
      const double to_beat = loss(best) * (1 - 1e-13);
      double length = 1;
      while (length > 1e-4 && loss(moved(length)) >= to_beat) length /= 2;
      if (length <= 1e-4) break;
      best = moved(length);
    }
    return best;
  }
};

// The probabilities that best explain wins(i, j), the chance of class i given that it is i or j, by the second method
// of Wu, Lin and Weng (2004). The diagonal is 0.
template <class Matrix>
Eigen::VectorXd couple(const Matrix& wins) {
  Matrix system = 1 - wins.array() * wins.transpose().array();
  system.diagonal() += wins.colwise().squaredNorm().transpose();
  const Eigen::VectorXd shares = system.llt().solve(Eigen::VectorXd::Ones(wins.rows())).cwiseMax(0.0);
  return shares / shares.sum();
}

}  // namespace hone::detail
