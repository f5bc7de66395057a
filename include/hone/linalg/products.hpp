// Dot products that are the same to the last bit however they are batched, which those of a general matrix product
// are not. So a table of them can be shared, or not, without changing a model.
#pragma once

#include <algorithm>
#include <cstddef>
#include <cstring>
#include <span>

#include <hone/data/dataset.hpp>
#include <hone/data/partition.hpp>
#include <hone/linalg/eigen.hpp>
#include <hone/linalg/matrix.hpp>
#include <hone/support/numeric.hpp>

// Eigen fixes its instructions when it is compiled, and plain -O2 means SSE2. So these products look for AVX when they
// run. They leave out fused multiplication, which would make a result depend on the processor.
// MinGW does not align the stack for AVX.
#if defined(__x86_64__) && defined(__GNUC__) && defined(EIGEN_VECTORIZE) && !defined(__AVX__) && !defined(_WIN32)
#define HONE_LOOKS_FOR_AVX
#endif

namespace hone::detail {

// Points laid out for vector instructions.
template <class Matrix = Eigen::MatrixXd>
class DotPanels {
  using Scalar = typename Matrix::Scalar;
  using Packet = typename Eigen::internal::packet_traits<Scalar>::type;
#ifdef HONE_LOOKS_FOR_AVX
  using Widest [[gnu::vector_size(32)]] = Scalar;
#else
  using Widest = Packet;
#endif
  static constexpr int packets = 3;

 public:
  static constexpr Eigen::Index width = packets * sizeof(Widest) / sizeof(Scalar);

  DotPanels() = default;

  // `points` has one in each column.
  DotPanels(const Matrix& points, std::span<const Eigen::Index> chosen) {
    make_room(std::ssize(chosen), points.rows());
    for (Eigen::Index i = 0; i < std::ssize(chosen); ++i) {
      const Scalar* const from = &points(0, chosen[to_size(i)]);
      Scalar* const to = &panels_(i % width, i / width);
      for (Eigen::Index k = 0; k < length_; ++k) to[k * width] = from[k];
    }
  }

  // `points` has one in each row, and may be an expression.
  template <class Points>
  void assign_rows(const Points& points) {
    make_room(points.rows(), points.cols());
    for (Eigen::Index first = 0; first < points.rows(); first += width) {
      Eigen::Map<Eigen::Matrix<Scalar, width, Eigen::Dynamic>> panel(&panels_(0, first / width), width, length_);
      if (const Eigen::Index left = points.rows() - first; left < width) {
        panel.topRows(left) = points.bottomRows(left);
      } else {
        panel = points.template middleRows<width>(first);
      }
    }
  }

  // Fills a row for each of these points from `first`, a multiple of `width`, and a column for each chosen other.
  void multiply(Eigen::Index first, const Matrix& others, std::span<const Eigen::Index> chosen,
                Eigen::Ref<Matrix> products) const {
#ifdef HONE_LOOKS_FOR_AVX
    if (__builtin_cpu_supports("avx")) return multiply_with_avx(first, others, chosen, products);
#endif
    multiply_with<Packet>(first, others, chosen, products);
  }

  // The same, with the given vector type.
  template <class Lanes = Packet>
  [[gnu::always_inline]] void multiply_with(Eigen::Index first, const Matrix& others,
                                            std::span<const Eigen::Index> chosen, Eigen::Ref<Matrix>& products) const {
    constexpr Eigen::Index batch = 32;  // stays in the cache while the panels pass by
    for (Eigen::Index begin = 0; begin < products.cols(); begin += batch) {
      const Eigen::Index end = std::min(begin + batch, products.cols());
      for (Eigen::Index row = 0; row < products.rows(); row += packets * lanes_in<Lanes>) {
        const Scalar* const panel = &panels_((first + row) % width, (first + row) / width);
        Eigen::Index i = begin;
        for (; i + 4 <= std::min(end, std::ssize(chosen)); i += 4)
          tile<Lanes, 4>(panel, others, &chosen[to_size(i)], products, row, i);
        for (; i < end; ++i) tile<Lanes, 1>(panel, others, &chosen[to_size(i)], products, row, i);
      }
    }
  }

 private:
  template <class Lanes>
  static constexpr Eigen::Index lanes_in = sizeof(Lanes) / sizeof(Scalar);

