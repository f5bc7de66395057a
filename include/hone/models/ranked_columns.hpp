// Replaces values by their ranks once, so that every node of every tree can sort small integers in linear time.
#pragma once

#include <cstddef>
#include <cstdint>
#include <span>
#include <vector>

#include <hone/linalg/sorting.hpp>
#include <hone/support/eigen.hpp>
#include <hone/support/numeric.hpp>

namespace hone::detail {

// For each cell, its dense rank: the number of distinct lower values in its column.
class RankedColumns {
 public:
  static constexpr std::uint32_t missing = ~std::uint32_t{0};
  static constexpr std::uint32_t few = 64;

  explicit RankedColumns(const Eigen::MatrixXd& x) : rows_(to_size(x.rows())), ranks_(to_size(x.size()), missing) {
    std::vector<Cell> cells;
    std::vector<Cell> spare(rows_);
    for (Eigen::Index column = 0; column < x.cols(); ++column) {
      cells.clear();
      for (std::uint32_t row = 0; row < rows_; ++row) {
        if (const double value = x(row, column); !is_nan(value)) cells.push_back({ordered_bits(value), row});
      }
      sort_by_key(std::span(cells), std::span(spare).first(cells.size()));
      const std::size_t distinct = rank_keys(cells, &ranks_[to_size(column) * rows_]);
      few_values_.push_back(cells.size() == rows_ && distinct <= few);
    }
  }

  const std::uint32_t* column(std::size_t index) const { return &ranks_[index * rows_]; }

  // Whether the column has at most `few` values, and none missing.
  bool has_few_values(std::size_t index) const { return few_values_[index]; }

 private:
  using Cell = Keyed<std::uint32_t>;

  std::size_t rows_;
  std::vector<std::uint32_t> ranks_;
  std::vector<bool> few_values_;
};

}  // namespace hone::detail
