// Kernel values, by matrix products. The classes are templates only so that they are compiled on use.
#pragma once

#include <algorithm>
#include <cmath>
#include <cstddef>
#include <list>
#include <span>
#include <string_view>
#include <utility>
#include <vector>

#include <hone/core/eigen.hpp>
#include <hone/core/numeric.hpp>
#include <hone/data/dataset.hpp>

namespace hone {

enum class SvmKernel { linear, rbf, polynomial };

constexpr std::string_view to_string(SvmKernel kernel) {
  return kernel == SvmKernel::linear ? "linear" : kernel == SvmKernel::rbf ? "rbf" : "polynomial";
}

namespace detail {

struct KernelFormula {
  SvmKernel kind = SvmKernel::rbf;
  double gamma = 1;
  int degree = 3;
  double coef0 = 0;

  // Turns the dot products of many points with one into kernel values. The norms are squared.
  template <class Values, class Norms, class Norm>
  void apply(Values&& values, const Norms& norms, const Norm& other_norm) const {
    if (kind == SvmKernel::rbf) {
      constexpr double negligible = -200;  // any lower, and products of kernel values turn subnormal and slow
      values = (gamma * (2 * values - norms - other_norm)).min(0.0).max(negligible).exp();
    } else if (kind == SvmKernel::polynomial) {
      const Eigen::ArrayXd base = gamma * values + coef0;
      values = base;
      for (int power = 1; power < degree; ++power) values *= base;
    }
  }
};

// Points, one in each row, under a kernel.
template <class Matrix = Eigen::MatrixXd>
class KernelPoints {
 public:
  KernelPoints(const KernelFormula& formula, Matrix points)
      : formula_(formula), points_(std::move(points)), norms_(points_.rowwise().squaredNorm()) {}

  Eigen::Index size() const { return points_.rows(); }
  const Matrix& points() const { return points_; }
  const KernelFormula& formula() const { return formula_; }
  KernelPoints subset(std::span<const Eigen::Index> rows) const { return {formula_, take_rows(points_, rows)}; }

  Eigen::ArrayXd diagonal() const {
    Eigen::ArrayXd values = norms_;
    formula_.apply(values, norms_, norms_);
    return values;
  }

  Eigen::ArrayXd column(Eigen::Index point) const {
    const Eigen::VectorXd other = points_.row(point).transpose();
    Eigen::ArrayXd values(size());
    values.matrix().noalias() = points_ * other;
    formula_.apply(values, norms_, norms_[point]);
    return values;
  }

  // A row for each of these points, and a column for each of the others.
  Matrix against(const KernelPoints& others) const {
    Matrix values(size(), others.size());
    values.noalias() = points_ * others.points_.transpose();
    for (Eigen::Index i = 0; i < others.size(); ++i) formula_.apply(values.col(i).array(), norms_, others.norms_[i]);
    return values;
  }

 private:
  KernelFormula formula_;
  Matrix points_;
  Eigen::ArrayXd norms_;
};

// The kernel matrix of a few hundred points. A column is computed on first use.
template <class Matrix = Eigen::MatrixXd>
class LazyKernelMatrix {
 public:
  explicit LazyKernelMatrix(const KernelPoints<Matrix>& points) : points_(&points), columns_(to_size(points.size())) {}

  const Eigen::ArrayXd& operator()(Eigen::Index point) {
    Eigen::ArrayXd& values = columns_[to_size(point)];
    if (values.size() > 0) return values;
    // On wide data, one product for the whole matrix costs as much as a small share of its columns one by one.
    if (points_->points().cols() < 128 || ++computed_ < points_->size() / 16) return values = points_->column(point);
    const Matrix whole = points_->against(*points_);
    for (Eigen::Index i = 0; i < whole.cols(); ++i) {
      if (columns_[to_size(i)].size() == 0) columns_[to_size(i)] = whole.col(i).array();
    }
    return values;
  }

 private:
  const KernelPoints<Matrix>* points_;
  std::vector<Eigen::ArrayXd> columns_;
  Eigen::Index computed_ = 0;
};

// Columns of a large kernel matrix. The most recently used are kept, up to a number of bytes.
template <class Matrix = Eigen::MatrixXd>
class KernelCache {
 public:
  KernelCache(const KernelPoints<Matrix>& points, std::size_t bytes)
      : points_(&points),
        capacity_(bytes / (sizeof(double) * to_size(points.size()))),
        places_(to_size(points.size()), recent_.end()) {}
  KernelCache(const KernelCache&) = delete;
  KernelCache& operator=(const KernelCache&) = delete;

  // Subtracts factors[i] times column i from `sums`, for each of the chosen i.
  void subtract_columns(std::span<const Eigen::Index> chosen, const Eigen::ArrayXd& factors, Eigen::ArrayXd& sums) {
    if (points_->formula().kind == SvmKernel::linear) {
      const Eigen::VectorXd direction =
          take_rows(points_->points(), chosen).transpose() * take_rows(factors, chosen).matrix();
      sums.matrix().noalias() -= points_->points() * direction;
      return;
    }
    constexpr std::size_t batch_size = 32;
    for (std::size_t first = 0; first < chosen.size(); first += batch_size) {
      const auto batch = chosen.subspan(first, std::min(batch_size, chosen.size() - first));
      Rows absent;
      for (const Eigen::Index point : batch) {
        if (places_[to_size(point)] == recent_.end()) absent.push_back(point);
      }
      const Matrix fresh = points_->against(points_->subset(absent));
      Eigen::Index next_fresh = 0;
      for (const Eigen::Index point : batch) {
        if (const auto place = places_[to_size(point)]; place != recent_.end()) {
          sums -= factors[point] * place->values;
          recent_.splice(recent_.begin(), recent_, place);
        } else {
          sums -= factors[point] * fresh.col(next_fresh++).array();
        }
      }
      for (std::size_t i = 0; i < absent.size() && capacity_ > 0; ++i) {
        make_room(absent[i]) = fresh.col(to_index(i)).array();
      }
    }
  }

 private:
  struct Entry {
    Eigen::Index point = 0;
    Eigen::ArrayXd values;
  };

  Eigen::ArrayXd& make_room(Eigen::Index point) {
    if (recent_.size() < capacity_) {
      recent_.emplace_front();
    } else {
      places_[to_size(recent_.back().point)] = recent_.end();
      recent_.splice(recent_.begin(), recent_, std::prev(recent_.end()));
    }
    recent_.front().point = point;
    places_[to_size(point)] = recent_.begin();
    return recent_.front().values;
  }

  const KernelPoints<Matrix>* points_;
  std::size_t capacity_;
  std::list<Entry> recent_;
  std::vector<typename std::list<Entry>::iterator> places_;
};

}  // namespace detail
}  // namespace hone
