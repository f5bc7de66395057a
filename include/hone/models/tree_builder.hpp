// The one builder behind decision trees, random forests and extra trees. It is usable alone.
#pragma once

#include <cstddef>
#include <memory>

#include <hone/estimator/shared_work.hpp>
#include <hone/models/tree.hpp>
#include <hone/models/tree_rules.hpp>
#include <hone/support/config.hpp>
#include <hone/support/eigen.hpp>
#include <hone/support/random.hpp>

namespace hone {
namespace detail {
class RankedColumns;
}

// How often each row is drawn in `rows` draws with replacement: the weights of one tree of a forest.
Eigen::VectorXd bootstrap_counts(Eigen::Index rows, Rng& rng);

// Grows any number of trees on the same data, whose columns it sorts once.
class TreeBuilder {
 public:
  // With `classes` above 0, y holds class indices below it, and otherwise targets for regression.
  // `x` must outlive the builder.
  TreeBuilder(const Eigen::MatrixXd& x, Eigen::VectorXd y, const TreeRules& rules = {}, std::size_t classes = 0,
              SharedWork* shared = nullptr);
  TreeBuilder(Eigen::MatrixXd&&, Eigen::VectorXd, const TreeRules& = {}, std::size_t = 0,
              SharedWork* = nullptr) = delete;

  // Rows of weight 0 are left out. With no weights, every row counts once.
  Tree grow(Rng& rng, const Eigen::VectorXd& weights = {}) const;

 private:
  void check_input() const;

  const Eigen::MatrixXd* x_;
  Eigen::VectorXd y_;
  TreeRules rules_;
  std::size_t classes_;
  std::shared_ptr<const detail::RankedColumns> ranks_;  // null for random thresholds
};

}  // namespace hone

#ifndef HONE_COMPILED
#include <hone/models/tree_builder_impl.hpp>
#endif
