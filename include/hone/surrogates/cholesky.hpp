// Cholesky's factor L of a covariance matrix. Factorising, whitening and inverting are all substitution, a strip of
// right-hand sides at a time. Eigen's own solvers would add a fifth to the compile time of every default search.
#pragma once

#include <algorithm>
#include <cmath>
#include <cstddef>
#include <utility>
#include <vector>

#include <hone/linalg/pack.hpp>

namespace hone::detail {

// A strip has `width` numbers for each row of the matrix, row after row.
template <class Scalar>
class Cholesky {
 public:
  static constexpr std::size_t width = PackedColumns<Scalar>::strip;

  Cholesky() = default;

  template <class Exact>
  explicit Cholesky(const Cholesky<Exact>& exact) : cells_(exact.size(), exact.size()) {
    for (std::size_t j = 0; j < size(); ++j) {
      for (std::size_t i = 0; i < size(); ++i) cells_[j][i] = static_cast<Scalar>(exact.cells_[j][i]);
    }
  }

  // Reads the lower triangle. False if the matrix is not positive definite.
  bool factorise(PackedColumns<Scalar> matrix) {
    cells_ = std::move(matrix);
    std::vector<Scalar> strip(size() * width);
    for (std::size_t first = 0; first < size(); first += width) {
      const std::size_t end = std::min(first + width, size());
      for (std::size_t j = 0; j < end; ++j) std::copy_n(cells_[j] + first, width, &strip[j * width]);
      substitute(strip.data(), 0, first);
      for (std::size_t j = 0; j < first; ++j) std::copy_n(&strip[j * width], width, cells_[j] + first);
      for (std::size_t j = first; j < end; ++j) {
        Scalar* const row = &strip[j * width];
        for (std::size_t k = 0; k < j; ++k) cells_[j][k] = strip[k * width + j - first];
        eliminate<1>(row, cells_[j], strip.data(), j, 1);
        if (!(row[j - first] > 0)) return false;
        cells_[j][j] = 1 / std::sqrt(row[j - first]);
        for (std::size_t i = j + 1; i < first + width; ++i) cells_[j][i] = row[i - first] *= cells_[j][j];
      }
    }
    return true;
  }

  std::size_t size() const { return cells_.rows(); }
  double log_diagonal(std::size_t j) const { return -std::log(cells_[j][j]); }

  // Multiplies by the inverse of L. The rows before `first` are taken to be 0.
  void whiten(Scalar* strip, std::size_t first = 0) const { substitute(strip, first, size()); }

  // After `whiten`, completes the product with the inverse of the whole matrix, for the rows from `first` on.
  void finish_solving(Scalar* strip, std::size_t first = 0) const {
    for (std::size_t j = size(); j-- > first;)
      eliminate<1>(strip + j * width, cells_[j] + j + 1, strip + (j + 1) * width, size() - j - 1, cells_[j][j]);
  }

 private:
  template <class>
  friend class Cholesky;

  // Several rows at a time take what they can from the finished ones, so that each of those is read less often.
  void substitute(Scalar* strip, std::size_t first, std::size_t end) const {
    constexpr std::size_t together = 3;
    for (std::size_t top = first; top < end; top += together) {
      const bool whole = top + together <= end;
      if (whole) eliminate<together>(strip + top * width, cells_[top] + first, strip + first * width, top - first, 1);
      const std::size_t from = whole ? top : first;
      for (std::size_t j = top; j < std::min(top + together, end); ++j)
        eliminate<1>(strip + j * width, cells_[j] + from, strip + from * width, j - from, cells_[j][j]);
    }
  }

  // Each row becomes scale * (itself - the sum of `count` other rows, each times its factor).
  template <std::size_t Rows>
  [[gnu::noinline]] void eliminate(Scalar* rows, const Scalar* factors, const Scalar* others, std::size_t count,
                                   Scalar scale) const {
    using Lanes = Pack<Scalar>;
    constexpr std::size_t packs = width / Lanes::size;
    const std::size_t stride = cells_.padded_rows();
    Lanes sums[Rows * packs];
    for (std::size_t k = 0; k < count; ++k, others += width) {
#pragma GCC unroll 9
      for (std::size_t i = 0; i < Rows * packs; ++i)
        sums[i] += factors[i / packs * stride + k] * Lanes::load(others + i % packs * Lanes::size);
    }
#pragma GCC unroll 9
    for (std::size_t i = 0; i < Rows * packs; ++i)
      ((Lanes::load(rows + i * Lanes::size) - sums[i]) * scale).store(rows + i * Lanes::size);
  }

  PackedColumns<Scalar> cells_;  // L, and its transpose above it, with the reciprocal of the diagonal
};

}  // namespace hone::detail
