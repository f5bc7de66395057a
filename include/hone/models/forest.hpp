// Decision trees, random forests and extra trees. The defaults are scikit-learn's.
#pragma once

#include <cmath>
#include <cstdint>
#include <optional>
#include <utility>
#include <vector>

#include <hone/core/on_use.hpp>
#include <hone/data/classes.hpp>
#include <hone/data/dataset.hpp>
#include <hone/estimator/estimator.hpp>
#include <hone/linalg/eigen.hpp>
#include <hone/models/averaging_model.hpp>
#include <hone/models/checks.hpp>
#include <hone/models/tree_builder.hpp>
#include <hone/support/random.hpp>
#include <hone/support/settings.hpp>

namespace hone {

// The mean of one tree or many.
template <TaskKind Kind>
class ForestModel : public detail::AveragingModel<ForestModel<Kind>, Kind> {
  using Vector = Later<Eigen::VectorXd, ForestModel>;
  using Matrix = Later<Eigen::MatrixXd, ForestModel>;

 public:
  ForestModel(std::vector<Tree> trees, std::vector<double> classes)
      : Base(std::move(classes)), trees_(std::move(trees)) {}

  const std::vector<Tree>& trees() const { return trees_; }

  // The forest of the first so many trees.
  ForestModel first(int count) const {
    detail::require(count >= 1 && count <= std::ssize(trees_), "forest: cannot take {} of its {} trees", count,
                    trees_.size());
    ForestModel fewer({trees_.begin(), trees_.begin() + count}, this->classes_);
    fewer.layout = this->layout;
    return fewer;
  }

  std::size_t bytes() const {
    std::size_t total = 0;
    for (const Tree& tree : trees_) total += tree.bytes();
    return total;
  }

  // Each column's share of the impurity removed, averaged over the trees. All 0 if no tree has a split.
  Vector importances() const {
    const auto shares = [](const Vector& amounts) -> Vector {
      return amounts / (amounts.sum() > 0 ? amounts.sum() : 1);
    };
    Vector total = Vector::Zero(columns());
    for (const Tree& tree : trees_) total += shares(Vector::Map(tree.gains().data(), columns()));
    return shares(total);
  }

 private:
  using Base = detail::AveragingModel<ForestModel, Kind>;
  friend Base;

  Eigen::Index columns() const { return std::ssize(trees_.front().gains()); }

  Matrix mean_outputs(const Matrix& x) const {
    detail::check_query("trees", x, columns(), detail::Cells::compared);
    Matrix sums = this->zero_outputs(x.rows());
    for (const Tree& tree : trees_) {
      tree.for_each_leaf(x, [&](Eigen::Index row, std::size_t leaf) {
        for (const Tree::Output& output : tree.outputs(leaf)) sums(row, output.index) += output.value;
      });
    }
    sums /= detail::to_double(trees_.size());
    return sums;
  }

  std::vector<Tree> trees_;
};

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
    return grow(trees, x, y, weights, nullptr);
  }

  // On a grid, the largest of the forests that differ only in size is grown once, and the others are its first trees.
  Model fit(const Dataset& data, SharedWork& shared) const {
    const auto grown = [&](int count) { return grow(count, data.x, data.y, data.weights, &shared); };
    const GridLine<int> line = shared.line_through(*this, &Forest::trees);
    if (line.values.size() < 2 || trees < 1 || trees > line.values.back()) return grown(trees);
    constexpr std::size_t most_per_row = 64;  // two nodes and a leaf
    const std::size_t most_per_tree = sizeof(Tree) + most_per_row * detail::to_size(data.rows() + data.x.cols());
    const auto largest = shared.get_if_fits(line.key, most_per_tree * detail::to_size(line.values.back()),
                                            [&] { return grown(line.values.back()); });
    return largest ? largest->first(trees) : grown(trees);
  }

  bool operator==(const Forest&) const = default;

 private:
  Model grow(int count, const Eigen::MatrixXd& x, const Eigen::VectorXd& y, const Eigen::VectorXd& weights,
             SharedWork* shared) const {
    detail::check_at_least("forest", "trees", count, 1);
    detail::check_targets(x.rows(), y, weights);
    TreeRules rules{max_depth, max_features, min_samples_split, min_samples_leaf, criterion, Cuts};
    if (Kind == TaskKind::classification && !max_features) {
      rules.max_features = static_cast<int>(std::sqrt(detail::to_double(x.cols())));
    }
    std::vector<double> classes = detail::classes_for(Kind, y);
    const TreeBuilder builder(x, classes.empty() ? y : detail::class_indices(classes, y), rules, classes.size(),
                              shared);
    std::vector<Tree> grown;
    for (std::uint64_t number = 0; number < detail::to_size(count); ++number) {
      Rng rng(seed, number);  // so a small forest is the start of a larger one
      grown.push_back(builder.grow(rng, bootstrap ? resample(x.rows(), weights, rng) : weights));
    }
    return {std::move(grown), std::move(classes)};
  }

  // Draws among the rows that have weight, so that a row of weight 0 is the same as none.
  static Eigen::VectorXd resample(Eigen::Index rows, Later<Eigen::VectorXd, Forest> weights, Rng& rng) {
    if (weights.size() == 0) return bootstrap_counts(rows, rng);
    const Eigen::VectorXd counts = bootstrap_counts((weights.array() > 0).count(), rng);
    for (Eigen::Index row = 0, drawn = 0; row < rows; ++row) {
      if (weights[row] > 0) weights[row] *= counts[drawn++];
    }
    return weights;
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
    return lone_tree(x.cols()).fit(x, y, weights);
  }

  Model fit(const Dataset& data, SharedWork& shared) const { return lone_tree(data.x.cols()).fit(data, shared); }

 private:
  Forest<Kind, Thresholds::best> lone_tree(Eigen::Index columns) const {
    return {.trees = 1,
            .max_depth = max_depth,
            .max_features = max_features.value_or(static_cast<int>(columns)),
            .min_samples_split = min_samples_split,
            .min_samples_leaf = min_samples_leaf,
            .bootstrap = false,
            .criterion = criterion,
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
