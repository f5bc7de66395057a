// A fitted decision tree. TreeBuilder grows it.
#pragma once

#include <algorithm>
#include <array>
#include <cstddef>
#include <cstdint>
#include <span>
#include <vector>

#include <hone/support/numeric.hpp>

namespace hone {
namespace detail {
class TreeGrower;
struct PackedTrees;
}  // namespace detail

class Tree {
 public:
  // A regression leaf has one output: its mean. A classification leaf has one for each class in it: its share.
  struct Output {
    std::uint32_t index = 0;
    double value = 0;
  };

  // The leaf, from 0 to leaves() - 1, of anything with row[column]: a span, an Eigen vector, a row of a matrix.
  template <class Row>
  std::size_t leaf_of(const Row& row) const {
    const Node* node = nodes_.data();
    while (!node->is_leaf) node = &nodes_[node->child_for(row[node->column])];
    return node->next;
  }

  // Calls visit(row, its leaf) for each row of a matrix. A batch of rows descends a level at a time, so that their
  // cache misses overlap.
  template <class Matrix, class Visit>
  void for_each_leaf(const Matrix& x, Visit visit) const {
    constexpr std::uint32_t batch = 128;
    std::array<std::uint32_t, batch> places;
    std::array<std::uint32_t, batch> descending;
    for (std::ptrdiff_t first = 0; first < x.rows(); first += batch) {
      const auto size = static_cast<std::uint32_t>(std::min<std::ptrdiff_t>(batch, x.rows() - first));
      places.fill(0);
      for (std::uint32_t i = 0; i < size; ++i) descending[i] = i;
      for (std::uint32_t left = size; left > 0;) {
        std::uint32_t kept = 0;
        for (const std::uint32_t i : std::span(descending).first(left)) {
          const Node& node = nodes_[places[i]];
          const std::uint32_t moves = node.is_leaf ^ 1U;
          places[i] += moves * (node.child_for(x(first + i, node.column)) - places[i]);
          descending[kept] = i;
          kept += moves;
        }
        left = kept;
      }
      for (std::uint32_t i = 0; i < size; ++i) visit(first + i, nodes_[places[i]].next);
    }
  }

  std::span<const Output> outputs(std::size_t leaf) const {
    return std::span(outputs_).subspan(output_starts_[leaf], output_starts_[leaf + 1] - output_starts_[leaf]);
  }

  // The prediction of a regression tree.
  template <class Row>
  double mean_at(const Row& row) const {
    return outputs(leaf_of(row)).front().value;
  }

  std::size_t leaves() const { return output_starts_.size() - 1; }
  int depth() const { return depth_; }

  // For each column, the weighted impurity that its splits removed.
  const std::vector<double>& gains() const { return gains_; }

  std::size_t bytes() const {
    return sizeof(Tree) + sizeof(Node) * nodes_.size() + sizeof(Output) * outputs_.size() +
           sizeof(std::size_t) * output_starts_.capacity() + sizeof(double) * gains_.size();
  }

 private:
  friend class detail::TreeGrower;
  friend struct detail::PackedTrees;
  Tree() = default;

  struct Node {
    double threshold = 0;
    std::uint32_t next = 0;  // the left child, with the right one after it; or the number of the leaf
    std::uint32_t column : 30 = 0;
    std::uint32_t missing_goes_left : 1 = 0;
    std::uint32_t is_leaf : 1 = 0;

    std::uint32_t child_for(double value) const {
      const bool missing = is_nan(value);
      return next + ((missing & !missing_goes_left) | (!missing & (value > threshold)));
    }
  };

  std::vector<Node> nodes_;
  std::vector<Output> outputs_;
  std::vector<std::size_t> output_starts_{0};
  std::vector<double> gains_;
  int depth_ = 0;
};

}  // namespace hone
