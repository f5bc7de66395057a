// Decision trees, random forests and extra trees. The defaults are scikit-learn's.
#pragma once

#include <algorithm>
#include <cmath>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <utility>
#include <vector>

#include <hone/data/classes.hpp>
#include <hone/data/dataset.hpp>
#include <hone/estimator/estimator.hpp>
#include <hone/linalg/eigen.hpp>
#include <hone/models/averaging_model.hpp>
#include <hone/models/checks.hpp>
#include <hone/models/tree.hpp>
#include <hone/models/tree_builder.hpp>
#include <hone/models/tree_rules.hpp>
#include <hone/support/random.hpp>
#include <hone/support/settings.hpp>

namespace hone {
namespace detail {

// The settings of any of the estimators below.
struct ForestSettings {
  TaskKind task;
  int trees;
  TreeRules rules;
  bool bootstrap;
  std::uint64_t seed;
};

inline std::size_t bytes_of_trees(const std::vector<Tree>& trees) {
  std::size_t total = 0;
  for (const Tree& tree : trees) total += tree.bytes();
  return total;
}

struct GrownForest {
  std::vector<Tree> trees;
  std::vector<double> classes;  // empty for regression

  std::size_t bytes() const { return bytes_of_trees(trees); }
};

inline std::vector<Tree> first_trees(const std::vector<Tree>& trees, int count) {
  require(count >= 1 && count <= std::ssize(trees), "forest: cannot take {} of its {} trees", count, trees.size());
  return {trees.begin(), trees.begin() + count};
}

// Draws only among the rows that have weight, so that a row of weight 0 is the same as no row.
inline Eigen::VectorXd bootstrap_weights(Eigen::Index rows, Eigen::VectorXd weights, Rng& rng) {
  if (weights.size() == 0) return bootstrap_counts(rows, rng);
  const Eigen::VectorXd counts = bootstrap_counts((weights.array() > 0).count(), rng);
  for (Eigen::Index row = 0, drawn = 0; row < rows; ++row) {
    if (weights[row] > 0) weights[row] *= counts[drawn++];
  }
  return weights;
}

inline GrownForest grow_forest(const ForestSettings& settings, const Eigen::MatrixXd& x, const Eigen::VectorXd& y,
                               const Eigen::VectorXd& weights, SharedWork* shared = nullptr) {
  check_at_least("forest", "trees", settings.trees, 1);
  check_targets(x.rows(), y, weights);
  TreeRules rules = settings.rules;
  if (settings.task == TaskKind::classification && !rules.max_features) {
    rules.max_features = static_cast<int>(std::sqrt(to_double(x.cols())));
  }
  std::vector<double> classes = classes_for(settings.task, y);
  const TreeBuilder builder(x, classes.empty() ? y : class_indices(classes, y), rules, classes.size(), shared);
  std::vector<Tree> trees;
  for (std::uint64_t number = 0; number < to_size(settings.trees); ++number) {
    Rng rng(settings.seed, number);  // a stream for each tree, so that a small forest is the start of a larger one
    trees.push_back(builder.grow(rng, settings.bootstrap ? bootstrap_weights(x.rows(), weights, rng) : weights));
  }
  return {std::move(trees), std::move(classes)};
}

// Of the forests on a grid that differ only in size, the largest is grown once, and the others are its first trees.
inline GrownForest grow_forest_on_grid(const ForestSettings& settings, const GridLine<int>& sizes, const Dataset& data,
                                       SharedWork& shared) {
  const auto grow = [&](int trees) {
    ForestSettings resized = settings;
    resized.trees = trees;
    return grow_forest(resized, data.x, data.y, data.weights, &shared);
  };
  if (sizes.values.size() < 2 || settings.trees < 1 || settings.trees > sizes.values.back())
    return grow(settings.trees);
  constexpr std::size_t most_per_row = 64;  // bytes: two nodes and a leaf
  const std::size_t most_per_tree = sizeof(Tree) + most_per_row * to_size(data.rows() + data.x.cols());
  const auto largest = shared.get_if_fits(sizes.key, most_per_tree * to_size(sizes.values.back()),
                                          [&] { return grow(sizes.values.back()); });
  if (!largest) return grow(settings.trees);
  return {first_trees(largest->trees, settings.trees), largest->classes};
}

// A column for each class, or one if there are none.
inline Eigen::MatrixXd mean_tree_outputs(const std::vector<Tree>& trees, std::size_t classes,
                                         const Eigen::MatrixXd& x) {
  check_query("trees", x, std::ssize(trees.front().gains()), Cells::compared);
  Eigen::MatrixXd sums = zeros(x.rows(), std::max<Eigen::Index>(1, to_index(classes)));
  for (const Tree& tree : trees) {
    tree.for_each_leaf(x, [&](Eigen::Index row, std::size_t leaf) {
      for (const Tree::Output& output : tree.outputs(leaf)) sums(row, output.index) += output.value;
    });
  }
  sums /= to_double(trees.size());
  return sums;
}

inline Eigen::VectorXd impurity_importances(const std::vector<Tree>& trees) {
  const auto shares = [](const Eigen::VectorXd& amounts) -> Eigen::VectorXd {
    return amounts / (amounts.sum() > 0 ? amounts.sum() : 1);
  };
  Eigen::VectorXd total = Eigen::VectorXd::Zero(std::ssize(trees.front().gains()));
  for (const Tree& tree : trees) total += shares(Eigen::VectorXd::Map(tree.gains().data(), total.size()));
  return shares(total);
}

}  // namespace detail

// The mean of one tree or many.
template <TaskKind Kind>
class ForestModel : public detail::AveragingModel<ForestModel<Kind>, Kind> {
 public:
  explicit ForestModel(detail::GrownForest grown) : Base(std::move(grown.classes)), trees_(std::move(grown.trees)) {}

