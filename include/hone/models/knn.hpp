#pragma once

#include <algorithm>
#include <bit>
#include <cmath>
#include <cstddef>
#include <cstdint>
#include <cstring>
#include <memory>
#include <optional>
#include <span>
#include <string_view>
#include <utility>
#include <vector>

#include <hone/core/on_use.hpp>
#include <hone/data/classes.hpp>
#include <hone/data/dataset.hpp>
#include <hone/estimator/estimator.hpp>
#include <hone/linalg/eigen.hpp>
#include <hone/models/averaging_model.hpp>
#include <hone/models/checks.hpp>
#include <hone/models/neighbor_index.hpp>
#include <hone/support/random.hpp>
#include <hone/support/settings.hpp>

namespace hone {

// Whether neighbours count equally, or by the inverse of their distance.
enum class Weighting { uniform, distance };

constexpr std::string_view to_string(Weighting weighting) {
  return weighting == Weighting::uniform ? "uniform" : "distance";
}

namespace detail {

// A row for each query, and a column for each of its neighbours, the nearest first. It serves any smaller count too.
struct Neighborhoods {
  Eigen::MatrixXd queries;
  Eigen::MatrixXd targets;
  Eigen::MatrixXd squared_distances;
};

template <TaskKind Kind>
struct KnnData {
  std::vector<double> classes;
  Eigen::VectorXd targets;  // or places among the classes
  Eigen::Index columns;
  NeighborIndex<> index;

  KnnData(const Eigen::MatrixXd& x, const Eigen::VectorXd& y)
      : classes(checked_classes(x, y)),
        targets(classes.empty() ? y : class_indices(classes, y)),
        columns(x.cols()),
        index(x) {}

  // If the queries are the training rows from `own_first` on, none is its own neighbour.
  Neighborhoods rank(Eigen::MatrixXd queries, Eigen::Index count, std::optional<Eigen::Index> own_first) const {
    check_query("Knn", queries, columns, Cells::squared);
    const Eigen::Index rows = queries.rows();
    Neighborhoods found{std::move(queries), Eigen::MatrixXd(rows, count), Eigen::MatrixXd(rows, count)};
    const auto enter = [&](Eigen::Index row, std::span<const Neighbor> nearest) {
      for (Eigen::Index place = 0; const Neighbor& neighbor : nearest) {
        if (place == count || (own_first && neighbor.row == *own_first + row)) continue;
        found.targets(row, place) = targets[neighbor.row];
        found.squared_distances(row, place++) = neighbor.squared_distance;
      }
    };
    index.for_each_query(found.queries, to_size(count + own_first.has_value()), enter);
    return found;
  }

 private:
  static std::vector<double> checked_classes(const Eigen::MatrixXd& x, const Eigen::VectorXd& y) {
    check_targets(x.rows(), y, {});
    check_cells("Knn", x, Cells::squared);
    return classes_for(Kind, y);
  }
};

}  // namespace detail

template <TaskKind Kind>
struct Knn {
  static constexpr TaskKind task = Kind;
  static constexpr bool takes_categories = false;
  static constexpr bool takes_weights = false;
  static constexpr bool reads_grid = true;

  int neighbors = 5;
  Weighting weighting = Weighting::uniform;

  class Model;

  Model fit(const Eigen::MatrixXd& x, const Eigen::VectorXd& y) const {
    SharedWork unshared;
    return {*this, x, y, unshared};
  }

  Model fit(const Dataset& data, SharedWork& shared) const {
    detail::check_takes<Knn>(data);
    return {*this, data.x, data.y, shared};
  }

  LeftOut leave_one_out(const Dataset& data, SharedWork& shared) const {
    const Model model = fit(data, shared);
    check_neighbors(data.rows() - 1);
    Eigen::MatrixXd means = model.mean_outputs(data.x, true);
    if constexpr (Kind == TaskKind::regression) {
      return {means};
    } else {
      return {detail::likeliest_classes(means, model.classes()), std::move(means)};
    }
  }

 private:
  void check_neighbors(Eigen::Index rows) const {
    detail::check_at_least("Knn", "neighbors", neighbors, 1);
    detail::require(neighbors <= rows, "Knn: neighbors is {}, but there are only {} training rows", neighbors, rows);
  }
};

template <TaskKind Kind>
class Knn<Kind>::Model : public detail::AveragingModel<Model, Kind> {
  using Matrix = Later<Eigen::MatrixXd, Model>;
  using Array = Later<Eigen::ArrayXd, Model>;

