#pragma once

#include <cmath>
#include <span>
#include <string_view>

#include <hone/core/eigen.hpp>
#include <hone/data/classes.hpp>
#include <hone/data/dataset.hpp>
#include <hone/data/estimator.hpp>
#include <hone/models/averaging_model.hpp>
#include <hone/models/checks.hpp>
#include <hone/models/neighbor_index.hpp>

namespace hone {

// Whether neighbours count equally, or by the inverse of their distance.
enum class Weighting { uniform, distance };

constexpr std::string_view to_string(Weighting weighting) {
  return weighting == Weighting::uniform ? "uniform" : "distance";
}

template <TaskKind Kind>
struct Knn {
  static constexpr TaskKind task = Kind;

  int neighbors = 5;
  Weighting weighting = Weighting::uniform;

  class Model;

  Model fit(const Eigen::MatrixXd& x, const Eigen::VectorXd& y) const {
    detail::check_targets(x.rows(), y, {});
    detail::check_cells("Knn", x, detail::Cells::squared);
    detail::check_at_least("Knn", "neighbors", neighbors, 1);
    detail::require(neighbors <= x.rows(), "Knn: neighbors is {}, but there are only {} training rows", neighbors,
                    x.rows());
    return {*this, x, y};
  }
};

template <TaskKind Kind>
class Knn<Kind>::Model : public detail::AveragingModel<Model, Kind> {
  using Base = detail::AveragingModel<Model, Kind>;
  friend Base;
  friend Knn;

  Model(const Knn& settings, const Eigen::MatrixXd& x, const Eigen::VectorXd& y)
      : Base(detail::classes_for<Kind>(y)),
        settings_(settings),
        columns_(x.cols()),
        index_(x),
        y_(Kind == TaskKind::classification ? detail::class_indices(this->classes_, y) : y) {}

  // By distance, rows that coincide with the query share all the weight.
  double vote(const detail::Neighbor& neighbor, const detail::Neighbor& nearest) const {
    if (settings_.weighting == Weighting::uniform || neighbor.squared_distance == 0) return 1;
    return std::sqrt(nearest.squared_distance / neighbor.squared_distance);
  }

  Eigen::MatrixXd mean_outputs(const Eigen::MatrixXd& x) const {
    detail::check_query("Knn", x, columns_, detail::Cells::squared);
    Eigen::MatrixXd means = this->zero_outputs(x.rows());
    const auto tally = [&](Eigen::Index row, std::span<const detail::Neighbor> found) {
      double total = 0;
      for (const detail::Neighbor& neighbor : found) {
        const double weight = vote(neighbor, found.front());
        total += weight;
        if constexpr (Kind == TaskKind::classification) {
          means(row, detail::to_index(y_[neighbor.row])) += weight;
        } else {
          means(row, 0) += weight * y_[neighbor.row];
        }
      }
      means.row(row) /= total;
    };
    index_.for_each_query(x, detail::to_size(settings_.neighbors), tally);
    return means;
  }

  Knn settings_;
  Eigen::Index columns_;
  detail::NeighborIndex<> index_;
  Eigen::VectorXd y_;  // targets, or places among the classes
};

using KnnClassifier = Knn<TaskKind::classification>;
using KnnRegressor = Knn<TaskKind::regression>;

}  // namespace hone
