#pragma once

#include <algorithm>
#include <array>
#include <utility>

#include <hone/models/packed_trees.hpp>
#include <hone/support/config.hpp>
#include <hone/support/error.hpp>
#include <hone/support/numeric.hpp>

namespace hone::detail {

// Cells and thresholds are kept below `huge`, so that it can stand for a missing cell without an infinity.
inline constexpr double highest_packed = 0x1.ffffffffffffep1023;

HONE_INLINE void PackedTrees::begin_tree(std::uint32_t output) {
  roots.push_back(static_cast<std::uint32_t>(nodes.size()));
  outputs.push_back(output);
}

HONE_INLINE void PackedTrees::add_split(std::size_t column, double threshold, bool missing_goes_left,
                                        std::size_t left) {
  nodes.push_back({std::min(threshold, highest_packed), static_cast<std::uint32_t>(1 + 2 * column + missing_goes_left),
                   static_cast<std::uint32_t>(roots.back() + left)});
}

// A missing cell reads as the lowest number, which is in no set.
HONE_INLINE void PackedTrees::add_set_split(std::size_t column, std::span<const std::uint32_t> set, std::size_t left) {
  add_split(column, to_double(sets.size()), true, left);
  nodes.back().slot |= by_set;
  sets.push_back(static_cast<std::uint32_t>(set.size()));
  sets.insert(sets.end(), set.begin(), set.end());
}

HONE_INLINE void PackedTrees::add_leaf(double value) {
  require(nodes.size() < last_share, "the trees have more than {} nodes", last_share);
  nodes.push_back({value, 0, static_cast<std::uint32_t>(nodes.size())});
}

HONE_INLINE void PackedTrees::add_tree(const Tree& tree, bool classifies) {
  begin_tree(classifies ? several : 0);
  for (const Tree::Node& node : tree.nodes_) {
    if (!node.is_leaf) {
      add_split(node.column, node.threshold, node.missing_goes_left, node.next);
    } else if (!classifies) {
      add_leaf(tree.outputs(node.next).front().value);
    } else {
      add_leaf(to_double(shares.size()));
      for (const Tree::Output& output : tree.outputs(node.next)) {
        shares.push_back(output.value);
        share_outputs.push_back(output.index);
      }
      share_outputs.back() |= last_share;
    }
  }
}

HONE_INLINE std::vector<bool> PackedTrees::checked_columns(std::size_t columns, std::size_t output_count) const {
  const auto is_place_in = [](const auto& list, double place) { return place >= 0 && place < to_double(list.size()); };
  bool sound = outputs.size() == roots.size() && shares.size() == share_outputs.size() &&
               (shares.empty() || (share_outputs.back() & last_share) != 0);
  for (const std::uint32_t output : share_outputs) sound &= (output & ~last_share) < output_count;
  std::vector<char> slot_is_read(1 + 2 * columns);
  for (std::size_t tree = 0; sound && tree < roots.size(); ++tree) {
    const std::size_t end = tree + 1 < roots.size() ? roots[tree + 1] : nodes.size();
    const bool has_shares = outputs[tree] == several;
    if (roots[tree] >= end || end > nodes.size() || (!has_shares && outputs[tree] >= output_count)) sound = false;
    for (std::size_t i = roots[tree]; sound && i < end; ++i) {
      const auto [value, marked_slot, next] = nodes[i];
      const std::uint32_t slot = marked_slot & ~by_set;
      const bool good_leaf = next == i && (!has_shares || is_place_in(shares, value));
      const bool good_split = next > i && next < end - 1 && slot < slot_is_read.size();  // so that a descent ends
      sound = is_finite(value) && (marked_slot == 0 ? good_leaf : good_split) &&
              (slot == marked_slot || (is_place_in(sets, value) && is_place_in(sets, value + sets[to_size(value)])));
      slot_is_read[sound ? slot : 0] = 1;
    }
  }
  require(sound, "its trees are malformed");
  std::vector<bool> read(columns);
  for (std::size_t column = 0; column < columns; ++column)
    read[column] = slot_is_read[1 + 2 * column] != 0 || slot_is_read[2 + 2 * column] != 0;
  return read;
}

inline void fill_slots(const Eigen::MatrixXd& x, Eigen::Index row, double* slots) {
  *slots++ = -huge;
  for (Eigen::Index column = 0; column < x.cols(); ++column) {
    const double cell = x(row, column);
    *slots++ = is_nan(cell) ? huge : std::min(cell, highest_packed);
    *slots++ = is_nan(cell) ? -huge : std::min(cell, highest_packed);
  }
}

inline bool is_in_set(double code, const std::uint32_t* set) {
  if (code <= -1 || code >= 32 * to_double(set[0])) return false;
  const auto bit = to_size(to_index(code));
  return (set[1 + bit / 32] >> bit % 32 & 1) != 0;
}

// Takes each place down to its leaf. They go together, a level at a time, so that their waits for memory overlap.
template <bool HasSets, std::size_t... I>
auto descend(const PackedTrees& trees, const double* slots, std::array<std::uint32_t, sizeof...(I)> places,
             std::index_sequence<I...> /*lanes*/) {
  const auto step = [&, nodes = trees.nodes.data()](std::uint32_t& place) {
    const PackedNode& node = nodes[place];
    if (HasSets && (node.slot & PackedTrees::by_set) != 0) {
      place =
          node.next + !is_in_set(slots[node.slot ^ PackedTrees::by_set], &trees.sets[to_size(to_index(node.value))]);
    } else {
      place = node.next + (slots[node.slot] > node.value);
    }
    return node.slot;
  };
  while ((step(places[I]) | ...) != 0) {
  }
  return places;
}

HONE_INLINE void PackedTrees::add_outputs(const Eigen::MatrixXd& x, Eigen::MatrixXd& sums) const {
  constexpr std::size_t lanes = 8;
  constexpr std::make_index_sequence<lanes> each_lane;
  constexpr Eigen::Index block_slots = 1 << 15;  // rows that pass through some trees while those are in the cache
  if (roots.empty()) return;
  const Eigen::Index width = 1 + 2 * x.cols();
  const Eigen::Index block = std::max<Eigen::Index>(1, std::min(x.rows(), block_slots / width));
  Eigen::MatrixXd slots(width, block);
  const auto add_leaf_of = [&](std::size_t tree, double value, Eigen::Index row) {
    if (outputs[tree] != several) return void(sums(row, outputs[tree]) += value);
    for (auto share = to_size(to_index(value));; ++share) {
      sums(row, share_outputs[share] & ~last_share) += shares[share];
      if ((share_outputs[share] & last_share) != 0) return;
    }
  };
  for (Eigen::Index first = 0; first < x.rows(); first += block) {
    const Eigen::Index rows = std::min(block, x.rows() - first);
    for (Eigen::Index row = 0; row < rows; ++row) fill_slots(x, first + row, &slots(0, row));
    for (std::size_t tree = 0; tree < roots.size(); tree += lanes) {
      const std::size_t count = std::min(lanes, roots.size() - tree);
      std::array<std::uint32_t, lanes> starts;
      for (std::size_t i = 0; i < lanes; ++i) starts[i] = roots[tree + std::min(i, count - 1)];
      for (Eigen::Index row = 0; row < rows; ++row) {
        const auto leaves = sets.empty() ? descend<false>(*this, &slots(0, row), starts, each_lane)
                                         : descend<true>(*this, &slots(0, row), starts, each_lane);
        for (std::size_t i = 0; i < count; ++i) add_leaf_of(tree + i, nodes[leaves[i]].value, first + row);
      }
    }
  }
}

}  // namespace hone::detail
