// The training data of a nearest-neighbour model, which candidates share whatever their settings.
#pragma once

#include <optional>
#include <span>
#include <utility>
#include <vector>

#include <hone/data/classes.hpp>
#include <hone/data/dataset.hpp>
#include <hone/estimator/estimator.hpp>
#include <hone/models/checks.hpp>
#include <hone/models/neighbor_index.hpp>
#include <hone/support/eigen.hpp>

namespace hone::detail {

// A row for each query, and a column for each of its neighbours, the nearest first. It serves any smaller count too.
struct Neighborhoods {
  Eigen::MatrixXd queries;
  Eigen::MatrixXd targets;
  Eigen::MatrixXd squared_distances;
};

struct KnnData {
  std::vector<double> classes;  // empty for regression
  Eigen::VectorXd targets;      // or class indices
  Eigen::Index columns;
  NeighborIndex index;

  KnnData(TaskKind task, const Eigen::MatrixXd& x, const Eigen::VectorXd& y)
      : classes(checked_classes(task, x, y)),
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
  static std::vector<double> checked_classes(TaskKind task, const Eigen::MatrixXd& x, const Eigen::VectorXd& y) {
    check_targets(x.rows(), y, {});
    check_cells("Knn", x, Cells::squared);
    return classes_for(task, y);
  }
};

}  // namespace hone::detail
