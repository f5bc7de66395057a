// Forward substitution for many right-hand sides. Eigen's solver works through its diagonal blocks one number at a
// time, and in a matrix of a hundred rows those are most of the work.
#pragma once

#include <vector>

#include <hone/support/eigen.hpp>
#include <hone/support/numeric.hpp>
#include <hone/surrogates/lanes.hpp>

namespace hone::detail {

template <class Scalar>
class LowerTriangular {
 public:
  // Reads the lower triangle.
  explicit LowerTriangular(const Eigen::MatrixXd& matrix) : size_(matrix.rows()), cells_(to_size(row_start(size_))) {
    Scalar* cell = cells_.data();
    for (Eigen::Index i = 0; i < size_; ++i) {
      for (Eigen::Index j = 0; j < i; ++j) *cell++ = static_cast<Scalar>(matrix.coeff(i, j));
      *cell++ = static_cast<Scalar>(1 / matrix.coeff(i, i));
    }
  }

  // Each lane of the tile is a vector b, and becomes L⁻¹ b. Its entries before `first` must be 0.
  [[gnu::flatten]] void solve_in_place(Tile<Scalar>& tile, Eigen::Index first = 0) const {
    Eigen::Index i = first;
    for (; i + 3 <= size_; i += 3) {  // three rows share each read of a solved entry
      const Scalar* const top = row(i);
      const Scalar* const middle = row(i + 1);
      const Scalar* const bottom = row(i + 2);
      Lanes<Scalar> a = tile.col(i);
      Lanes<Scalar> b = tile.col(i + 1);
      Lanes<Scalar> c = tile.col(i + 2);
      const Scalar* solved = &tile(0, first);
      for (Eigen::Index j = first; j < i; ++j, solved += lane_count<Scalar>) {
        const Lanes<Scalar> x = Lanes<Scalar>::Map(solved);
        a -= x * top[j];
        b -= x * middle[j];
        c -= x * bottom[j];
      }
      tile.col(i) = a;
      tile.col(i + 1) = b;
      tile.col(i + 2) = c;
      for (Eigen::Index k = i; k < i + 3; ++k) finish_row(tile, k, i);
    }
    for (; i < size_; ++i) finish_row(tile, i, first);
  }

 private:
  static Eigen::Index row_start(Eigen::Index i) { return i * (i + 1) / 2; }
  const Scalar* row(Eigen::Index i) const { return cells_.data() + row_start(i); }

  // Solves for entry i, from which those before `from` have been eliminated.
  void finish_row(Tile<Scalar>& tile, Eigen::Index i, Eigen::Index from) const {
    Lanes<Scalar> rest = tile.col(i);
    for (Eigen::Index j = from; j < i; ++j) rest -= tile.col(j) * row(i)[j];
    tile.col(i) = rest * row(i)[i];
  }

  Eigen::Index size_;
  std::vector<Scalar> cells_;  // row after row, each ending in the reciprocal of its diagonal entry
};

}  // namespace hone::detail
