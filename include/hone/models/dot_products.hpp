// Dot products that are the same to the last bit however they are batched, which those of a general matrix product
// are not. So a table of them can be shared, or not, without changing a model.
#pragma once

#include <algorithm>
#include <cstddef>
#include <span>

#include <hone/core/eigen.hpp>
#include <hone/core/numeric.hpp>
#include <hone/data/dataset.hpp>

namespace hone::detail {

// Points laid out for vector instructions.
template <class Matrix = Eigen::MatrixXd>
class DotPanels {
  using Traits = Eigen::internal::packet_traits<typename Matrix::Scalar>;
  static constexpr Eigen::Index lanes = Traits::size;
  static constexpr int packets = 3;

 public:
  static constexpr Eigen::Index width = packets * lanes;

  DotPanels() = default;

  // `points` has one in each column.
  DotPanels(const Matrix& points, std::span<const Eigen::Index> chosen)
      : length_(points.rows()), panels_(Matrix::Zero(width * length_, (std::ssize(chosen) + width - 1) / width)) {
    for (Eigen::Index i = 0; i < std::ssize(chosen); ++i) {
      const double* const from = &points(0, chosen[to_size(i)]);
      double* const to = &panels_(i % width, i / width);
      for (Eigen::Index k = 0; k < length_; ++k) to[k * width] = from[k];
    }
  }

  // Fills a row for each of these points from `first`, a multiple of `width`, and a column for each chosen other.
  void multiply(Eigen::Index first, const Matrix& others, std::span<const Eigen::Index> chosen,
                Eigen::Ref<Matrix> products) const {
    constexpr Eigen::Index batch = 32;  // stays in the cache while the panels pass by
    for (Eigen::Index begin = 0; begin < products.cols(); begin += batch) {
      const Eigen::Index end = std::min(begin + batch, products.cols());
      for (Eigen::Index row = 0; row < products.rows(); row += width) {
        const double* const panel = &panels_(0, (first + row) / width);
        Eigen::Index i = begin;
        for (; i + 4 <= std::min(end, std::ssize(chosen)); i += 4)
          tile<4>(panel, others, &chosen[to_size(i)], products, row, i);
        for (; i < end; ++i) tile<1>(panel, others, &chosen[to_size(i)], products, row, i);
      }
    }
  }

 private:
  // Each sum runs through the coordinates in order, in a lane of its own.
  template <int Columns>
  void tile(const double* panel, const Matrix& others, const Eigen::Index* chosen, Eigen::Ref<Matrix>& products,
            Eigen::Index row, Eigen::Index column) const {
    namespace simd = Eigen::internal;
    using Packet = typename Traits::type;
    constexpr int count = Columns * packets;
    Packet sums[count];
#pragma GCC unroll 12
    for (int i = 0; i < count; ++i) sums[i] = simd::pset1<Packet>(0);
    for (Eigen::Index k = 0; k < length_; ++k, panel += width) {
#pragma GCC unroll 12
      for (int i = 0; i < count; ++i) {
        sums[i] = simd::pmadd(simd::ploadu<Packet>(panel + i % packets * lanes),
                              simd::pset1<Packet>(others.data()[chosen[i / packets] * length_ + k]), sums[i]);
      }
    }
    const bool whole = row + width <= products.rows();
    Eigen::Matrix<double, width, Columns> spare;
    double* const target = whole ? &products(row, column) : spare.data();
    const Eigen::Index stride = whole ? products.outerStride() : width;
#pragma GCC unroll 12
    for (int i = 0; i < count; ++i) simd::pstoreu(target + i / packets * stride + i % packets * lanes, sums[i]);
    for (int i = 0; !whole && i < Columns; ++i)
      std::copy_n(&spare(0, i), products.rows() - row, &products(row, column + i));
  }

  Eigen::Index length_ = 0;
  Matrix panels_;
};

// Every dot product among some points.
template <class Matrix = Eigen::MatrixXd>
class DotTable {
 public:
  // Points that are close in `order` are close in memory.
  DotTable(const Matrix& points, const Rows& order)
      : places_(to_size(points.cols())), table_(order.size(), order.size()) {
    const Eigen::Index size = table_.rows();
    for (Eigen::Index place = 0; place < size; ++place) places_[to_size(order[to_size(place)])] = place;
    const DotPanels<Matrix> panels(points, order);
    constexpr Eigen::Index strip = 4 * DotPanels<Matrix>::width;
    for (Eigen::Index first = 0; first < size; first += strip) {
      const Eigen::Index count = std::min(strip, size - first);
      panels.multiply(first, points, std::span(order).subspan(to_size(first)),
                      table_.block(first, first, size - first, count));
      for (Eigen::Index later = first + count; later < size; ++later) {
        for (Eigen::Index i = first; i < first + count; ++i) table_(i, later) = table_(later, i);
      }
    }
  }

  Eigen::Index place_of(Eigen::Index point) const { return places_[to_size(point)]; }

  // By place.
  const double* products_with(Eigen::Index point) const { return &table_(0, place_of(point)); }

 private:
  Rows places_;
  Matrix table_;
};

}  // namespace hone::detail
