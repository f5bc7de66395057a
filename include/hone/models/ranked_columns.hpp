// Columns are sorted once. After that, every node of every tree sorts small integers, in linear time.
#pragma once

#include <algorithm>
#include <array>
#include <bit>
#include <cstddef>
#include <cstdint>
#include <span>
#include <utility>
#include <vector>

#include <hone/core/eigen.hpp>
#include <hone/core/numeric.hpp>
#include <hone/core/on_use.hpp>

namespace hone::detail {

// Sorts by the lowest `bits` bits of key(item). `spare` is scratch of the same size.
template <class Item, class Key>
void radix_sort(std::span<Item> items, std::span<Item> spare, int bits, Key key) {
  constexpr int widest_digit = 11;
  const int widest = std::min(widest_digit, static_cast<int>(std::bit_width(items.size())) + 1);
  const int passes = (bits + widest - 1) / widest;
  if (passes == 0) return;
  const int digit_bits = (bits + passes - 1) / passes;
  const std::size_t digits = std::size_t{1} << digit_bits;
  std::array<std::uint32_t, std::size_t{1} << widest_digit> starts;
  for (int pass = 0; pass < passes; ++pass) {
    const auto digit = [&](const Item& item) { return (key(item) >> (pass * digit_bits)) & (digits - 1); };
    std::fill_n(starts.begin(), digits, 0);
    for (const Item& item : items) ++starts[digit(item)];
    std::uint32_t start = 0;
    for (std::size_t i = 0; i < digits; ++i) start += std::exchange(starts[i], start);
    for (const Item& item : items) spare[starts[digit(item)]++] = item;
    std::swap(items, spare);
  }
  if (passes % 2 == 1) std::copy(items.begin(), items.end(), spare.begin());
}

// For each cell, the place of its value among the distinct values of its column.
class RankedColumns {
 public:
  static constexpr std::uint32_t missing = ~std::uint32_t{0};
  static constexpr std::uint32_t few = 64;

  template <class = OnUse>
  explicit RankedColumns(const Eigen::MatrixXd& x) : rows_(to_size(x.rows())), ranks_(to_size(x.size()), missing) {
    std::vector<Cell> cells;
    std::vector<Cell> spare(rows_);
    for (Eigen::Index column = 0; column < x.cols(); ++column) {
      cells.clear();
      for (std::uint32_t row = 0; row < rows_; ++row) {
        if (const double value = x(row, column); !is_nan(value)) cells.push_back({ordered_bits(value), row});
      }
      const std::uint32_t highest = rank(cells, std::span(spare).first(cells.size()), &ranks_[to_size(column) * rows_]);
      few_values_.push_back(cells.size() == rows_ && highest < few);
    }
  }

  const std::uint32_t* column(std::size_t index) const { return &ranks_[index * rows_]; }

  // Whether the column has at most `few` values, and none missing.
  bool has_few_values(std::size_t index) const { return few_values_[index]; }

 private:
  struct Cell {
    std::uint64_t key;
    std::uint32_t row;
  };

  // Integers in the order of the doubles, the same for both zeros.
  static std::uint64_t ordered_bits(double value) {
    constexpr std::uint64_t zero = std::uint64_t{1} << 63;
    return value < 0 ? zero - magnitude_bits(value) : zero + magnitude_bits(value);
  }

  // Returns the highest rank.
  template <class = OnUse>
  static std::uint32_t rank(std::span<Cell> cells, std::span<Cell> spare, std::uint32_t* ranks) {
    std::uint64_t varying = 0;
    for (const Cell& cell : cells) varying |= cell.key ^ cells.front().key;
    const int skipped = varying == 0 ? 0 : std::countr_zero(varying);  // small whole numbers differ in few bits
    radix_sort(cells, spare, static_cast<int>(std::bit_width(varying >> skipped)),
               [skipped](const Cell& cell) { return cell.key >> skipped; });
    std::uint32_t place = 0;
    for (std::size_t i = 0; i < cells.size(); ++i) {
      if (i > 0 && cells[i].key != cells[i - 1].key) ++place;
      ranks[cells[i].row] = place;
    }
    return place;
  }

  std::size_t rows_;
  std::vector<std::uint32_t> ranks_;
  std::vector<bool> few_values_;
};

}  // namespace hone::detail
