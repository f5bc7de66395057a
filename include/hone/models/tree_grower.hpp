// Grows one decision tree, depth first.
#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <numeric>
#include <span>
#include <utility>
#include <vector>

#include <hone/models/ranked_columns.hpp>
#include <hone/models/tree.hpp>
#include <hone/models/tree_rules.hpp>
#include <hone/models/tree_split.hpp>
#include <hone/support/eigen.hpp>
#include <hone/support/numeric.hpp>
#include <hone/support/random.hpp>

namespace hone::detail {

class TreeGrower {
 public:
  static constexpr Eigen::Index max_extent = 1 << 30;  // of rows or columns, which Tree's nodes hold in 30 bits

  // `classes` is 0 for regression, and `ranks` is null for random thresholds.
  TreeGrower(const Eigen::MatrixXd& x, const Eigen::VectorXd& y, const TreeRules& rules, std::size_t classes,
             const RankedColumns* ranks, std::vector<TreeSample> samples)
      : x_(&x),
        y_(y.data()),
        rules_(rules),
        ranks_(ranks),
        samples_(std::move(samples)),
        finder_(rules.criterion, to_size(rules.min_samples_leaf), samples_.size()),
        columns_(to_size(x.cols())),
        slot_of_class_(classes, unused) {
    std::iota(columns_.begin(), columns_.end(), 0);
  }

  Tree grow(Rng& rng) && {
    tree_.gains_.resize(columns_.size());
    tree_.nodes_.resize(1);
    for (open_.push_back({.samples = samples_}); !open_.empty();) {
      OpenNode node = open_.back();
      open_.pop_back();
      tree_.depth_ = std::max(tree_.depth_, node.depth);
      const bool is_pure = classifies() ? sum_classes(node.samples) : sum_targets(node.samples);
      finder_.start_node(node.samples, totals_);
      if (!is_pure && may_split(node)) search_columns(node.constant_columns, rng);
      if (finder_.best().found()) {
        split(node);
      } else {
        add_leaf(node);
      }
    }
    tree_.nodes_.shrink_to_fit();
    tree_.outputs_.shrink_to_fit();
    return std::move(tree_);
  }

 private:
  static constexpr std::uint32_t unused = ~std::uint32_t{0};

  // A node that is yet to become a split or a leaf.
  struct OpenNode {
    std::span<TreeSample> samples{};
    std::size_t index = 0;
    int depth = 0;
    std::size_t constant_columns = 0;  // so many at the front of columns_ are known not to vary in this node
  };

  bool classifies() const { return !slot_of_class_.empty(); }
  const double* values_of(std::uint32_t column) const { return x_->data() + x_->rows() * column; }

  // These two set totals_, and return whether the node is pure.
  bool sum_targets(std::span<TreeSample> samples) {
    const double origin = origin_ = y_[samples.front().row];
    bool is_pure = true;
    totals_.reset(1);
    for (TreeSample& sample : samples) {
      sample.amount = sample.weight * (y_[sample.row] - origin);
      is_pure &= sample.amount == 0;
      totals_.add(sample);
    }
    return is_pure;
  }

  // Only the classes present get a slot, so that deep nodes cost the same however many classes there are.
  bool sum_classes(std::span<TreeSample> samples) {
    class_of_slot_.clear();
    totals_.reset(0);
    for (TreeSample& sample : samples) {
      const auto label = static_cast<std::uint32_t>(y_[sample.row]);
      if (slot_of_class_[label] == unused) {
        slot_of_class_[label] = static_cast<std::uint32_t>(class_of_slot_.size());
        class_of_slot_.push_back(label);
        totals_.amounts.push_back(0);
      }
      sample.slot = slot_of_class_[label];
      totals_.add(sample);
    }
    for (const std::uint32_t label : class_of_slot_) slot_of_class_[label] = unused;
    return class_of_slot_.size() == 1;
  }

  bool may_split(const OpenNode& node) const {
    const auto count = std::ssize(node.samples);
    return count >= rules_.min_samples_split && count / 2 >= rules_.min_samples_leaf &&
           (!rules_.max_depth || node.depth < *rules_.max_depth);
  }

  // Tries columns in random order. One that does not vary moves to the front, and does not count for max_features.
  void search_columns(std::size_t& constant, Rng& rng) {
    const std::size_t wanted = rules_.max_features ? to_size(*rules_.max_features) : columns_.size();
    for (std::size_t next = constant; next < columns_.size() && next - constant < wanted; ++next) {
      std::swap(columns_[next], columns_[next + rng.below(columns_.size() - next)]);
      if (!try_column(columns_[next], rng)) std::swap(columns_[next], columns_[constant++]);
    }
  }

  bool try_column(std::uint32_t column, Rng& rng) {
    if (ranks_ == nullptr) return finder_.try_random_threshold(column, values_of(column), rng);
    if (ranks_->has_few_values(column))
      return finder_.try_few_thresholds(column, values_of(column), ranks_->column(column));
    return finder_.try_every_threshold(column, values_of(column), ranks_->column(column));
  }

  void split(const OpenNode& node) {
    const TreeCut cut = finder_.best();
    const std::size_t left_child = tree_.nodes_.size();
    tree_.gains_[cut.column] += finder_.gain();
    tree_.nodes_[node.index] = {.threshold = cut.threshold,
                                .next = static_cast<std::uint32_t>(left_child),
                                .column = cut.column & std::uint32_t{max_extent - 1},
                                .missing_goes_left = cut.missing_goes_left};
    tree_.nodes_.resize(left_child + 2);

    const double* const values = values_of(cut.column);
    std::size_t left = 0;
    for (TreeSample& sample : node.samples) {  // std::partition's order differs between standard libraries
      const bool goes_left = cut.goes_left(values[sample.row]);
      std::swap(sample, node.samples[left]);
      left += goes_left;
    }
    open_.push_back({node.samples.subspan(left), left_child + 1, node.depth + 1, node.constant_columns});
    open_.push_back({node.samples.first(left), left_child, node.depth + 1, node.constant_columns});
  }

  void add_leaf(const OpenNode& node) {
    tree_.nodes_[node.index] = {.next = static_cast<std::uint32_t>(tree_.leaves()), .is_leaf = true};
    for (std::size_t slot = 0; slot < totals_.amounts.size(); ++slot) {
      tree_.outputs_.push_back({.index = classifies() ? class_of_slot_[slot] : 0,
                                .value = origin_ + totals_.amounts[slot] / totals_.weight});
    }
    tree_.output_starts_.push_back(tree_.outputs_.size());
  }

  const Eigen::MatrixXd* x_;
  const double* y_;
  TreeRules rules_;
  const RankedColumns* ranks_;
  std::vector<TreeSample> samples_;
  CutFinder finder_;
  std::vector<std::uint32_t> columns_;  // in the order in which they are tried
  std::vector<OpenNode> open_;
  Tree tree_;

  // Of the current node.
  TreeTotals totals_;
  std::vector<std::uint32_t> slot_of_class_;
  std::vector<std::uint32_t> class_of_slot_;
  double origin_ = 0;  // targets are measured from one of them, so that a large mean causes no cancellation
};

}  // namespace hone::detail
