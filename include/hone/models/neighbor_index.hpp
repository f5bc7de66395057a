// Exact nearest neighbours by Euclidean distance. Of two rows equally far, the earlier is the nearer.
#pragma once

#include <cstddef>
#include <variant>

#include <hone/models/kd_tree.hpp>
#include <hone/models/screened_scan.hpp>
#include <hone/support/eigen.hpp>

namespace hone::detail {

class NeighborIndex {
 public:
  explicit NeighborIndex(const Eigen::MatrixXd& x)
      : method_(x.cols() <= most_tree_columns ? Method(KdTree(x)) : Method(ScreenedScan(x))) {}

  // Calls visit(query row, its `count` neighbours with the nearest first).
  template <class Visit>
  void for_each_query(const Eigen::MatrixXd& queries, std::size_t count, Visit visit) const {
    std::visit([&](const auto& method) { method.for_each_query(queries, count, visit); }, method_);
  }

  Eigen::MatrixXd original() const {
    return std::visit([](const auto& method) { return method.original(); }, method_);
  }

 private:
  static constexpr Eigen::Index most_tree_columns = 10;

  using Method = std::variant<KdTree, ScreenedScan>;
  Method method_;
};

}  // namespace hone::detail
