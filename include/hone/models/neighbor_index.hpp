// Exact nearest neighbours by Euclidean distance. Of two rows equally far, the earlier is the nearer.
#pragma once

#include <algorithm>
#include <cstddef>
#include <limits>
#include <numeric>
#include <span>
#include <utility>
#include <variant>
#include <vector>

#include <hone/core/eigen.hpp>
#include <hone/core/numeric.hpp>
#include <hone/core/on_use.hpp>
#include <hone/data/dataset.hpp>

namespace hone::detail {

struct Neighbor {
  double squared_distance;
  Eigen::Index row;

  bool operator<(const Neighbor& other) const {
    return squared_distance == other.squared_distance ? row < other.row : squared_distance < other.squared_distance;
  }
};

// Quicksort, or with `wanted` only as much of it as puts that item in its place. The standard library's versions
// branch on each comparison, and half of those branches are mispredicted.
template <class = OnUse>
void order_neighbors(Neighbor* first, Neighbor* last, const Neighbor* wanted, int rounds_left = 64) {
  while (last - first > 1) {
    if (--rounds_left == 0) return std::sort(first, last);
    std::swap(first[(last - first) / 2], last[-1]);
    const Neighbor pivot = last[-1];
    Neighbor* middle = first;
    for (Neighbor* next = first; next != last - 1; ++next) {
      const bool nearer = *next < pivot;
      std::swap(next->squared_distance, middle->squared_distance);  // a whole item would stall on these narrow stores
      std::swap(next->row, middle->row);
      middle += nearer;
    }
    std::swap(*middle, last[-1]);
    if (wanted == nullptr) order_neighbors(first, middle, nullptr, rounds_left);
    if (wanted == middle) return;
    if (wanted != nullptr && wanted < middle) {
      last = middle;
    } else {
      first = middle + 1;
    }
  }
}

// The nearest `count` of the candidates offered so far.
class NearestSoFar {
 public:
  explicit NearestSoFar(std::size_t count) : count_(count) {}

  void clear() {
    kept_.clear();
    bound_ = {huge, 0};
  }

  // Nothing farther than this can matter.
  double reach() const { return bound_.squared_distance; }

  template <class = OnUse>
  void offer(const Neighbor& candidate) {
    if (kept_.size() >= count_ && !(candidate < bound_)) return;
    kept_.push_back(candidate);
    // Trimming in batches costs constant time a candidate, where a heap costs a logarithm.
    if (kept_.size() == count_ || kept_.size() > count_ + count_ / 2) trim();
  }

  template <class = OnUse>
  std::span<const Neighbor> nearest_first() {
    trim();
    order_neighbors(kept_.data(), kept_.data() + count_, nullptr);
    return kept_;
  }

 private:
  template <class = OnUse>
  void trim() {
    order_neighbors(kept_.data(), kept_.data() + kept_.size(), &kept_[count_ - 1]);
    kept_.resize(count_);
    bound_ = kept_.back();
  }

  std::size_t count_;
  std::vector<Neighbor> kept_;
  Neighbor bound_{huge, 0};
};

// For few columns.
template <class Matrix>
class KdTree {
  using Array = Later<Eigen::ArrayXd, Matrix>;

 public:
  explicit KdTree(const Matrix& x) : rows_(to_size(x.rows())), nodes_(1) {
    std::iota(rows_.begin(), rows_.end(), 0);
    build(x, 0, 0, x.rows());
    points_ = take_rows(x, rows_);
  }

  template <class Visit>
  void for_each_query(const Matrix& queries, std::size_t count, Visit visit) const {
    Query query{.point = {}, .gaps = Array::Zero(queries.cols()), .nearest = NearestSoFar(count)};
    for (Eigen::Index row = 0; row < queries.rows(); ++row) {
      query.point = queries.row(row).transpose();
      query.nearest.clear();
      search(nodes_.front(), query);
      visit(row, query.nearest.nearest_first());
    }
  }

 private:
  static constexpr Eigen::Index leaf_size = 48;

  struct Node {
    Eigen::Index begin = 0;
    Eigen::Index size = 0;
    std::size_t children = 0;  // the first of the two, or 0 in a leaf
    Eigen::Index column = 0;
    double left_high = 0;
    double right_low = 0;
  };

  struct Query {
    Array point;
    Array gaps;  // squared, along each axis, from the point to the cell being searched
    NearestSoFar nearest;
  };

  void build(const Matrix& x, std::size_t index, Eigen::Index begin, Eigen::Index size) {
    nodes_[index] = {.begin = begin, .size = size};
    if (size <= leaf_size) return;
    const auto rows = std::span(rows_).subspan(to_size(begin), to_size(size));
    const Eigen::Index column = widest_column(x, rows);
    const auto by_value = [&](Eigen::Index a, Eigen::Index b) { return x(a, column) < x(b, column); };
    const auto middle = rows.begin() + size / 2;
    std::nth_element(rows.begin(), middle, rows.end(), by_value);
    const std::size_t children = nodes_.size();
    nodes_[index] = {begin,
                     size,
                     children,
                     column,
                     x(*std::max_element(rows.begin(), middle, by_value), column),
                     x(*middle, column)};
    nodes_.resize(children + 2);
    build(x, children, begin, size / 2);
    build(x, children + 1, begin + size / 2, size - size / 2);
  }

  static Eigen::Index widest_column(const Matrix& x, std::span<const Eigen::Index> rows) {
    Eigen::Index widest = 0;
    double greatest = 0;
    for (Eigen::Index column = 0; column < x.cols(); ++column) {
      double low = huge;
      double high = -huge;
      for (const Eigen::Index row : rows) {
        low = std::min(low, x(row, column));
        high = std::max(high, x(row, column));
      }
      if (high - low > greatest) {
        greatest = high - low;
        widest = column;
      }
    }
    return widest;
  }