  using Base = detail::AveragingModel<Model, Kind>;
  using Data = detail::KnnData<Kind>;
  friend Base;
  friend Knn;

  Model(const Knn& settings, const Matrix& x, const Eigen::VectorXd& y, SharedWork& shared)
      : Base({}), settings_(settings), rankings_(shared.branch(mix(0x6b6e6e, detail::to_size(Kind)))) {
    constexpr std::size_t bytes_per_cell = sizeof(double) + sizeof(float);
    data_ = shared.get(0, bytes_per_cell * detail::to_size(x.size() + 2 * x.rows()), [&] { return Data(x, y); });
    settings.check_neighbors(x.rows());
    this->classes_ = data_->classes;
    for (const Knn& other : shared.grid<Knn>()) shared_depth_ = std::max<Eigen::Index>(shared_depth_, other.neighbors);
    if (shared_depth_ >= settings.neighbors) return;
    for (shared_depth_ = 32; shared_depth_ < settings.neighbors;) shared_depth_ *= 4;
  }

  // The ranking that other candidates have made of the same queries, or will use. Null if it cannot be kept.
  std::shared_ptr<const detail::Neighborhoods> shared_ranking(const Matrix& x, bool own) const {
    if (!rankings_ || x.size() == 0) return nullptr;
    const Eigen::Index depth = std::min(shared_depth_, data_->targets.size() - own);
    const std::uint64_t key =
        mix(mix(mix(own, detail::to_size(depth)), detail::to_size(x.rows())), std::bit_cast<std::uint64_t>(x(0, 0)));
    auto kept = rankings_->get_if_fits(key, sizeof(double) * detail::to_size(x.size() + 2 * x.rows() * depth), [&] {
      return data_->rank(x, depth, own ? std::optional<Eigen::Index>(0) : std::nullopt);
    });
    const bool same = kept && kept->queries.cols() == x.cols() &&
                      std::memcmp(kept->queries.data(), x.data(), sizeof(double) * detail::to_size(x.size())) == 0;
    return same ? kept : nullptr;
  }

  // With `own`, x is the training data, and each row is left out of its own vote.
  Matrix mean_outputs(const Matrix& x, bool own = false) const {
    if (const auto ranking = shared_ranking(x, own)) return vote(*ranking);
    detail::check_query("Knn", x, data_->columns, detail::Cells::squared);
    constexpr Eigen::Index block = 256;
    Matrix means = this->zero_outputs(x.rows());
    for (Eigen::Index first = 0; first < x.rows(); first += block) {
      const Eigen::Index rows = std::min(block, x.rows() - first);
      means.middleRows(first, rows) =
          vote(data_->rank(x.middleRows(first, rows), settings_.neighbors, own ? std::optional(first) : std::nullopt));
    }
    return means;
  }

  Matrix vote(const detail::Neighborhoods& found) const {
    const Eigen::Index rows = found.targets.rows();
    Matrix sums = this->zero_outputs(rows);
    Array weights = Array::Ones(rows);
    Array totals = Array::Zero(rows);
    for (Eigen::Index place = 0; place < settings_.neighbors; ++place) {
      for (Eigen::Index row = 0; settings_.weighting == Weighting::distance && row < rows; ++row) {
        const double distance = found.squared_distances(row, place);  // rows that coincide with the query take all
        weights[row] = distance == 0 ? 1 : std::sqrt(found.squared_distances(row, 0) / distance);
      }
      totals += weights;
      for (Eigen::Index row = 0; row < rows; ++row) {
        if constexpr (Kind == TaskKind::classification) {
          sums(row, detail::to_index(found.targets(row, place))) += weights[row];
        } else {
          sums(row, 0) += weights[row] * found.targets(row, place);
        }
      }
    }
    sums.array().colwise() /= totals;
    return sums;
  }

  Knn settings_;
  std::shared_ptr<const Data> data_;
  std::shared_ptr<SharedWork> rankings_;
  Eigen::Index shared_depth_ = 0;
};

using KnnClassifier = Knn<TaskKind::classification>;
using KnnRegressor = Knn<TaskKind::regression>;

}  // namespace hone
