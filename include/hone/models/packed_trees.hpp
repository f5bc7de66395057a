// Many trees in one array, laid out to be served: a descent has no branches, and loading is a copy.
#pragma once

#include <cstddef>
#include <cstdint>
#include <span>
#include <vector>

#include <hone/models/tree.hpp>
#include <hone/support/config.hpp>
#include <hone/support/eigen.hpp>

namespace hone::detail {

// A step by threshold is `node = next + (slots[slot] > value)`, where a row's `slots` hold each cell twice: once
// with a missing one as the highest number, and once as the lowest. A leaf reads a slot that keeps it where it is.
struct PackedNode {
  double value;        // a split's threshold, or its set's place; a leaf's output, or its first share's place
  std::uint32_t slot;  // 0 for a leaf, and otherwise 1 + 2 * column, plus 1 if a missing cell goes left
  std::uint32_t next;  // the left child, with the right one after it; a leaf's own place
};

struct PackedTrees {
  static constexpr std::uint32_t several = ~std::uint32_t{0};
  static constexpr std::uint32_t last_share = std::uint32_t{1} << 31;
  static constexpr std::uint32_t by_set = std::uint32_t{1} << 31;  // marks the slot of a split of categories

  std::vector<PackedNode> nodes{};
  std::vector<std::uint32_t> roots{};
  std::vector<std::uint32_t> outputs{};  // for each tree: the one that its leaves add to, or `several`

  // What the leaves of trees with several outputs add, and to which. `last_share` marks the end of a leaf's.
  std::vector<double> shares{};
  std::vector<std::uint32_t> share_outputs{};

  // For each split of categories: a number of words, and then those, with a bit for each code that goes left.
  std::vector<std::uint32_t> sets{};

  // A tree's nodes are added in order, the root first. `left` counts from that root.
  void begin_tree(std::uint32_t output);
  void add_split(std::size_t column, double threshold, bool missing_goes_left, std::size_t left);
  void add_set_split(std::size_t column, std::span<const std::uint32_t> set, std::size_t left);
  void add_leaf(double value);
  void add_tree(const Tree& tree, bool classifies);

  // For each of so many columns, whether a split reads it. Throws if a descent could go wrong, as in a damaged file.
  std::vector<bool> checked_columns(std::size_t columns, std::size_t output_count) const;

  // Adds each tree's outputs for a row of x to that row of `sums`, in the order of the trees.
  void add_outputs(const Eigen::MatrixXd& x, Eigen::MatrixXd& sums) const;
};

}  // namespace hone::detail

#ifndef HONE_COMPILED
#include <hone/models/packed_trees_impl.hpp>
#endif
