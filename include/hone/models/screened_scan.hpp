// Exact nearest neighbours among many columns, where a k-d tree prunes nothing.
#pragma once

#include <algorithm>
#include <array>
#include <cmath>
#include <cstddef>
#include <limits>
#include <span>
#include <vector>

#include <hone/data/partition.hpp>
#include <hone/linalg/matrix.hpp>
#include <hone/linalg/packet_kernels.hpp>
#include <hone/models/nearest_so_far.hpp>
#include <hone/support/eigen.hpp>
#include <hone/support/numeric.hpp>

namespace hone::detail {

// A brute-force search that filters and refines. In single precision, |a|² + |b|² - 2 a.b gives a lower bound on every
// squared distance, and only the few points that the bound cannot rule out are measured in double precision.
class ScreenedScan {
 public:
  explicit ScreenedScan(const Eigen::MatrixXd& x) : points_(transposed(x)), centre_(x.cols()) {
    Eigen::VectorXd norms = Eigen::VectorXd::Zero(x.rows());
    for (Eigen::Index column = 0; column < x.cols(); ++column) {
      centre_[column] = sum_of(x.col(column).array()) / to_double(x.rows());
      norms.array() += (x.col(column).array() - centre_[column]).square();
    }
    const double extent = std::sqrt(norms.maxCoeff());
    constexpr double least_extent = 1e-150;  // the square of its inverse is finite
    scale_ = extent > least_extent ? 1 / extent : 1;
    coarse_.assign_rows(((x.rowwise() - centre_.transpose()) * scale_).cast<float>());
    norms_ = lowered((norms * square(scale_)).cast<float>());
  }

  template <class Visit>
  void for_each_query(const Eigen::MatrixXd& queries, std::size_t count, Visit visit) const {
    constexpr Eigen::Index query_block = 64;
    static_assert(point_block % DotPanels<float>::width == 0);
    std::vector<NearestSoFar> nearest(to_size(std::min(query_block, queries.rows())), NearestSoFar(count));
    const Rows every_query = row_range(0, std::ssize(nearest));
    Eigen::MatrixXf products(point_block, nearest.size());
    Eigen::ArrayXf bounds;
    for (Eigen::Index first = 0; first < queries.rows(); first += query_block) {
      const Eigen::MatrixXd block =
          queries.middleRows(first, std::min(query_block, queries.rows() - first)).transpose();
      const Eigen::MatrixXf coarse = coarsen(block);
      const Eigen::ArrayXf norms = lowered(coarse.colwise().squaredNorm().transpose());
      for (NearestSoFar& found : nearest) found.clear();
      for (Eigen::Index start = 0; start < points_.cols(); start += point_block) {
        const Eigen::Index size = std::min(point_block, points_.cols() - start);
        coarse_.multiply(start, coarse, every_query, products.topLeftCorner(size, block.cols()));
        for (Eigen::Index i = 0; i < block.cols(); ++i) {
          bounds = norms_.segment(start, size) + norms[i] - 2.F * products.col(i).head(size).array();
          NearestSoFar& found = nearest[to_size(i)];
          // Measuring the lowest bounds first tightens the reach, which rules out most of the others.
          const float promising = start == 0 ? estimate_kth_lowest(count, bounds) : -beyond;
          if (start == 0) measure(block.col(i), start, bounds, -beyond, promising, found);
          measure(block.col(i), start, bounds, promising, reach_of(found), found);
        }
      }
      for (Eigen::Index i = 0; i < block.cols(); ++i) visit(first + i, nearest[to_size(i)].nearest_first());
    }
  }

  // The x that it was built from.
  Eigen::MatrixXd original() const { return points_.transpose(); }

 private:
  static constexpr Eigen::Index point_block = 480;
  static constexpr int run = 32;          // bounds that are ruled out together, by their minimum
  static constexpr float beyond = 1e37F;  // no bound is as large

  // To single precision, in units where the points fill the unit ball. Clamping a far query moves it closer to every
  // point, so the bounds still hold.
  Eigen::MatrixXf coarsen(const Eigen::MatrixXd& points) const {
    constexpr double farthest = 1e12;
    return ((points.colwise() - centre_) * scale_).cwiseMax(-farthest).cwiseMin(farthest).cast<float>();
  }

  // Squared norms, lowered by more than rounding can add to a distance.
  Eigen::ArrayXf lowered(const Eigen::ArrayXf& norms) const {
    const float error = 2 * static_cast<float>(points_.rows() + 8) * std::numeric_limits<float>::epsilon();
    constexpr float underflow = 1e-30F;
    return norms * (1 - error) - underflow;
  }

  // nearest.reach() in the units of the bounds. Rounding is monotonic, so no bound below the reach ends up above it.
  float reach_of(const NearestSoFar& nearest) const {
    return static_cast<float>(std::min(nearest.reach(), beyond / square(scale_)) * square(scale_));
  }

  // A cheap upper estimate of the count-th lowest bound.
  static float estimate_kth_lowest(std::size_t count, const Eigen::ArrayXf& bounds) {
    if (count > run || bounds.size() < run) return beyond;
    Eigen::Array<float, run, 1> least = bounds.head<run>();
    for (Eigen::Index first = run; first + run <= bounds.size(); first += run)
      least = least.min(bounds.segment<run>(first));
    std::nth_element(least.data(), least.data() + count - 1, least.data() + run);
    return least[to_index(count) - 1];
  }

  // Offers the points whose bounds are above `low` and at most `high`.
  void measure(const Eigen::MatrixXd::ConstColXpr& query, Eigen::Index start, const Eigen::ArrayXf& bounds, float low,
               float high, NearestSoFar& nearest) const {
    std::array<Eigen::Index, point_block> chosen;
    std::size_t count = 0;
    for (Eigen::Index first = 0; first < bounds.size(); first += run) {
      const Eigen::Index end = std::min(first + run, bounds.size());
      if (end - first == run && bounds.segment<run>(first).minCoeff() > high) continue;
      for (Eigen::Index i = first; i < end; ++i) {
        chosen[count] = start + i;
        const float bound = bounds[i];
        count += (bound > low) & (bound <= high);
      }
    }
    for (const Eigen::Index row : std::span(chosen).first(count))
      nearest.offer({(points_.col(row) - query).squaredNorm(), row});
  }

  Eigen::MatrixXd points_;  // one in each column
  Eigen::VectorXd centre_;
  double scale_ = 1;
  DotPanels<float> coarse_;
  Eigen::ArrayXf norms_;
};

}  // namespace hone::detail
