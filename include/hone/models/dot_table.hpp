#pragma once

#include <hone/data/dataset.hpp>
#include <hone/linalg/eigen.hpp>
#include <hone/linalg/matrix.hpp>
#include <hone/linalg/products.hpp>
#include <hone/support/numeric.hpp>

namespace hone::detail {

// Every dot product among some points.
template <class Matrix = Eigen::MatrixXd>  // compiled on use
class DotTable {
 public:
  // Points that are close in `order` are close in memory.
  DotTable(const Matrix& points, const Rows& order)
      : places_(to_size(points.cols())), table_(uninitialised(std::ssize(order), std::ssize(order))) {
    for (Eigen::Index place = 0; place < table_.rows(); ++place) places_[to_size(order[to_size(place)])] = place;
    fill_gram(points, order, table_);
  }

  Eigen::Index place_of(Eigen::Index point) const { return places_[to_size(point)]; }

  // By place.
  const double* products_with(Eigen::Index point) const { return &table_(0, place_of(point)); }

 private:
  Rows places_;
  Matrix table_;
};

}  // namespace hone::detail
