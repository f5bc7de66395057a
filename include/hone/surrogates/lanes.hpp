// Short fixed-size arrays, which Eigen keeps in vector registers, for evaluating a formula at many points at once.
//
// Functions that loop over them are marked [[gnu::flatten]]. At -O2, g++ otherwise leaves some of Eigen's assignments
// as calls, and the arrays go through memory.
#pragma once

#include <algorithm>
#include <concepts>
#include <cstddef>
#include <vector>

#include <hone/support/eigen.hpp>

namespace hone::detail {

// Three registers' worth, so that the processor has independent operations to overlap.
template <class Scalar>
inline constexpr int lane_count = 3 * std::max(16, EIGEN_MAX_STATIC_ALIGN_BYTES) / int{sizeof(Scalar)};

template <class Scalar>
using Lanes = Eigen::Array<Scalar, lane_count<Scalar>, 1>;

// A matrix whose every column is one `Lanes`.
template <class Scalar>
using Tile = Eigen::Array<Scalar, lane_count<Scalar>, Eigen::Dynamic>;

// A table of numbers that starts as zeros. Its columns are padded, so that whole `Lanes` can be read from them.
template <class Scalar>
class PaddedTable {
 public:
  PaddedTable(std::size_t rows, std::size_t columns)
      : rows_(rows),
        columns_(columns),
        stride_((rows + lane_count<Scalar> - 1) / lane_count<Scalar> * lane_count<Scalar>),
        cells_(stride_ * columns) {}

  std::size_t rows() const { return rows_; }
  std::size_t padded_rows() const { return stride_; }
  std::size_t columns() const { return columns_; }

  Scalar& operator()(std::size_t row, std::size_t column) { return cells_[column * stride_ + row]; }
  Scalar operator()(std::size_t row, std::size_t column) const { return cells_[column * stride_ + row]; }

  const Scalar* column(std::size_t column) const { return cells_.data() + column * stride_; }
  Lanes<Scalar> lanes(std::size_t first_row, std::size_t d) const { return Lanes<Scalar>::Map(column(d) + first_row); }

 private:
  std::size_t rows_;
  std::size_t columns_;
  std::size_t stride_;
  std::vector<Scalar> cells_;
};

// e^-40 is 0 beside 1, and going no further keeps products clear of subnormal numbers, which are very slow.
inline constexpr int largest_exponent = 40;

// e^-x for x from 0 to `largest_exponent`, by scaling and squaring a Taylor series: e^-x = (e^(-x/m))^m.
// The absolute error is below 3e-7 in float and 3e-14 in double. Eigen's exp, which guards every case, is half as fast.
template <class Scalar>
Lanes<Scalar> negative_exp(const Lanes<Scalar>& x) {
  constexpr bool single = std::same_as<Scalar, float>;
  constexpr int squarings = single ? 5 : 7;
  constexpr int degree = single ? 5 : 7;
  // Squaring doubles the rounding error of a number near 1. So float at first keeps y, the distance from 1, and uses
  // (1 + y)² = 1 + y (2 + y).
  constexpr int careful_squarings = single ? 4 : 0;

  double coefficient = 1;  // (-1/m)^k / k!
#pragma GCC unroll 7
  for (int k = 1; k <= degree; ++k) coefficient /= -k * (1 << squarings);
  Lanes<Scalar> y = x * static_cast<Scalar>(coefficient);
#pragma GCC unroll 7
  for (int k = degree; k > 1; --k) {
    coefficient *= -k * (1 << squarings);
    y = x * (y + static_cast<Scalar>(coefficient));
  }
#pragma GCC unroll 7
  for (int i = 0; i < careful_squarings; ++i) y = y * (y + Scalar{2});
  y = y + Scalar{1};
#pragma GCC unroll 7
  for (int i = careful_squarings; i < squarings; ++i) y = y * y;
  return y;
}

}  // namespace hone::detail
