#pragma once

#include <algorithm>
#include <cmath>
#include <iterator>

#include <hone/data/classes.hpp>
#include <hone/models/checks.hpp>
#include <hone/models/forest.hpp>
#include <hone/support/config.hpp>
#include <hone/support/random.hpp>
#include <hone/support/settings.hpp>

namespace hone::detail {

HONE_INLINE std::size_t bytes_of_trees(const std::vector<Tree>& trees) {
  std::size_t total = 0;
  for (const Tree& tree : trees) total += tree.bytes();
  return total;
}

HONE_INLINE std::vector<Tree> first_trees(const std::vector<Tree>& trees, int count) {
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

HONE_INLINE GrownForest grow_forest(const ForestSettings& settings, const Eigen::MatrixXd& x, const Eigen::VectorXd& y,
                                    const Eigen::VectorXd& weights, SharedWork* shared) {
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

HONE_INLINE GrownForest grow_forest_on_grid(const ForestSettings& settings, const GridLine<int>& sizes,
                                            const Dataset& data, SharedWork& shared) {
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

HONE_INLINE Eigen::MatrixXd mean_tree_outputs(const std::vector<Tree>& trees, std::size_t classes,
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

HONE_INLINE Eigen::VectorXd impurity_importances(const std::vector<Tree>& trees) {
  const auto shares = [](const Eigen::VectorXd& amounts) -> Eigen::VectorXd {
    return amounts / (amounts.sum() > 0 ? amounts.sum() : 1);
  };
  Eigen::VectorXd total = Eigen::VectorXd::Zero(std::ssize(trees.front().gains()));
  for (const Tree& tree : trees) total += shares(Eigen::VectorXd::Map(tree.gains().data(), total.size()));
  return shares(total);
}

}  // namespace hone::detail
