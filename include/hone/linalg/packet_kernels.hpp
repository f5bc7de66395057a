// The two inner loops that use Eigen's private packet API. No other file may, and only _impl files reach this one.
// Written with Eigen's public arrays, the dot products take 2.1 to 2.5 times as long at plain -O2 (the same with
// -march=native), and the argmax 1.2 to 1.6 times as long with -march=native (no longer at plain -O2).
#pragma once

#include <algorithm>
#include <cstring>
#include <span>

#include <hone/linalg/matrix.hpp>
#include <hone/support/eigen.hpp>
#include <hone/support/numeric.hpp>

// Without -march, Eigen uses SSE2 only, so the dot products detect AVX at run time. That path does not use FMA, which
// would make results depend on the processor. MinGW is left out because it does not align the stack for AVX.
#if defined(__x86_64__) && defined(__GNUC__) && defined(EIGEN_VECTORIZE) && !defined(__AVX__) && !defined(_WIN32)
#define HONE_DETECTS_AVX
#endif

namespace hone::detail {

// Points packed into panels, as for the micro-kernel of a matrix product: within a panel of `width` points, the values
// of one coordinate are adjacent. Unlike Eigen's product, it gives each dot product the same bits however the work is
// batched, so a model is the same whether its products come from a shared table or are computed on demand.
template <class Scalar>
class DotPanels {
  using Matrix = Eigen::MatrixX<Scalar>;
  using Packet = typename Eigen::internal::packet_traits<Scalar>::type;
#ifdef HONE_DETECTS_AVX
  using Widest [[gnu::vector_size(32)]] = Scalar;
#else
  using Widest = Packet;
#endif
  static constexpr int packets = 3;  // by 4 columns, that is 12 sums, which leaves 4 of 16 registers for the operands

 public:
  static constexpr Eigen::Index width = packets * sizeof(Widest) / sizeof(Scalar);

  DotPanels() = default;

  // Packs the chosen columns of `points`.
  DotPanels(const Matrix& points, std::span<const Eigen::Index> chosen) {
    allocate(std::ssize(chosen), points.rows());
    for (Eigen::Index i = 0; i < std::ssize(chosen); ++i) {
      const Scalar* const from = &points(0, chosen[to_size(i)]);
      Scalar* const to = &panels_(i % width, i / width);
#pragma GCC unroll 4
      for (Eigen::Index k = 0; k < dimensions_; ++k) to[k * width] = from[k];
    }
  }

  // Packs the rows of `points`, which may be an expression.
  template <class Points>
  void assign_rows(const Points& points) {
    allocate(points.rows(), points.cols());
    for (Eigen::Index first = 0; first < points.rows(); first += width) {
      Eigen::Map<Eigen::Matrix<Scalar, width, Eigen::Dynamic>> panel(&panels_(0, first / width), width, dimensions_);
      if (const Eigen::Index left = points.rows() - first; left < width) {
        panel.topRows(left) = points.bottomRows(left);
      } else {
        panel = points.template middleRows<width>(first);
      }
    }
  }

  // products(i, j) = point (first + i) . others.col(chosen[j]), where `first` is a multiple of `width`.
  void multiply(Eigen::Index first, const Matrix& others, std::span<const Eigen::Index> chosen,
                Eigen::Ref<Matrix> products) const {
#ifdef HONE_DETECTS_AVX
    if (__builtin_cpu_supports("avx")) return multiply_with_avx(first, others, chosen, products);
#endif
    multiply_with<Packet>(first, others, chosen, products);
  }

