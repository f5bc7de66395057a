// The one builder behind decision trees, random forests and extra trees. It is usable alone.
#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <memory>
#include <numeric>
#include <optional>
#include <span>
#include <utility>
#include <vector>

#include <hone/core/on_use.hpp>
#include <hone/data/dataset.hpp>
#include <hone/estimator/shared_work.hpp>
#include <hone/linalg/eigen.hpp>
#include <hone/models/checks.hpp>
#include <hone/models/ranked_columns.hpp>
#include <hone/models/tree.hpp>
#include <hone/models/tree_split.hpp>
#include <hone/support/error.hpp>
#include <hone/support/numeric.hpp>
#include <hone/support/random.hpp>
#include <hone/support/settings.hpp>

namespace hone {

enum class Thresholds { best, random };

struct TreeRules {
  std::optional<int> max_depth{};
  std::optional<int> max_features{};  // the varying columns tried at each node; all of them if empty
  int min_samples_split = 2;
  int min_samples_leaf = 1;
  Criterion criterion = Criterion::gini;
  Thresholds thresholds = Thresholds::best;
};

// How often each row is drawn in `rows` draws with replacement: the weights of one tree of a forest.
inline Eigen::VectorXd bootstrap_counts(Eigen::Index rows, Rng& rng) {
  Eigen::VectorXd counts = Eigen::VectorXd::Zero(rows);
  for (Eigen::Index draw = 0; draw < rows; ++draw) ++counts[detail::to_index(rng.below(detail::to_size(rows)))];
  return counts;
}

class TreeBuilder {
 public:
  // With `classes`, y holds class numbers below it; without, targets for regression. `x` must outlive the builder.
  template <class = OnUse>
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
  template <class = OnUse>
  Tree grow(Rng& rng, const Eigen::VectorXd& weights = {}) const {
    std::vector<detail::TreeSample> samples = weighted_rows(weights);
    detail::CutFinder finder(rules_.criterion, detail::to_size(rules_.min_samples_leaf), samples.size());
    std::vector<std::uint32_t> columns(detail::to_size(x_->cols()));
    std::iota(columns.begin(), columns.end(), 0);
    std::vector<std::uint32_t> slot_of_class(classes_, unused);
    NodeSummary summary;

    Tree tree;
    tree.gains_.resize(columns.size());
    tree.nodes_.resize(1);
    for (std::vector<OpenNode> open{{.samples = samples}}; !open.empty();) {
      OpenNode node = open.back();
      open.pop_back();
      tree.depth_ = std::max(tree.depth_, node.depth);
      if (classes_ == 0) {
        summarise_targets(node.samples, summary);
      } else {
        summarise_classes(node.samples, slot_of_class, summary);
      }
      finder.start_node(node.samples, summary.totals);
      if (!summary.is_pure && may_split(node)) search(finder, columns, node.constant_columns, rng);
      if (finder.best().found()) {
        split(node, finder, tree, open);
      } else {
        add_leaf(node, summary, tree);
      }
    }
    tree.nodes_.shrink_to_fit();
    tree.outputs_.shrink_to_fit();
    return tree;
  }

 private:
  static constexpr std::uint32_t unused = ~std::uint32_t{0};
  static constexpr Eigen::Index max_extent = 1 << 30;

  struct OpenNode {
    std::span<detail::TreeSample> samples{};
    std::size_t index = 0;
    int depth = 0;
    std::size_t constant_columns = 0;  // so many at the front of the list of columns are known not to vary here
  };

  struct NodeSummary {
    detail::TreeTotals totals;
    std::vector<std::uint32_t> classes;  // those present, by slot
    double origin = 0;                   // targets are measured from one of them, or a large mean would drown them
    bool is_pure = false;
  };

