// Kernel values, from dot products.
#pragma once

#include <algorithm>
#include <cmath>
#include <cstddef>
#include <list>
#include <span>
#include <string_view>
#include <utility>
#include <vector>

#include <hone/data/dataset.hpp>
#include <hone/data/partition.hpp>
#include <hone/linalg/eigen.hpp>
#include <hone/linalg/pack.hpp>
#include <hone/linalg/products.hpp>
#include <hone/models/dot_table.hpp>
#include <hone/support/numeric.hpp>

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
  template <class Scalar>
  void apply(std::span<Scalar> values, const Scalar* norms, Scalar other_norm) const {
    if (kind == SvmKernel::rbf) {
      gaussians(values, norms, other_norm);
    } else if (kind == SvmKernel::polynomial) {
      auto powers = Eigen::ArrayX<Scalar>::Map(values.data(), std::ssize(values));
      const Eigen::ArrayX<Scalar> base = gamma * powers + coef0;
      powers = base;
      for (int power = 1; power < degree; ++power) powers *= base;
    }
  }

  template <class Array>
  Array diagonal(Array norms) const {
    if (kind == SvmKernel::rbf) return Array::Ones(norms.size());
    apply<typename Array::Scalar>({norms.data(), to_size(norms.size())}, norms.data(), 0);
    return norms;
  }

 private:
  // Every value goes through a whole pack, so that it is the same to the last bit wherever it stands.
  template <class Scalar>
  [[gnu::flatten]] void gaussians(std::span<Scalar> values, const Scalar* norms, Scalar other_norm) const {
    using Lanes = Pack<Scalar>;
    const auto converted = [other_norm, factor = gamma](const Scalar* dots, const Scalar* own_norms) {
      constexpr double negligible = -200;  // any lower, and products of kernel values turn subnormal and slow
      const Lanes closeness = 2 * Lanes::load(dots) - (Lanes::load(own_norms) + other_norm);
      return (closeness * factor).min(0).max(negligible).exp();
    };
    if (values.size() < Lanes::size) {
      Scalar padded[2][Lanes::size] = {};
      std::copy_n(values.data(), values.size(), padded[0]);
      std::copy_n(norms, values.size(), padded[1]);
      converted(padded[0], padded[1]).store(padded[0]);
      std::copy_n(padded[0], values.size(), values.data());
      return;
    }
    const std::size_t last = values.size() - Lanes::size;
    const Lanes ending = converted(&values[last], norms + last);  // first, as it may overlap the pack before it
    for (std::size_t i = 0; i < last; i += Lanes::size) converted(&values[i], norms + i).store(&values[i]);
    ending.store(&values[last]);
  }
};

template <class Matrix = Eigen::MatrixXd>
struct SvmPoints {
  SvmPoints() = default;
  explicit SvmPoints(Matrix columns) : coordinates(std::move(columns)), norms(coordinates.colwise().squaredNorm()) {}

  Matrix coordinates;    // a point in each column
  Eigen::ArrayXd norms;  // squared
};

// The rows of a kernel matrix: a view of some points. Their dot products come from `table` if there is one.
template <class Matrix = Eigen::MatrixXd>
class KernelPoints {
 public:
  KernelPoints(const KernelFormula& formula, const SvmPoints<Matrix>& all, Rows chosen,
               const DotTable<Matrix>* table = nullptr)
      : formula_(formula), all_(&all), ids_(std::move(chosen)), norms_(take_rows(all.norms, ids_)), table_(table) {
    if (table == nullptr) {
      panels_ = DotPanels<double>(all.coordinates, ids_);
    } else {
      for (Eigen::Index row = 0; row < size(); ++row) {
        const Eigen::Index place = table->place_of(ids_[to_size(row)]);
        if (runs_.empty() || place != runs_.back().place + runs_.back().length) runs_.push_back({row, place, 0});
        ++runs_.back().length;
      }
    }
  }

  Eigen::Index size() const { return norms_.size(); }
  Eigen::Index dimensions() const { return all_->coordinates.rows(); }
  bool is_linear() const { return formula_.kind == SvmKernel::linear; }
  Eigen::ArrayXd diagonal() const { return formula_.diagonal(norms_); }
  KernelPoints subset(std::span<const Eigen::Index> chosen) const { return {formula_, *all_, ids_of(chosen), table_}; }

  // From places among these points to places among all.
  Rows ids_of(std::span<const Eigen::Index> chosen) const {
    Rows ids(chosen.begin(), chosen.end());
    for (Eigen::Index& id : ids) id = ids_[to_size(id)];
    return ids;
  }

  // A column for each chosen one of `others`, which may differ from the viewed points only if there is no table.
  void fill(Eigen::Ref<Matrix> values, const SvmPoints<Matrix>& others, std::span<const Eigen::Index> chosen,
            Eigen::Index first_row = 0) const {
    if (table_ == nullptr) panels_.multiply(first_row, others.coordinates, chosen, values);
    for (Eigen::Index column = 0; column < values.cols(); ++column) {
      const Eigen::Index id = chosen[to_size(column)];
      const std::span<double> products(&values(0, column), to_size(values.rows()));
      if (table_ != nullptr) look_up(table_->products_with(id), first_row, products);
      formula_.apply(products, norms_.data() + first_row, others.norms[id]);
    }
  }

