// Limited-memory BFGS with a backtracking line search (Nocedal and Wright, Numerical Optimization, chapter 7).
#pragma once

#include <cstddef>
#include <deque>
#include <utility>

#include <hone/support/eigen.hpp>

namespace hone::detail {

// Moves `at` to the minimum of a smooth, convex `loss(at, gradient)`, which returns the value and sets the gradient.
// True if no element of the gradient is above the tolerance, or if rounding allows no more progress.
template <class Loss>
bool minimise_by_lbfgs(const Loss& loss, Eigen::VectorXd& at, double tolerance, int max_iterations) {
  constexpr std::size_t memory = 10;
  constexpr double sufficient_decrease = 1e-4;  // Armijo's condition
  constexpr int max_halvings = 40;
  struct Correction {
    Eigen::VectorXd step;
    Eigen::VectorXd change;  // of the gradient
    double curvature;        // step . change
    double alpha = 0;
  };
  std::deque<Correction> history;  // the latest first
  Eigen::VectorXd gradient;
  Eigen::VectorXd next_gradient;
  double value = loss(at, gradient);
  for (int iteration = 0; gradient.cwiseAbs().maxCoeff() > tolerance; ++iteration) {
    if (iteration == max_iterations) return false;

    // The two-loop recursion.
    Eigen::VectorXd step = -gradient;
    for (Correction& past : history) {
      past.alpha = past.step.dot(step) / past.curvature;
      step -= past.alpha * past.change;
    }
    if (!history.empty()) step *= history.front().curvature / history.front().change.squaredNorm();
    for (auto past = history.rbegin(); past != history.rend(); ++past) {
      step += (past->alpha - past->change.dot(step) / past->curvature) * past->step;
    }

    double next = loss(at + step, next_gradient);
    for (int halvings = 0; next >= value + sufficient_decrease * gradient.dot(step); ++halvings) {
      if (halvings == max_halvings) return true;
      step /= 2;
      next = loss(at + step, next_gradient);
    }
    at += step;
    value = next;
    Eigen::VectorXd change = next_gradient - gradient;
    gradient = next_gradient;
    if (const double curvature = step.dot(change); curvature > 0) {
      history.push_front({std::move(step), std::move(change), curvature});
    }
    if (history.size() > memory) history.pop_back();
  }
  return true;
}

}  // namespace hone::detail