  void search(const Node& node, Query& query) const {
    if (node.children == 0) return scan(node, query);
    const double past_left = query.point[node.column] - node.left_high;
    const double before_right = node.right_low - query.point[node.column];
    const bool right_is_nearer = past_left > before_right;
    search(nodes_[node.children + right_is_nearer], query);

    constexpr double rounding = 1 - 1e-13;
    const double outer_gap = query.gaps[node.column];
    query.gaps[node.column] = square(std::max(past_left, before_right));
    if (query.gaps.sum() * rounding <= query.nearest.reach()) search(nodes_[node.children + !right_is_nearer], query);
    query.gaps[node.column] = outer_gap;
  }

  void scan(const Node& leaf, Query& query) const {
    Eigen::Array<typename Array::Scalar, Eigen::Dynamic, 1, 0, leaf_size> distances = Array::Zero(leaf.size);
    for (Eigen::Index column = 0; column < points_.cols(); ++column) {
      distances += (points_.col(column).segment(leaf.begin, leaf.size).array() - query.point[column]).square();
    }
    for (Eigen::Index i = 0; i < leaf.size; ++i) query.nearest.offer({distances[i], rows_[to_size(leaf.begin + i)]});
  }

  Rows rows_;
  std::vector<Node> nodes_;
  Matrix points_;  // in the order of rows_
};

// For many columns, where a tree prunes nothing. A single-precision matrix product gives a lower bound on every
// distance, and only the few rows that the bound cannot rule out are measured exactly.
template <class Matrix>
class ScreenedScan {
  using Vector = Later<Eigen::VectorXd, Matrix>;
  using CoarseMatrix = Later<Eigen::MatrixXf, Matrix>;
  using CoarseArray = Later<Eigen::ArrayXf, Matrix>;

 public:
  explicit ScreenedScan(const Matrix& x) : points_(x.transpose()), centre_(x.colwise().mean().transpose()) {
    const double extent = (points_.colwise() - centre_).cwiseAbs().maxCoeff();
    scale_ = extent > 1e-150 ? 1 / extent : 1;
    coarse_ = coarsen(points_);
    norms_ = low_norms(coarse_);
  }

  template <class Visit>
  void for_each_query(const Matrix& queries, std::size_t count, Visit visit) const {
    constexpr Eigen::Index query_block = 256;
    constexpr Eigen::Index point_block = 512;
    std::vector<NearestSoFar> nearest(to_size(std::min(query_block, queries.rows())), NearestSoFar(count));
    CoarseMatrix products;
    CoarseArray bounds;
    for (Eigen::Index first = 0; first < queries.rows(); first += query_block) {
      const Matrix block = queries.middleRows(first, std::min(query_block, queries.rows() - first)).transpose();
      const CoarseMatrix coarse = coarsen(block);
      const CoarseArray norms = low_norms(coarse);
      for (NearestSoFar& found : nearest) found.clear();
      for (Eigen::Index start = 0; start < points_.cols(); start += point_block) {
        const Eigen::Index size = std::min(point_block, points_.cols() - start);
        products.noalias() = coarse_.middleCols(start, size).transpose() * coarse;
        for (Eigen::Index i = 0; i < block.cols(); ++i) {
          bounds = norms_.segment(start, size) + norms[i] - 2.F * products.col(i).array();
          measure(block.col(i), start, bounds, nearest[to_size(i)]);
        }
      }
      for (Eigen::Index i = 0; i < block.cols(); ++i) visit(first + i, nearest[to_size(i)].nearest_first());
    }
  }

 private:
  // Clamping a far query only moves it closer to every point, so the bound holds.
  CoarseMatrix coarsen(const Matrix& points) const {
    return ((points.colwise() - centre_) * scale_).cwiseMax(-1e12).cwiseMin(1e12).template cast<float>();
  }

  // Squared norms, lowered by more than rounding can add to a distance.
  static CoarseArray low_norms(const CoarseMatrix& points) {
    const float error = 2 * static_cast<float>(points.rows() + 8) * std::numeric_limits<float>::epsilon();
    return points.colwise().squaredNorm().transpose().array() * (1 - error) - 1e-30F;
  }

  template <class Point>
  void measure(const Point& query, Eigen::Index start, const CoarseArray& bounds, NearestSoFar& nearest) const {
    constexpr Eigen::Index run = 32;
    const auto in_reach = [&](double bound) { return bound / square(scale_) <= nearest.reach(); };
    for (Eigen::Index first = 0; first < bounds.size(); first += run) {
      const Eigen::Index end = std::min(first + run, bounds.size());
      if (end - first == run && !in_reach(bounds.template segment<run>(first).minCoeff())) continue;
      for (Eigen::Index i = first; i < end; ++i) {
        if (in_reach(bounds[i])) nearest.offer({(points_.col(start + i) - query).squaredNorm(), start + i});
      }
    }
  }

  Matrix points_;  // one in each column
  Vector centre_;
  double scale_ = 1;
  CoarseMatrix coarse_;
  CoarseArray norms_;
};

template <class Matrix = Eigen::MatrixXd>
class NeighborIndex {
 public:
  explicit NeighborIndex(const Matrix& x) : method_(x.cols() <= 10 ? Method(KdTree(x)) : Method(ScreenedScan(x))) {}

  // Calls visit(query row, its `count` neighbours with the nearest first).
  template <class Visit>
  void for_each_query(const Matrix& queries, std::size_t count, Visit visit) const {
    std::visit([&](const auto& method) { method.for_each_query(queries, count, visit); }, method_);
  }

 private:
  using Method = std::variant<KdTree<Matrix>, ScreenedScan<Matrix>>;
  Method method_;
};

}  // namespace hone::detail