  // The same, for columns of these points themselves, from `first` on.
  void fill(const Eigen::Ref<Matrix>& values, Eigen::Index first) const {
    fill(values, *all_, std::span(ids_).subspan(to_size(first)));
  }

  Matrix columns(std::span<const Eigen::Index> ids) const {
    Matrix values(size(), ids.size());
    fill(values, *all_, ids);
    return values;
  }

  // Adds factors[i] times the column of point ids[i], a block at a time so that no value leaves the processor's cache.
  void add_columns(std::span<const Eigen::Index> ids, std::span<const double> factors, Eigen::ArrayXd& sums) const {
    if (is_linear()) return add_linear_columns(ids, factors, sums);
    constexpr Eigen::Index height = 384;
    constexpr Eigen::Index batch = 8;
    static_assert(height % DotPanels<double>::width == 0);
    Matrix values(height, batch);
    for (Eigen::Index row = 0; row < size(); row += height) {
      const Eigen::Index rows = std::min(height, size() - row);
      for (Eigen::Index first = 0; first < std::ssize(ids); first += batch) {
        const Eigen::Index count = std::min(batch, std::ssize(ids) - first);
        fill(values.topLeftCorner(rows, count), *all_, ids.subspan(to_size(first)), row);
        for (Eigen::Index i = 0; i < count; ++i) {
          sums.segment(row, rows) += factors[to_size(first + i)] * values.col(i).head(rows).array();
        }
      }
    }
  }

 private:
  // Rows that are neighbours in the table too, as those of a class are.
  struct Run {
    Eigen::Index row;
    Eigen::Index place;
    Eigen::Index length;
  };

  void look_up(const double* products, Eigen::Index first_row, std::span<double> values) const {
    const Eigen::Index end_row = first_row + std::ssize(values);
    auto run = std::ranges::upper_bound(runs_, first_row, {}, &Run::row) - 1;
    for (; run != runs_.end() && run->row < end_row; ++run) {
      const double* const from = products + run->place;
      const Eigen::Index end = std::min(end_row, run->row + run->length);
      for (Eigen::Index row = std::max(first_row, run->row); row < end; ++row)
        values[to_size(row - first_row)] = from[row - run->row];
    }
  }

  void add_linear_columns(std::span<const Eigen::Index> ids, std::span<const double> factors,
                          Eigen::ArrayXd& sums) const {
    Matrix direction = Matrix::Zero(dimensions(), 1);
    for (std::size_t i = 0; i < ids.size(); ++i) direction.col(0) += factors[i] * all_->coordinates.col(ids[i]);
    Matrix products(size(), direction.cols());
    panels_.multiply(0, direction, row_range(0, direction.cols()), products);
    sums += products.col(0).array();
  }

  KernelFormula formula_;
  const SvmPoints<Matrix>* all_;
  Rows ids_;
  Eigen::ArrayXd norms_;
  const DotTable<Matrix>* table_;
  std::vector<Run> runs_;
  DotPanels<double> panels_;
};

// The kernel matrix of a few hundred points. A column is computed on first use.
template <class Matrix = Eigen::MatrixXd>
class LazyKernelMatrix {
 public:
  explicit LazyKernelMatrix(const KernelPoints<Matrix>& points)
      : points_(&points),
        values_((points.size() + line - 1) / line * line, points.size()),
        known_(to_size(points.size())) {}

  auto operator()(Eigen::Index point) {
    const Eigen::Index size = points_->size();
    if (!known_[to_size(point)]) {
      // On wide data, four columns cost little more than one.
      const Eigen::Index together = points_->dimensions() < 128 ? 1 : 4;
      const Eigen::Index first = point - point % together;
      const Eigen::Index count = std::min(together, size - first);
      points_->fill(values_.block(0, first, size, count), first);
      std::fill_n(known_.begin() + first, count, true);
    }
    return Eigen::ArrayXd::Map(&values_(0, point), size);
  }

 private:
  static constexpr Eigen::Index line = 8;  // keeps the columns aligned

  const KernelPoints<Matrix>* points_;
  Matrix values_;
  std::vector<bool> known_;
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
    constexpr Eigen::Index quicker_to_compute = DotPanels<double>::width;  // than to keep and fetch from memory
    if (points_->is_linear() || points_->dimensions() <= quicker_to_compute) {
      const Eigen::ArrayXd negated = -take_rows(factors, chosen);
      return points_->add_columns(points_->ids_of(chosen), {negated.data(), chosen.size()}, sums);
    }
    constexpr std::size_t batch_size = 32;
    for (std::size_t first = 0; first < chosen.size(); first += batch_size) {
      const auto batch = chosen.subspan(first, std::min(batch_size, chosen.size() - first));
      Rows absent;
      for (const Eigen::Index point : batch) {
        if (places_[to_size(point)] == recent_.end()) absent.push_back(point);
      }
      const Matrix fresh = points_->columns(points_->ids_of(absent));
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