  // The same, with the given vector type. It must be inlined into multiply_with_avx to be compiled for AVX.
  template <class Lanes = Packet>
  [[gnu::always_inline]] void multiply_with(Eigen::Index first, const Matrix& others,
                                            std::span<const Eigen::Index> chosen, Eigen::Ref<Matrix>& products) const {
    constexpr Eigen::Index batch = 32;  // columns that stay in the cache while every panel meets them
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

  void allocate(Eigen::Index points, Eigen::Index dimensions) {
    dimensions_ = dimensions;
    panels_.resize(width * dimensions, (points + width - 1) / width);
    prefer_huge_pages(panels_.data(), to_size(panels_.size()) * sizeof(Scalar));
    if (points % width != 0) panels_.col(panels_.cols() - 1).setZero();
  }

#ifdef HONE_DETECTS_AVX
  [[gnu::target("avx")]] void multiply_with_avx(Eigen::Index first, const Matrix& others,
                                                std::span<const Eigen::Index> chosen,
                                                Eigen::Ref<Matrix>& products) const {
    multiply_with<Widest>(first, others, chosen, products);
  }
#endif

  // One tile of the result, summed in registers. Each dot product has its own lane, and adds the coordinates in order.
  template <class Lanes, int Columns>
  [[gnu::always_inline]] void tile(const Scalar* panel, const Matrix& others, const Eigen::Index* chosen,
                                   Eigen::Ref<Matrix>& products, Eigen::Index row, Eigen::Index column) const {
    constexpr Eigen::Index lanes = lanes_in<Lanes>;
    constexpr Eigen::Index height = packets * lanes;
    constexpr int count = Columns * packets;
    Lanes sums[count];
#pragma GCC unroll 12
    for (int i = 0; i < count; ++i) sums[i] = Lanes{};
    for (Eigen::Index k = 0; k < dimensions_; ++k, panel += width) {
#pragma GCC unroll 12
      for (int i = 0; i < count; ++i) {
        Lanes values;
        std::memcpy(&values, panel + i % packets * lanes, sizeof values);
        const Scalar factor = others.data()[chosen[i / packets] * dimensions_ + k];
        if constexpr (sizeof(Lanes) == sizeof(Packet)) {
          sums[i] = Eigen::internal::pmadd(values, Eigen::internal::pset1<Packet>(factor), sums[i]);
        } else {
          sums[i] += values * factor;
        }
      }
    }
    const bool whole = row + height <= products.rows();
    Scalar partial_tile[height * Columns];
    Scalar* const target = whole ? &products(row, column) : partial_tile;
    const Eigen::Index stride = whole ? products.outerStride() : height;
#pragma GCC unroll 12
    for (int i = 0; i < count; ++i) {
      const Lanes sum = sums[i];
      std::memcpy(target + i / packets * stride + i % packets * lanes, &sum, sizeof sum);
    }
    for (int i = 0; !whole && i < Columns; ++i)
      std::copy_n(partial_tile + i * height, products.rows() - row, &products(row, column + i));
  }

  Eigen::Index dimensions_ = 0;
  Matrix panels_;
};

// The first index of the largest element. Eigen's maxCoeff(&index) is scalar; here each lane keeps its own maximum.
template <class Expression>
Eigen::Index argmax(const Expression& values) {
  namespace simd = Eigen::internal;
  using Packet = typename simd::packet_traits<typename Expression::Scalar>::type;
  constexpr Eigen::Index lanes = simd::packet_traits<double>::size;
  if (Eigen::Index index = 0; values.size() < lanes) {
    values.maxCoeff(&index);
    return index;
  }
  const simd::evaluator<Expression> source(values);
  Packet best = simd::pset1<Packet>(-huge);
  Packet starts = simd::pset1<Packet>(0);
  for (Eigen::Index next = 0; next < values.size(); next += lanes) {
    const Eigen::Index start = std::min(next, values.size() - lanes);  // the last packet overlaps the one before
    const Packet packet = source.template packet<Eigen::Unaligned, Packet>(start);
    starts = simd::pselect(simd::pcmp_lt(best, packet), simd::pset1<Packet>(to_double(start)), starts);
    best = simd::pmax(best, packet);
  }
  const Packet beaten = simd::pcmp_lt(best, simd::pset1<Packet>(simd::predux_max(best)));
  const Packet indices = simd::padd(starts, simd::plset<Packet>(0));
  return to_index(simd::predux_min(simd::pselect(beaten, simd::pset1<Packet>(huge), indices)));
}

}  // namespace hone::detail

#undef HONE_DETECTS_AVX
