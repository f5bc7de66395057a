// An additive model of trees. Forests, boosted trees and constants are all saved and served as one.
#pragma once

#include <vector>

#include <hone/models/packed_trees.hpp>
#include <hone/support/config.hpp>
#include <hone/support/eigen.hpp>

namespace hone::detail {

// What turns a sum into a prediction or a probability, as in a generalised linear model. A step is 1 above 0.
enum class InverseLink { identity, logistic, exponential, softmax, step };

// Its outputs are link((base + x * slopes + the outputs of the trees) / divisor).
struct TreeSum {
  Eigen::Index inputs = 0;  // 0 for a constant, which takes any columns
  std::vector<double> classes{};
  std::vector<double> base{};  // for each class; or a single one, for regression or the higher of two classes
  PackedTrees trees{};
  double divisor = 1;
  InverseLink link = InverseLink::identity;
  Eigen::MatrixXd slopes{};  // empty except for a linear booster, to which a missing cell is 0

  Eigen::VectorXd predict(const Eigen::MatrixXd& x) const;
  Eigen::MatrixXd probabilities(const Eigen::MatrixXd& x) const;

  // The outputs before the link.
  Eigen::MatrixXd margins(const Eigen::MatrixXd& x) const;
};

}  // namespace hone::detail

#ifndef HONE_COMPILED
#include <hone/models/tree_sum_impl.hpp>
#endif
