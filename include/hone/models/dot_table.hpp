// The Gram matrix of the training points, which SVMs share across every c and gamma.
#pragma once

#include <hone/data/dataset.hpp>
#include <hone/linalg/matrix.hpp>
#include <hone/linalg/products.hpp>
#include <hone/support/eigen.hpp>
#include <hone/support/numeric.hpp>

namespace hone::detail {

class DotTable {
 public:
  // `points` has one in each column. The table's rows and columns are those in `order`, in that order.
  DotTable(const Eigen::MatrixXd& points, const Rows& order)
      : places_(to_size(points.cols())), table_(uninitialised(std::ssize(order), std::ssize(order))) {
    for (Eigen::Index place = 0; place < table_.rows(); ++place) places_[to_size(order[to_size(place)])] = place;
    fill_gram(points, order, table_);
  }

  Eigen::Index place_of(Eigen::Index point) const { return places_[to_size(point)]; }

  // Indexed by place_of.
  const double* products_with(Eigen::Index point) const { return &table_(0, place_of(point)); }

 private:
  Rows places_;
  Eigen::MatrixXd table_;
};

}  // namespace hone::detail