  void make_room(Eigen::Index points, Eigen::Index length) {
    length_ = length;
    panels_.resize(width * length, (points + width - 1) / width);
    prefer_huge_pages(panels_.data(), to_size(panels_.size()) * sizeof(Scalar));
    if (points % width != 0) panels_.col(panels_.cols() - 1).setZero();
  }

#ifdef HONE_LOOKS_FOR_AVX
  [[gnu::target("avx")]] void multiply_with_avx(Eigen::Index first, const Matrix& others,
                                                std::span<const Eigen::Index> chosen,
                                                Eigen::Ref<Matrix>& products) const {
    multiply_with<Widest>(first, others, chosen, products);
  }
#endif

  // Each sum runs through the coordinates in order, in a lane of its own.
  template <class Lanes, int Columns>
  [[gnu::always_inline]] void tile(const Scalar* panel, const Matrix& others, const Eigen::Index* chosen,
                                   Eigen::Ref<Matrix>& products, Eigen::Index row, Eigen::Index column) const {
    constexpr Eigen::Index lanes = lanes_in<Lanes>;
    constexpr Eigen::Index height = packets * lanes;
    constexpr int count = Columns * packets;
    Lanes sums[count];
#pragma GCC unroll 12
    for (int i = 0; i < count; ++i) sums[i] = Lanes{};
    for (Eigen::Index k = 0; k < length_; ++k, panel += width) {
#pragma GCC unroll 12
      for (int i = 0; i < count; ++i) {
        Lanes values;
        std::memcpy(&values, panel + i % packets * lanes, sizeof values);
        const Scalar factor = others.data()[chosen[i / packets] * length_ + k];
        if constexpr (sizeof(Lanes) == sizeof(Packet)) {
          sums[i] = Eigen::internal::pmadd(values, Eigen::internal::pset1<Packet>(factor), sums[i]);
        } else {
          sums[i] += values * factor;
        }
      }
    }
    const bool whole = row + height <= products.rows();
    Scalar spare[height * Columns];
    Scalar* const target = whole ? &products(row, column) : spare;
    const Eigen::Index stride = whole ? products.outerStride() : height;
#pragma GCC unroll 12
    for (int i = 0; i < count; ++i) {
      const Lanes sum = sums[i];
      std::memcpy(target + i / packets * stride + i % packets * lanes, &sum, sizeof sum);
    }
    for (int i = 0; !whole && i < Columns; ++i)
      std::copy_n(spare + i * height, products.rows() - row, &products(row, column + i));
  }

  Eigen::Index length_ = 0;
  Matrix panels_;
};

// left * right. `left` may be an expression, which is never held whole.
template <class Left, class Matrix>
Matrix product(const Left& left, const Matrix& right) {
  constexpr Eigen::Index block = 96;
  static_assert(block % DotPanels<Matrix>::width == 0);
  if (right.rows() == 0) return zeros<Matrix>(left.rows(), right.cols());
  auto products = uninitialised<Matrix>(left.rows(), right.cols());
  const Rows columns = row_range(0, right.cols());
  DotPanels<Matrix> panels;
  for (Eigen::Index first = 0; first < left.rows(); first += block) {
    const Eigen::Index rows = std::min(block, left.rows() - first);
    panels.assign_rows(left.middleRows(first, rows));
    panels.multiply(0, right, columns, products.middleRows(first, rows));
  }
  return products;
}

// The dot products among the chosen columns, in that order. Only half are computed.
template <class Matrix>
void fill_gram(const Matrix& points, const Rows& chosen, Matrix& gram) {
  constexpr Eigen::Index strip = DotPanels<Matrix>::width;
  const DotPanels<Matrix> panels(points, chosen);
  const Eigen::Index size = std::ssize(chosen);
  for (Eigen::Index first = 0; first < size; first += strip) {
    const Eigen::Index count = std::min(strip, size - first);
    panels.multiply(first, points, std::span(chosen).subspan(to_size(first)),
                    gram.block(first, first, size - first, count));
    for (Eigen::Index later = first + count; later < size; ++later) {
      for (Eigen::Index i = first; i < first + count; ++i) gram(i, later) = gram(later, i);
    }
  }
}

// x' x. `x` may be an expression, which is never held whole.
template <class Matrix = Eigen::MatrixXd, class Table>
Matrix gram_of(const Table& x) {
  const Eigen::Index block = std::max<Eigen::Index>(256, x.cols() / 2);
  const Rows columns = row_range(0, x.cols());
  auto sum = zeros<Matrix>(x.cols(), x.cols());
  auto gram = uninitialised<Matrix>(x.cols(), x.cols());
  Matrix part;
  for (Eigen::Index first = 0; first < x.rows(); first += block) {
    part = x.middleRows(first, std::min(block, x.rows() - first));
    fill_gram(part, columns, gram);
    sum += gram;
  }
  return sum;
}

}  // namespace hone::detail

#undef HONE_LOOKS_FOR_AVX
