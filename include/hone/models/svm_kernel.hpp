// The kernel matrix of a support vector machine: its columns, and the caches that hold them.
#pragma once

#include <algorithm>
#include <cstddef>
#include <iterator>
#include <list>
#include <span>
#include <utility>
#include <vector>

#include <hone/data/dataset.hpp>
#include <hone/data/partition.hpp>
#include <hone/linalg/matrix.hpp>
#include <hone/linalg/packet_kernels.hpp>
#include <hone/models/dot_table.hpp>
#include <hone/models/svm_kernel_formula.hpp>
#include <hone/support/eigen.hpp>
#include <hone/support/numeric.hpp>

namespace hone::detail {

// Points with their norms, which the RBF kernel needs.
struct SvmPoints {
  SvmPoints() = default;
  explicit SvmPoints(Eigen::MatrixXd columns)
      : coordinates(std::move(columns)), norms(coordinates.colwise().squaredNorm()) {}

  Eigen::MatrixXd coordinates;  // a point in each column
  Eigen::ArrayXd norms;         // squared
};

// The chosen points, as the rows of a kernel matrix. Their dot products come from `table` if there is one.
class KernelPoints {
 public:
  KernelPoints(const KernelFormula& formula, const SvmPoints& all, Rows chosen, const DotTable* table = nullptr)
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

  // Turns indices among the chosen points into indices among all.
  Rows ids_of(std::span<const Eigen::Index> chosen) const {
    Rows ids(chosen.begin(), chosen.end());
    for (Eigen::Index& id : ids) id = ids_[to_size(id)];
    return ids;
  }

