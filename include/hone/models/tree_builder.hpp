// The one builder behind decision trees, random forests and extra trees. It is usable alone.
#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <memory>
#include <optional>
#include <utility>
#include <vector>

#include <hone/data/dataset.hpp>
#include <hone/estimator/shared_work.hpp>
#include <hone/linalg/eigen.hpp>
#include <hone/models/checks.hpp>
#include <hone/models/ranked_columns.hpp>
#include <hone/models/tree.hpp>
#include <hone/models/tree_grower.hpp>
#include <hone/models/tree_rules.hpp>
#include <hone/support/error.hpp>
#include <hone/support/numeric.hpp>
#include <hone/support/random.hpp>
#include <hone/support/settings.hpp>

namespace hone {
namespace detail {
class RankedColumns;
}

// How often each row is drawn in `rows` draws with replacement: the weights of one tree of a forest.
inline Eigen::VectorXd bootstrap_counts(Eigen::Index rows, Rng& rng) {
  Eigen::VectorXd counts = Eigen::VectorXd::Zero(rows);
  for (Eigen::Index draw = 0; draw < rows; ++draw) ++counts[detail::to_index(rng.below(detail::to_size(rows)))];
  return counts;
}

// Grows any number of trees on the same data, whose columns it sorts once.
class TreeBuilder {
 public:
  // With `classes` above 0, y holds class indices below it, and otherwise targets for regression.
  // `x` must outlive the builder.
  TreeBuilder(const Eigen::MatrixXd& x, Eigen::VectorXd y, const TreeRules& rules = {}, std::size_t classes = 0,
              SharedWork* shared = nullptr)
      : x_(&x), y_(std::move(y)), rules_(rules), classes_(classes) {
    check_input();
    SharedWork unshared;
    if (rules.thresholds == Thresholds::random) {
      detail::check_cells("trees", x, detail::Cells::compared);
    } else {
      ranks_ = (shared != nullptr ? *shared : unshared).get(0, sizeof(std::uint32_t) * detail::to_size(x.size()), [&] {
        detail::check_cells("trees", x, detail::Cells::compared);
        return detail::RankedColumns(x);
      });
    }
  }
  TreeBuilder(Eigen::MatrixXd&&, Eigen::VectorXd, const TreeRules& = {}, std::size_t = 0,
              SharedWork* = nullptr) = delete;

  // Rows of weight 0 are left out. With no weights, every row counts once.
  Tree grow(Rng& rng, const Eigen::VectorXd& weights = {}) const {
    detail::check_targets(x_->rows(), y_, weights);
    std::vector<detail::TreeSample> samples;
    samples.reserve(detail::to_size(y_.size()));
    for (std::uint32_t row = 0; row < y_.size(); ++row) {
      if (const double weight = detail::weight_of(weights, row); weight > 0)
        samples.push_back({row, 0, weight, weight});
    }
    return detail::TreeGrower(*x_, y_, rules_, classes_, ranks_.get(), std::move(samples)).grow(rng);
  }

 private:
  void check_input() const {
    constexpr Eigen::Index max_extent = detail::TreeGrower::max_extent;
    detail::check_targets(x_->rows(), y_, {});
    detail::require(std::max(x_->rows(), x_->cols()) < max_extent, "trees: x must have fewer than {} rows and columns",
                    max_extent);
    detail::check_at_least("trees", "max_depth", rules_.max_depth.value_or(1), 1);
    detail::check_at_least("trees", "max_features", rules_.max_features.value_or(1), 1);
    detail::check_at_least("trees", "min_samples_split", rules_.min_samples_split, 2);
    detail::check_at_least("trees", "min_samples_leaf", rules_.min_samples_leaf, 1);
    if (classes_ == 0) {
      detail::require(rules_.criterion != Criterion::entropy, "trees: criterion is entropy, which needs classes");
      return;
    }
    for (const double label : detail::as_span(y_)) {
      detail::require(label >= 0 && label < detail::to_double(classes_), "trees: class {} is not from 0 to {}", label,
                      classes_ - 1);
    }
  }

  const Eigen::MatrixXd* x_;
  Eigen::VectorXd y_;
  TreeRules rules_;
  std::size_t classes_;
  std::shared_ptr<const detail::RankedColumns> ranks_;  // null for random thresholds
};

}  // namespace hone
