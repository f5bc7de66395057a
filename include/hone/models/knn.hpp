// Regression and classification by the k nearest neighbours.
#pragma once

#include <algorithm>
#include <memory>
#include <string_view>
#include <utility>
#include <vector>

#include <hone/data/dataset.hpp>
#include <hone/estimator/estimator.hpp>
#include <hone/estimator/shared_work.hpp>
#include <hone/models/averaging_model.hpp>
#include <hone/support/config.hpp>
#include <hone/support/eigen.hpp>

namespace hone {

// Whether neighbours count equally, or by the inverse of their distance.
enum class Weighting { uniform, distance };

constexpr std::string_view to_string(Weighting weighting) {
  return weighting == Weighting::uniform ? "uniform" : "distance";
}

namespace detail {

struct KnnData;
struct Neighborhoods;

// All that it takes to fit the same model again.
struct KnnForm {
  TaskKind task = TaskKind::regression;
  int neighbors = 0;
  Weighting weighting = Weighting::uniform;
  Eigen::MatrixXd x{};
  Eigen::VectorXd y{};
};

// A fitted model, for either task.
class NeighborVote {
 public:
  // `most_on_grid` is the largest number of neighbours among the candidates that share work, or 0 if that is unknown.
  NeighborVote(TaskKind task, int neighbors, Weighting weighting, const Eigen::MatrixXd& x, const Eigen::VectorXd& y,
               SharedWork& shared, int most_on_grid);

  const std::vector<double>& classes() const;

  // The neighbours' mean target, or each class's share of their votes.
  // With `leave_out`, x is the training data, and no row is its own neighbour.
  Eigen::MatrixXd mean_outputs(const Eigen::MatrixXd& x, bool leave_out = false) const;

  // `x` is the training data.
  LeftOut leave_one_out(const Eigen::MatrixXd& x) const;

  KnnForm saved_form() const;

 private:
  void check_neighbors(Eigen::Index rows) const;

  Eigen::Index outputs() const;

  // The neighbours of these queries, found once for all candidates. Null if they cannot be kept.
  std::shared_ptr<const Neighborhoods> shared_ranking(const Eigen::MatrixXd& x, bool leave_out) const;

  Eigen::MatrixXd vote(const Neighborhoods& found) const;

  int neighbors_;
  Weighting weighting_;
  Eigen::Index shared_depth_;  // how many neighbours a shared ranking lists
  std::shared_ptr<const KnnData> data_;
  std::shared_ptr<SharedWork> rankings_;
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

  class Model : public detail::AveragingModel<Model, Kind> {
   public:
    detail::KnnForm saved_form() const { return vote_.saved_form(); }

   private:
    using Base = detail::AveragingModel<Model, Kind>;
    friend Base;
    friend Knn;

    explicit Model(detail::NeighborVote vote) : Base(vote.classes()), vote_(std::move(vote)) {}

    Eigen::MatrixXd mean_outputs(const Eigen::MatrixXd& x) const { return vote_.mean_outputs(x); }

    detail::NeighborVote vote_;
  };

  Model fit(const Eigen::MatrixXd& x, const Eigen::VectorXd& y) const {
    SharedWork unshared;
    return Model({Kind, neighbors, weighting, x, y, unshared, 0});
  }

  Model fit(const Dataset& data, SharedWork& shared) const {
    detail::check_takes<Knn>(data);
    int most_on_grid = 0;
    for (const Knn& other : shared.grid<Knn>()) most_on_grid = std::max(most_on_grid, other.neighbors);
    return Model({Kind, neighbors, weighting, data.x, data.y, shared, most_on_grid});
  }

  LeftOut leave_one_out(const Dataset& data, SharedWork& shared) const {
    return fit(data, shared).vote_.leave_one_out(data.x);
  }
};

using KnnClassifier = Knn<TaskKind::classification>;
using KnnRegressor = Knn<TaskKind::regression>;

}  // namespace hone

#ifndef HONE_COMPILED
#include <hone/models/knn_impl.hpp>
#endif
