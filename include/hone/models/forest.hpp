// Decision trees, random forests and extra trees. The defaults are scikit-learn's.
#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <utility>
#include <vector>

#include <hone/data/dataset.hpp>
#include <hone/estimator/estimator.hpp>
#include <hone/models/averaging_model.hpp>
#include <hone/models/tree.hpp>
#include <hone/models/tree_builder.hpp>
#include <hone/models/tree_rules.hpp>
#include <hone/support/config.hpp>
#include <hone/support/eigen.hpp>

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

std::size_t bytes_of_trees(const std::vector<Tree>& trees);

struct GrownForest {
  std::vector<Tree> trees;
  std::vector<double> classes;  // empty for regression

  std::size_t bytes() const { return bytes_of_trees(trees); }
};

std::vector<Tree> first_trees(const std::vector<Tree>& trees, int count);

GrownForest grow_forest(const ForestSettings& settings, const Eigen::MatrixXd& x, const Eigen::VectorXd& y,
                        const Eigen::VectorXd& weights, SharedWork* shared = nullptr);

// Of the forests on a grid that differ only in size, the largest is grown once, and the others are its first trees.
GrownForest grow_forest_on_grid(const ForestSettings& settings, const GridLine<int>& sizes, const Dataset& data,
                                SharedWork& shared);

// A column for each class, or one if there are none.
Eigen::MatrixXd mean_tree_outputs(const std::vector<Tree>& trees, std::size_t classes, const Eigen::MatrixXd& x);

Eigen::VectorXd impurity_importances(const std::vector<Tree>& trees);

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
    const TreeRules rules{max_depth, max_features, min_samples_split, min_samples_leaf, criterion, Cuts};
    return {.task = Kind, .trees = trees, .rules = rules, .bootstrap = bootstrap, .seed = seed};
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

#ifndef HONE_COMPILED
#include <hone/models/forest_impl.hpp>
#endif