  // values(i, j) = k(point first_row + i, point chosen[j] of `others`). With a table, `others` must be its points.
  void fill(Eigen::Ref<Eigen::MatrixXd> values, const SvmPoints& others, std::span<const Eigen::Index> chosen,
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
  void fill(const Eigen::Ref<Eigen::MatrixXd>& values, Eigen::Index first) const {
    fill(values, *all_, std::span(ids_).subspan(to_size(first)));
  }

  Eigen::MatrixXd columns(std::span<const Eigen::Index> ids) const {
    Eigen::MatrixXd values(size(), ids.size());
    fill(values, *all_, ids);
    return values;
  }

  // Adds factors[i] times the column of point ids[i], a block at a time so that no value leaves the processor's cache.
  void add_columns(std::span<const Eigen::Index> ids, std::span<const double> factors, Eigen::ArrayXd& sums) const {
    if (is_linear()) return add_linear_columns(ids, factors, sums);
    constexpr Eigen::Index height = 384;
    constexpr Eigen::Index batch = 8;
    static_assert(height % DotPanels<double>::width == 0);
    Eigen::MatrixXd values(height, batch);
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
  // Consecutive rows that are consecutive in the table too, as those of one class are.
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

  // A linear kernel lets the points be summed first.
  void add_linear_columns(std::span<const Eigen::Index> ids, std::span<const double> factors,
                          Eigen::ArrayXd& sums) const {
    Eigen::MatrixXd direction = Eigen::MatrixXd::Zero(dimensions(), 1);
    for (std::size_t i = 0; i < ids.size(); ++i) direction.col(0) += factors[i] * all_->coordinates.col(ids[i]);
    Eigen::MatrixXd products(size(), direction.cols());
    panels_.multiply(0, direction, row_range(0, direction.cols()), products);
    sums += products.col(0).array();
  }

  KernelFormula formula_;
  const SvmPoints* all_;
  Rows ids_;
  Eigen::ArrayXd norms_;
  const DotTable* table_;
  std::vector<Run> runs_;
  DotPanels<double> panels_;
};

// The kernel matrix of a few hundred points. A column is computed on first use.
class LazyKernelMatrix {
 public:
  explicit LazyKernelMatrix(const KernelPoints& points)
      : points_(&points),
        values_((points.size() + line - 1) / line * line, points.size()),
        known_(to_size(points.size())) {}

  auto operator()(Eigen::Index point) {
    const Eigen::Index size = points_->size();
    if (!known_[to_size(point)]) {
      // On wide data, reading the points dominates, so four columns cost little more than one.
      constexpr Eigen::Index wide = 128;
      const Eigen::Index together = points_->dimensions() < wide ? 1 : 4;
      const Eigen::Index first = point - point % together;
      const Eigen::Index count = std::min(together, size - first);
      points_->fill(values_.block(0, first, size, count), first);
      std::fill_n(known_.begin() + first, count, true);
    }
    return Eigen::ArrayXd::Map(&values_(0, point), size);
  }

 private:
  static constexpr Eigen::Index line = 8;  // doubles in a cache line, to which each column is padded

  const KernelPoints* points_;
  Eigen::MatrixXd values_;
  std::vector<bool> known_;
};

// A least-recently-used cache of the columns of a large kernel matrix.
class KernelCache {
 public:
  KernelCache(const KernelPoints& points, std::size_t bytes)
      : points_(&points),
        capacity_(std::min(to_size(points.size()), bytes / (sizeof(double) * to_size(points.size())))),
        places_(to_size(points.size()), recent_.end()) {}
  KernelCache(const KernelCache&) = delete;
  KernelCache& operator=(const KernelCache&) = delete;

  // Subtracts factors[i] times column i from `sums`, for each of the chosen i.
  void subtract_columns(std::span<const Eigen::Index> chosen, const Eigen::ArrayXd& factors, Eigen::ArrayXd& sums) {
    // With so few dimensions, computing a column is quicker than fetching it from memory.
    constexpr Eigen::Index few_dimensions = DotPanels<double>::width;
    if (points_->is_linear() || points_->dimensions() <= few_dimensions) {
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
      const Eigen::MatrixXd fresh = points_->columns(points_->ids_of(absent));
      Eigen::Index next_fresh = 0;
      for (const Eigen::Index point : batch) {
        if (const auto place = places_[to_size(point)]; place != recent_.end()) {
          sums -= factors[point] * Eigen::ArrayXd::Map(place->values, sums.size());
          recent_.splice(recent_.begin(), recent_, place);
        } else {
          sums -= factors[point] * fresh.col(next_fresh++).array();
        }
      }
      for (std::size_t i = 0; i < absent.size() && capacity_ > 0; ++i) {
        std::copy_n(&fresh(0, to_index(i)), fresh.rows(), make_room(absent[i]));
      }
    }
  }

 private:
  struct Entry {
    Eigen::Index point = 0;
    double* values = nullptr;  // a column of one of the slabs
  };

  // Columns are allocated many at a time, so that they can lie on huge pages.
  double* new_column() {
    constexpr std::size_t slab_bytes = 16 << 20;
    const std::size_t per_slab = 1 + slab_bytes / (sizeof(double) * to_size(points_->size()));
    const std::size_t column = recent_.size() % per_slab;
    if (column == 0)
      slabs_.push_back(uninitialised(points_->size(), to_index(std::min(per_slab, capacity_ - recent_.size()))));
    return &slabs_.back()(0, to_index(column));
  }

  double* make_room(Eigen::Index point) {
    if (recent_.size() < capacity_) {
      recent_.push_front({.values = new_column()});
    } else {
      places_[to_size(recent_.back().point)] = recent_.end();
      recent_.splice(recent_.begin(), recent_, std::prev(recent_.end()));
    }
    recent_.front().point = point;
    places_[to_size(point)] = recent_.begin();
    return recent_.front().values;
  }

  const KernelPoints* points_;
  std::size_t capacity_;
  std::list<Eigen::MatrixXd> slabs_;
  std::list<Entry> recent_;  // the most recent first
  std::vector<std::list<Entry>::iterator> places_;
};

}  // namespace hone::detail