  void check_input() const {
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

  template <class = OnUse>
  std::vector<detail::TreeSample> weighted_rows(const Eigen::VectorXd& weights) const {
    detail::check_targets(x_->rows(), y_, weights);
    std::vector<detail::TreeSample> samples;
    samples.reserve(detail::to_size(y_.size()));
    for (std::uint32_t row = 0; row < y_.size(); ++row) {
      if (const double weight = detail::weight_of(weights, row); weight > 0)
        samples.push_back({row, 0, weight, weight});
    }
    return samples;
  }

  void summarise_targets(std::span<detail::TreeSample> samples, NodeSummary& summary) const {
    summary.origin = y_[samples.front().row];
    summary.is_pure = true;
    summary.totals.reset(1);
    for (detail::TreeSample& sample : samples) {
      sample.amount = sample.weight * (y_[sample.row] - summary.origin);
      summary.is_pure &= sample.amount == 0;
      summary.totals.add(sample);
    }
  }

  // Only the classes present get a slot, so that deep nodes cost the same however many classes there are.
  template <class = OnUse>
  void summarise_classes(std::span<detail::TreeSample> samples, std::vector<std::uint32_t>& slot_of_class,
                         NodeSummary& summary) const {
    summary.classes.clear();
    summary.totals.reset(0);
    for (detail::TreeSample& sample : samples) {
      const auto label = static_cast<std::uint32_t>(y_[sample.row]);
      if (slot_of_class[label] == unused) {
        slot_of_class[label] = static_cast<std::uint32_t>(summary.classes.size());
        summary.classes.push_back(label);
        summary.totals.amounts.push_back(0);
      }
      sample.slot = slot_of_class[label];
      summary.totals.add(sample);
    }
    for (const std::uint32_t label : summary.classes) slot_of_class[label] = unused;
    summary.is_pure = summary.classes.size() == 1;
  }

  bool may_split(const OpenNode& node) const {
    const auto count = std::ssize(node.samples);
    return count >= rules_.min_samples_split && count / 2 >= rules_.min_samples_leaf &&
           (!rules_.max_depth || node.depth < *rules_.max_depth);
  }

  // Tries columns in random order. One that does not vary is moved to the front, and not counted.
  template <class = OnUse>
  void search(detail::CutFinder& finder, std::vector<std::uint32_t>& columns, std::size_t& constant, Rng& rng) const {
    const std::size_t wanted = rules_.max_features ? detail::to_size(*rules_.max_features) : columns.size();
    for (std::size_t next = constant; next < columns.size() && next - constant < wanted; ++next) {
      std::swap(columns[next], columns[next + rng.below(columns.size() - next)]);
      if (!try_column(finder, columns[next], rng)) std::swap(columns[next], columns[constant++]);
    }
  }

  template <class = OnUse>
  bool try_column(detail::CutFinder& finder, std::uint32_t column, Rng& rng) const {
    if (!ranks_) return finder.try_random_threshold(column, values_of(column), rng);
    if (ranks_->has_few_values(column))
      return finder.try_few_thresholds(column, values_of(column), ranks_->column(column));
    return finder.try_every_threshold(column, values_of(column), ranks_->column(column));
  }

  template <class = OnUse>
  void split(const OpenNode& node, const detail::CutFinder& finder, Tree& tree, std::vector<OpenNode>& open) const {
    const detail::TreeCut& cut = finder.best();
    const std::size_t left_child = tree.nodes_.size();
    tree.gains_[cut.column] += finder.gain();
    tree.nodes_[node.index] = {.threshold = cut.threshold,
                               .next = static_cast<std::uint32_t>(left_child),
                               .column = cut.column & std::uint32_t{max_extent - 1},
                               .missing_goes_left = cut.missing_goes_left};
    tree.nodes_.resize(left_child + 2);

    const double* const values = values_of(cut.column);
    std::size_t left = 0;
    for (detail::TreeSample& sample : node.samples) {  // std::partition's order differs between standard libraries
      const bool goes_left = cut.goes_left(values[sample.row]);
      std::swap(sample, node.samples[left]);
      left += goes_left;
    }
    open.push_back({node.samples.subspan(left), left_child + 1, node.depth + 1, node.constant_columns});
    open.push_back({node.samples.first(left), left_child, node.depth + 1, node.constant_columns});
  }

  template <class = OnUse>
  void add_leaf(const OpenNode& node, const NodeSummary& summary, Tree& tree) const {
    tree.nodes_[node.index] = {.next = static_cast<std::uint32_t>(tree.leaves()), .is_leaf = true};
    for (std::size_t slot = 0; slot < summary.totals.amounts.size(); ++slot) {
      tree.outputs_.push_back({.index = classes_ == 0 ? 0 : summary.classes[slot],
                               .value = summary.origin + summary.totals.amounts[slot] / summary.totals.weight});
    }
    tree.output_starts_.push_back(tree.outputs_.size());
  }

  const double* values_of(std::uint32_t column) const { return x_->data() + x_->rows() * column; }

  const Eigen::MatrixXd* x_;
  Eigen::VectorXd y_;
  TreeRules rules_;
  std::size_t classes_;
  std::shared_ptr<const detail::RankedColumns> ranks_;
};

}  // namespace hone
