#pragma once

#include <algorithm>
#include <cstdint>
#include <utility>
#include <vector>

#include <hone/data/dataset.hpp>
#include <hone/models/checks.hpp>
#include <hone/models/ranked_columns.hpp>
#include <hone/models/tree_builder.hpp>
#include <hone/models/tree_grower.hpp>
#include <hone/support/config.hpp>
#include <hone/support/error.hpp>
#include <hone/support/numeric.hpp>
#include <hone/support/settings.hpp>

namespace hone {

HONE_INLINE Eigen::VectorXd bootstrap_counts(Eigen::Index rows, Rng& rng) {
  Eigen::VectorXd counts = Eigen::VectorXd::Zero(rows);
  for (Eigen::Index draw = 0; draw < rows; ++draw) ++counts[detail::to_index(rng.below(detail::to_size(rows)))];
  return counts;
}

HONE_INLINE TreeBuilder::TreeBuilder(const Eigen::MatrixXd& x, Eigen::VectorXd y, const TreeRules& rules,
                                     std::size_t classes, SharedWork* shared)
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

HONE_INLINE Tree TreeBuilder::grow(Rng& rng, const Eigen::VectorXd& weights) const {
  detail::check_targets(x_->rows(), y_, weights);
  std::vector<detail::TreeSample> samples;
  samples.reserve(detail::to_size(y_.size()));
  for (std::uint32_t row = 0; row < y_.size(); ++row) {
    if (const double weight = detail::weight_of(weights, row); weight > 0) samples.push_back({row, 0, weight, weight});
  }
  return detail::TreeGrower(*x_, y_, rules_, classes_, ranks_.get(), std::move(samples)).grow(rng);
}

HONE_INLINE void TreeBuilder::check_input() const {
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

}  // namespace hone
