// Cholesky's factor L of a covariance matrix. Factorising, whitening and inverting are all substitution, a strip of
// right-hand sides at a time. Eigen's own solvers would add a fifth to the compile time of every default search.
#pragma once

#include <algorithm>
#include <cmath>
#include <cstddef>
#include <utility>
#include <vector>

#include <hone/core/pack.hpp>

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
      for (std::size_t j = 0; j < std::min(first + width, size()); ++j) {
        Scalar* const row = &strip[j * width];
        std::copy_n(cells_[j] + first, width, row);
        if (j < first) {
          eliminate(row, cells_[j], strip.data(), j, cells_[j][j]);
          std::copy_n(row, width, cells_[j] + first);
          continue;
        }
        for (std::size_t k = 0; k < j; ++k) cells_[j][k] = strip[k * width + j - first];
        eliminate(row, cells_[j], strip.data(), j, 1);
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
  void whiten(Scalar* strip, std::size_t first = 0) const {
    for (std::size_t j = first; j < size(); ++j)
      eliminate(strip + j * width, cells_[j] + first, strip + first * width, j - first, cells_[j][j]);
  }

  // After `whiten`, completes the product with the inverse of the whole matrix, for the rows from `first` on.
  void finish_solving(Scalar* strip, std::size_t first = 0) const {
    for (std::size_t j = size(); j-- > first;)
      eliminate(strip + j * width, cells_[j] + j + 1, strip + (j + 1) * width, size() - j - 1, cells_[j][j]);
  }

 private:
  template <class>
  friend class Cholesky;

  // row = scale * (row - the sum of `count` other rows, each times its factor)
  [[gnu::noinline]] static void eliminate(Scalar* row, const Scalar* factors, const Scalar* others, std::size_t count,
                                          Scalar scale) {
    using Lanes = Pack<Scalar>;
    static_assert(width == 3 * Lanes::size);
    Lanes left;
    Lanes middle;
    Lanes right;
    for (std::size_t k = 0; k < count; ++k, others += width) {
      const Lanes factor = factors[k];
      left += factor * Lanes::load(others);
      middle += factor * Lanes::load(others + Lanes::size);
      right += factor * Lanes::load(others + 2 * Lanes::size);
    }
    ((Lanes::load(row) - left) * scale).store(row);
    ((Lanes::load(row + Lanes::size) - middle) * scale).store(row + Lanes::size);
    ((Lanes::load(row + 2 * Lanes::size) - right) * scale).store(row + 2 * Lanes::size);
  }

  PackedColumns<Scalar> cells_;  // L, and its transpose above it, with the reciprocal of the diagonal
};

}  // namespace hone::detail