  const std::vector<Tree>& trees() const { return trees_; }

  // The forest of the first `count` trees.
  ForestModel first(int count) const {
    ForestModel fewer(detail::GrownForest{detail::first_trees(trees_, count), this->classes_});
    fewer.layout = this->layout;
    return fewer;
  }

  std::size_t bytes() const { return detail::bytes_of_trees(trees_); }

  // The mean decrease in impurity: each column's share of it, averaged over the trees. All 0 if no tree has a split.
  Eigen::VectorXd importances() const { return detail::impurity_importances(trees_); }

 private:
  using Base = detail::AveragingModel<ForestModel, Kind>;
  friend Base;

  Eigen::MatrixXd mean_outputs(const Eigen::MatrixXd& x) const {
    return detail::mean_tree_outputs(trees_, this->classes_.size(), x);
  }

  std::vector<Tree> trees_;
};

// A random forest (Breiman 2001) with the best thresholds, and extra trees with random ones.
template <TaskKind Kind, Thresholds Cuts>
struct Forest {
  static constexpr TaskKind task = Kind;
  static constexpr bool reads_grid = true;
  using Model = ForestModel<Kind>;

  int trees = 100;
  std::optional<int> max_depth{};
  std::optional<int> max_features{};  // if empty: all columns for regression, their square root for classification
  int min_samples_split = 2;
  int min_samples_leaf = 1;
  bool bootstrap = Cuts == Thresholds::best;
  Criterion criterion = Criterion::gini;
  std::uint64_t seed = 0;

  Model fit(const Eigen::MatrixXd& x, const Eigen::VectorXd& y, const Eigen::VectorXd& weights = {}) const {
    return Model(detail::grow_forest(settings(), x, y, weights));
  }

  Model fit(const Dataset& data, SharedWork& shared) const {
    return Model(detail::grow_forest_on_grid(settings(), shared.line_through(*this, &Forest::trees), data, shared));
  }

  bool operator==(const Forest&) const = default;

 private:
  detail::ForestSettings settings() const {
    return {
        Kind, trees, {max_depth, max_features, min_samples_split, min_samples_leaf, criterion, Cuts}, bootstrap, seed};
  }
};

template <TaskKind Kind>
struct DecisionTree {
  static constexpr TaskKind task = Kind;
  using Model = ForestModel<Kind>;

  std::optional<int> max_depth{};
  std::optional<int> max_features{};  // all columns if empty
  int min_samples_split = 2;
  int min_samples_leaf = 1;
  Criterion criterion = Criterion::gini;
  std::uint64_t seed = 0;

  Model fit(const Eigen::MatrixXd& x, const Eigen::VectorXd& y, const Eigen::VectorXd& weights = {}) const {
    return Model(detail::grow_forest(settings(x.cols()), x, y, weights));
  }

  Model fit(const Dataset& data, SharedWork& shared) const {
    return Model(detail::grow_forest(settings(data.x.cols()), data.x, data.y, data.weights, &shared));
  }

 private:
  detail::ForestSettings settings(Eigen::Index columns) const {
    const int tried = max_features.value_or(static_cast<int>(columns));
    return {.task = Kind,
            .trees = 1,
            .rules = {max_depth, tried, min_samples_split, min_samples_leaf, criterion},
            .bootstrap = false,
            .seed = seed};
  }
};

using DecisionTreeClassifier = DecisionTree<TaskKind::classification>;
using DecisionTreeRegressor = DecisionTree<TaskKind::regression>;
using RandomForestClassifier = Forest<TaskKind::classification, Thresholds::best>;
using RandomForestRegressor = Forest<TaskKind::regression, Thresholds::best>;
using ExtraTreesClassifier = Forest<TaskKind::classification, Thresholds::random>;
using ExtraTreesRegressor = Forest<TaskKind::regression, Thresholds::random>;

}  // namespace hone
