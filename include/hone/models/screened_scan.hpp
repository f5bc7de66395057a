#pragma once

#include <algorithm>
#include <array>
#include <cmath>
#include <cstddef>
#include <limits>
#include <span>
#include <vector>

#include <hone/core/on_use.hpp>
#include <hone/data/partition.hpp>
#include <hone/linalg/eigen.hpp>
#include <hone/linalg/matrix.hpp>
#include <hone/linalg/products.hpp>
#include <hone/models/nearest_so_far.hpp>
#include <hone/support/numeric.hpp>

namespace hone::detail {

// Finds neighbours among many columns, where a tree prunes nothing. A single-precision matrix product gives a lower
// bound on every distance, and only the few rows that the bound cannot rule out are measured exactly.
template <class Matrix>
class ScreenedScan {
  using Vector = Later<Eigen::VectorXd, Matrix>;
  using CoarseMatrix = Later<Eigen::MatrixXf, Matrix>;
  using CoarseArray = Later<Eigen::ArrayXf, Matrix>;

 public:
  explicit ScreenedScan(const Matrix& x) : points_(evaluated(x.transpose())), centre_(x.cols()) {
    Vector norms = Vector::Zero(x.rows());
    for (Eigen::Index column = 0; column < x.cols(); ++column) {
      centre_[column] = sum_of(x.col(column).array()) / to_double(x.rows());
      norms.array() += (x.col(column).array() - centre_[column]).square();
    }
    const double extent = std::sqrt(norms.maxCoeff());
    scale_ = extent > 1e-150 ? 1 / extent : 1;
    coarse_.assign_rows(((x.rowwise() - centre_.transpose()) * scale_).template cast<float>());
    norms_ = lowered((norms * square(scale_)).template cast<float>());
  }

  template <class Visit>
  void for_each_query(const Matrix& queries, std::size_t count, Visit visit) const {
    constexpr Eigen::Index query_block = 64;
    static_assert(point_block % DotPanels<float>::width == 0);
    std::vector<NearestSoFar> nearest(to_size(std::min(query_block, queries.rows())), NearestSoFar(count));
    const Rows every_query = row_range(0, std::ssize(nearest));
    CoarseMatrix products(point_block, nearest.size());
    CoarseArray bounds;
    for (Eigen::Index first = 0; first < queries.rows(); first += query_block) {
      const Matrix block = queries.middleRows(first, std::min(query_block, queries.rows() - first)).transpose();
      const CoarseMatrix coarse = coarsen(block);
      const CoarseArray norms = lowered(coarse.colwise().squaredNorm().transpose());
      for (NearestSoFar& found : nearest) found.clear();
      for (Eigen::Index start = 0; start < points_.cols(); start += point_block) {
        const Eigen::Index size = std::min(point_block, points_.cols() - start);
        coarse_.multiply(start, coarse, every_query, products.topLeftCorner(size, block.cols()));
        for (Eigen::Index i = 0; i < block.cols(); ++i) {
          bounds = norms_.segment(start, size) + norms[i] - 2.F * products.col(i).head(size).array();
          NearestSoFar& found = nearest[to_size(i)];
          // The most promising go first, so that few others are in reach.
          const float promising = start == 0 ? bound_of_about(count, bounds) : -beyond;
          if (start == 0) measure(block.col(i), start, bounds, -beyond, promising, found);
          measure(block.col(i), start, bounds, promising, reach_of(found), found);
        }
      }
      for (Eigen::Index i = 0; i < block.cols(); ++i) visit(first + i, nearest[to_size(i)].nearest_first());
    }
  }

 private:
  static constexpr Eigen::Index point_block = 480;
  static constexpr int run = 32;
  static constexpr float beyond = 1e37F;  // no bound is as large

  // Clamping a far query only moves it closer to every point, so the bound holds.
  CoarseMatrix coarsen(const Matrix& points) const {
    return ((points.colwise() - centre_) * scale_).cwiseMax(-1e12).cwiseMin(1e12).template cast<float>();
  }

  // Squared norms, lowered by more than rounding can add to a distance.
  CoarseArray lowered(const CoarseArray& norms) const {
    const float error = 2 * static_cast<float>(points_.rows() + 8) * std::numeric_limits<float>::epsilon();
    return norms * (1 - error) - 1e-30F;
  }

  // In the bounds' units. Rounding keeps the order of this and any bound.
  float reach_of(const NearestSoFar& nearest) const {
    return static_cast<float>(std::min(nearest.reach(), beyond / square(scale_)) * square(scale_));
  }

  // A value that at least `count` bounds do not pass, and not many more.
  static float bound_of_about(std::size_t count, const CoarseArray& bounds) {
    if (count > run || bounds.size() < run) return beyond;
    Eigen::Array<typename CoarseArray::Scalar, run, 1> least = bounds.template head<run>();
    for (Eigen::Index first = run; first + run <= bounds.size(); first += run)
      least = least.min(bounds.template segment<run>(first));
    std::nth_element(least.data(), least.data() + count - 1, least.data() + run);
    return least[to_index(count) - 1];
  }

  // Offers the points whose bounds are above `low` and at most `high`.
  template <class Point>
  void measure(const Point& query, Eigen::Index start, const CoarseArray& bounds, float low, float high,
               NearestSoFar& nearest) const {
    std::array<Eigen::Index, point_block> chosen;
    std::size_t count = 0;
    for (Eigen::Index first = 0; first < bounds.size(); first += run) {
      const Eigen::Index end = std::min(first + run, bounds.size());
      if (end - first == run && bounds.template segment<run>(first).minCoeff() > high) continue;
      for (Eigen::Index i = first; i < end; ++i) {
        chosen[count] = start + i;
        const float bound = bounds[i];
        count += (bound > low) & (bound <= high);
      }
    }
    for (const Eigen::Index row : std::span(chosen).first(count))
      nearest.offer({(points_.col(row) - query).squaredNorm(), row});
  }

  Matrix points_;  // one in each column
  Vector centre_;
  double scale_ = 1;
  DotPanels<float> coarse_;
  CoarseArray norms_;
};

}  // namespace hone::detail
