// A decision tree as flat arrays.
#pragma once

#include <cstddef>
#include <cstdint>
#include <vector>

#include <hone/models/tree.hpp>
#include <hone/support/error.hpp>

namespace hone::detail {

struct TreeForm {
  // For each node, the root first.
  std::vector<std::uint32_t> tests{};  // see split_test; `leaf_test` for a leaf
  std::vector<std::uint32_t> next{};   // the left child, with the right one after it; or a leaf's count of outputs

  std::vector<double> thresholds{};  // for each split: a cell goes left unless it is higher

  // For each output of each leaf.
  std::vector<std::uint32_t> indices{};
  std::vector<double> values{};

  static constexpr std::uint32_t leaf_test = 1;
  static constexpr std::uint32_t split_test(std::uint32_t column, bool missing_goes_left) {
    return column << 2 | (missing_goes_left ? 2U : 0U);
  }

  static TreeForm of(const Tree& tree) {
    TreeForm form;
    for (const Tree::Node& node : tree.nodes_) {
      if (!node.is_leaf) {
        form.tests.push_back(split_test(node.column, node.missing_goes_left));
        form.next.push_back(node.next);
        form.thresholds.push_back(node.threshold);
        continue;
      }
      form.tests.push_back(leaf_test);
      form.next.push_back(static_cast<std::uint32_t>(tree.outputs(node.next).size()));
      for (const Tree::Output& output : tree.outputs(node.next)) {
        form.indices.push_back(output.index);
        form.values.push_back(output.value);
      }
    }
    return form;
  }

  // It can predict, but knows neither its gains nor its depth. Children come after their parent, so a descent ends.
  Tree tree() const {
    constexpr std::uint32_t column_mask = (1U << 30) - 1;
    require(!tests.empty() && next.size() == tests.size() && indices.size() == values.size(), "a tree is incomplete");
    Tree made;
    made.nodes_.resize(tests.size());
    made.output_starts_.reserve(tests.size() / 2 + 2);
    std::size_t splits = 0;
    for (std::size_t i = 0; i < tests.size(); ++i) {
      if (tests[i] == leaf_test) {
        made.nodes_[i] = {.next = static_cast<std::uint32_t>(made.leaves()), .is_leaf = true};
        made.output_starts_.push_back(made.output_starts_.back() + next[i]);
        continue;
      }
      if (next[i] <= i || next[i] >= tests.size() - 1 || splits == thresholds.size()) fail("a tree has a broken split");
      made.nodes_[i] = {.threshold = thresholds[splits++],
                        .next = next[i],
                        .column = tests[i] >> 2 & column_mask,
                        .missing_goes_left = (tests[i] & 2) != 0};
    }
    require(made.output_starts_.back() == values.size(), "a tree's leaves do not match its outputs");
    made.outputs_.resize(values.size());
    for (std::size_t i = 0; i < values.size(); ++i) made.outputs_[i] = {indices[i], values[i]};
    return made;
  }
};

}  // namespace hone::detail
