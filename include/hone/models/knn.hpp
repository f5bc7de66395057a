// Regression and classification by the k nearest neighbours.
#pragma once

#include <algorithm>
#include <bit>
#include <cmath>
#include <cstddef>
#include <cstdint>
#include <cstring>
#include <memory>
#include <optional>
#include <string_view>
#include <utility>
#include <vector>

#include <hone/data/classes.hpp>
#include <hone/data/dataset.hpp>
#include <hone/estimator/estimator.hpp>
#include <hone/estimator/shared_work.hpp>
#include <hone/linalg/eigen.hpp>
#include <hone/linalg/matrix.hpp>
#include <hone/models/averaging_model.hpp>
#include <hone/models/checks.hpp>
#include <hone/models/knn_data.hpp>
#include <hone/support/random.hpp>
#include <hone/support/settings.hpp>

namespace hone {

// Whether neighbours count equally, or by the inverse of their distance.
enum class Weighting { uniform, distance };

constexpr std::string_view to_string(Weighting weighting) {
  return weighting == Weighting::uniform ? "uniform" : "distance";
}

namespace detail {

struct KnnData;
struct Neighborhoods;

// A fitted model, for either task.
class NeighborVote {
 public:
  // `most_on_grid` is the largest number of neighbours among the candidates that share work, or 0 if that is unknown.
  NeighborVote(TaskKind task, int neighbors, Weighting weighting, const Eigen::MatrixXd& x, const Eigen::VectorXd& y,
               SharedWork& shared, int most_on_grid)
      : neighbors_(neighbors), weighting_(weighting), shared_depth_(most_on_grid) {
    constexpr std::uint64_t branch_tag = 0x6b6e6e;  // "knn"
    constexpr std::size_t bytes_per_cell = sizeof(double) + sizeof(float);
    rankings_ = shared.branch(mix(branch_tag, to_size(task)));
    data_ = shared.get(to_size(task), bytes_per_cell * to_size(x.size() + 2 * x.rows()),
                       [&] { return KnnData(task, x, y); });
    check_neighbors(x.rows());
    if (shared_depth_ >= neighbors) return;
    // Without a grid, depths of 32, 128, 512... let a few rankings serve every candidate.
    for (shared_depth_ = 32; shared_depth_ < neighbors;) shared_depth_ *= 4;
  }

  const std::vector<double>& classes() const { return data_->classes; }

  // The neighbours' mean target, or each class's share of their votes.
  // With `leave_out`, x is the training data, and no row is its own neighbour.
  Eigen::MatrixXd mean_outputs(const Eigen::MatrixXd& x, bool leave_out = false) const {
    if (const auto ranking = shared_ranking(x, leave_out)) return vote(*ranking);
    check_query("Knn", x, data_->columns, Cells::squared);
    constexpr Eigen::Index block = 256;
    Eigen::MatrixXd means = uninitialised(x.rows(), outputs());
    for (Eigen::Index first = 0; first < x.rows(); first += block) {
      const Eigen::Index rows = std::min(block, x.rows() - first);
      means.middleRows(first, rows) =
          vote(data_->rank(x.middleRows(first, rows), neighbors_, leave_out ? std::optional(first) : std::nullopt));
    }
    return means;
  }

  // `x` is the training data.
  LeftOut leave_one_out(const Eigen::MatrixXd& x) const {
    check_neighbors(x.rows() - 1);
    Eigen::MatrixXd means = mean_outputs(x, true);
    if (classes().empty()) return {means};
    return {likeliest_classes(means, classes()), std::move(means)};
  }

 private:
  void check_neighbors(Eigen::Index rows) const {
    check_at_least("Knn", "neighbors", neighbors_, 1);
    require(neighbors_ <= rows, "Knn: neighbors is {}, but there are only {} training rows", neighbors_, rows);
  }

  Eigen::Index outputs() const { return std::max<Eigen::Index>(1, std::ssize(classes())); }

  // The neighbours of these queries, found once for all candidates. Null if they cannot be kept.
  std::shared_ptr<const Neighborhoods> shared_ranking(const Eigen::MatrixXd& x, bool leave_out) const {
    if (!rankings_ || x.size() == 0) return nullptr;
    const Eigen::Index depth = std::min(shared_depth_, data_->targets.size() - leave_out);
    const std::uint64_t key =
        mix(mix(mix(leave_out, to_size(depth)), to_size(x.rows())), std::bit_cast<std::uint64_t>(x(0, 0)));
    auto kept = rankings_->get_if_fits(key, sizeof(double) * to_size(x.size() + 2 * x.rows() * depth), [&] {
      return data_->rank(x, depth, leave_out ? std::optional<Eigen::Index>(0) : std::nullopt);
    });
    const bool same = kept && kept->queries.cols() == x.cols() &&
                      std::memcmp(kept->queries.data(), x.data(), sizeof(double) * to_size(x.size())) == 0;
    return same ? kept : nullptr;
  }

  Eigen::MatrixXd vote(const Neighborhoods& found) const {
    const Eigen::Index rows = found.targets.rows();
    Eigen::MatrixXd sums = zeros(rows, outputs());
    Eigen::ArrayXd weights = Eigen::ArrayXd::Ones(rows);
    Eigen::ArrayXd totals = Eigen::ArrayXd::Zero(rows);
    for (Eigen::Index place = 0; place < neighbors_; ++place) {
      // Relative to the nearest, so that neighbours which coincide with the query take all the weight.
      for (Eigen::Index row = 0; weighting_ == Weighting::distance && row < rows; ++row) {
        const double distance = found.squared_distances(row, place);
        weights[row] = distance == 0 ? 1 : std::sqrt(found.squared_distances(row, 0) / distance);
      }
      totals += weights;
      if (classes().empty()) {
        sums.col(0).array() += weights * found.targets.col(place).array();
      } else {
        for (Eigen::Index row = 0; row < rows; ++row) sums(row, to_index(found.targets(row, place))) += weights[row];
      }
    }
    sums.array().colwise() /= totals;
    return sums;
  }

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
