// Exact nearest neighbours among few columns, by a k-d tree (Friedman, Bentley and Finkel 1977).
#pragma once

#include <algorithm>
#include <cstddef>
#include <numeric>
#include <span>
#include <vector>

#include <hone/data/dataset.hpp>
#include <hone/models/nearest_so_far.hpp>
#include <hone/support/eigen.hpp>
#include <hone/support/numeric.hpp>

namespace hone::detail {

class KdTree {
 public:
  explicit KdTree(const Eigen::MatrixXd& x) : rows_(to_size(x.rows())), nodes_(1) {
    std::iota(rows_.begin(), rows_.end(), 0);
    build(x, 0, 0, x.rows());
    points_ = take_rows(x, rows_);
  }

  template <class Visit>
  void for_each_query(const Eigen::MatrixXd& queries, std::size_t count, Visit visit) const {
    Query query{.point = {}, .gaps = Eigen::ArrayXd::Zero(queries.cols()), .nearest = NearestSoFar(count)};
    for (Eigen::Index row = 0; row < queries.rows(); ++row) {
      query.point = queries.row(row).transpose();
      query.nearest.clear();
      search(nodes_.front(), query);
      visit(row, query.nearest.nearest_first());
    }
  }

  // The x that it was built from.
  Eigen::MatrixXd original() const {
    Rows places(rows_.size());
    for (std::size_t i = 0; i < rows_.size(); ++i) places[to_size(rows_[i])] = to_index(i);
    return take_rows(points_, places);
  }

 private:
  static constexpr Eigen::Index leaf_size = 48;

  struct Node {
    Eigen::Index begin = 0;  // in rows_
    Eigen::Index size = 0;
    std::size_t children = 0;  // the first of the two, or 0 in a leaf
    Eigen::Index column = 0;
    double left_high = 0;  // the left child's highest value in that column
    double right_low = 0;  // the right child's lowest
  };

  struct Query {
    Eigen::ArrayXd point;
    Eigen::ArrayXd gaps;  // squared, along each axis, from the point to the cell being searched
    NearestSoFar nearest;
  };

  void build(const Eigen::MatrixXd& x, std::size_t index, Eigen::Index begin, Eigen::Index size) {
    nodes_[index] = {.begin = begin, .size = size};
    if (size <= leaf_size) return;
    const auto rows = std::span(rows_).subspan(to_size(begin), to_size(size));
    const Eigen::Index column = widest_column(x, rows);
    const auto by_value = [&](Eigen::Index a, Eigen::Index b) { return x(a, column) < x(b, column); };
    const auto middle = rows.begin() + size / 2;
    std::nth_element(rows.begin(), middle, rows.end(), by_value);
    const double median = x(*middle, column);

    // Rows that equal the median go to one side where that is possible, as children that touch must both be searched.
    auto cut = middle;
    const auto highest_before = [&](auto end) { return x(*std::max_element(rows.begin(), end, by_value), column); };
    double left_high = highest_before(middle);
    if (left_high == median) {
      const auto ties_begin =
          std::partition(rows.begin(), middle, [&](Eigen::Index row) { return x(row, column) < median; });
      const auto ties_end =
          std::partition(middle, rows.end(), [&](Eigen::Index row) { return x(row, column) == median; });
      cut = middle - ties_begin < ties_end - middle && ties_begin != rows.begin() ? ties_begin : ties_end;
      if (cut == rows.end()) cut = ties_begin != rows.begin() ? ties_begin : middle;
      left_high = highest_before(cut);
    }
    const double right_low = cut <= middle ? median : x(*std::min_element(cut, rows.end(), by_value), column);

    const std::size_t children = nodes_.size();
    const Eigen::Index left_size = cut - rows.begin();
    nodes_[index] = {begin, size, children, column, left_high, right_low};
    nodes_.resize(children + 2);
    build(x, children, begin, left_size);
    build(x, children + 1, begin + left_size, size - left_size);
  }

  static Eigen::Index widest_column(const Eigen::MatrixXd& x, std::span<const Eigen::Index> rows) {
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

    constexpr double rounding = 1 - 1e-13;  // so that a cell whose point ties with the farthest kept is searched
    const double outer_gap = query.gaps[node.column];
    query.gaps[node.column] = square(std::max(past_left, before_right));
    if (query.gaps.sum() * rounding <= query.nearest.reach()) search(nodes_[node.children + !right_is_nearer], query);
    query.gaps[node.column] = outer_gap;
  }

  void scan(const Node& leaf, Query& query) const {
    Eigen::Array<double, Eigen::Dynamic, 1, 0, leaf_size> distances = Eigen::ArrayXd::Zero(leaf.size);
    for (Eigen::Index column = 0; column < points_.cols(); ++column) {
      distances += (points_.col(column).segment(leaf.begin, leaf.size).array() - query.point[column]).square();
    }
    for (Eigen::Index i = 0; i < leaf.size; ++i) query.nearest.offer({distances[i], rows_[to_size(leaf.begin + i)]});
  }

  Rows rows_;
  std::vector<Node> nodes_;
  Eigen::MatrixXd points_;  // in the order of rows_
};

}  // namespace hone::detail
