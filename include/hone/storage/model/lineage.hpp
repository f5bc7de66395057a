// Records which columns each column within a model is computed from, to find the inputs that the model uses.
#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <numeric>
#include <utility>
#include <vector>

#include <hone/support/error.hpp>
#include <hone/support/numeric.hpp>

namespace hone::detail {

// For each column of some table within a model, the node of a Lineage that it comes from.
using Sources = std::vector<std::uint32_t>;

// A graph without cycles. Its first nodes are the model's inputs.
class Lineage {
 public:
  explicit Lineage(std::size_t inputs) : inputs_(inputs), parents_(inputs) { count_columns(inputs); }

  Sources inputs() const {
    Sources all(inputs_);
    std::iota(all.begin(), all.end(), 0U);
    return all;
  }

  // A node for whatever is computed from all of these.
  std::uint32_t join(Sources parents) {
    parents_.push_back(std::move(parents));
    return static_cast<std::uint32_t>(parents_.size() - 1);
  }

  // Called for each table. A few bytes could describe unions that double their columns again and again.
  void count_columns(std::size_t columns) {
    constexpr std::size_t most_in_a_table = 1 << 21;
    constexpr std::size_t most_in_all = 1 << 26;
    total_ += columns;
    widest_ = std::max(widest_, columns);
    require(widest_ <= most_in_a_table && total_ <= most_in_all,
            "its steps make more than {} columns at once, or {} in all", most_in_a_table, most_in_all);
  }

  std::size_t widest() const { return widest_; }

  // For each input, whether the node depends on it.
  std::vector<bool> inputs_behind(std::uint32_t node) const {
    std::vector<bool> used(parents_.size());
    used[node] = true;
    for (std::size_t i = node; i >= inputs_ && i < used.size(); --i) {
      if (!used[i]) continue;
      for (const std::uint32_t parent : parents_[i]) used[parent] = true;
    }
    used.resize(inputs_);
    return used;
  }

 private:
  std::size_t inputs_;
  std::vector<Sources> parents_;
  std::size_t widest_ = 0;
  std::size_t total_ = 0;
};

inline void check_inputs(std::ptrdiff_t fitted_on, const Sources& given) {
  require(fitted_on == std::ssize(given), "a part of it was fitted on {} columns, and is given {}", fitted_on,
          given.size());
}

inline std::uint32_t source_at(const Sources& sources, std::ptrdiff_t column) {
  require(column >= 0 && column < std::ssize(sources), "a part of it reads column {} of {}", column, sources.size());
  return sources[to_size(column)];
}

}  // namespace hone::detail
