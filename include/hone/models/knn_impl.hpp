#pragma once

#include <bit>
#include <cmath>
#include <cstddef>
#include <cstdint>
#include <cstring>
#include <optional>

#include <hone/data/classes.hpp>
#include <hone/linalg/matrix.hpp>
#include <hone/models/checks.hpp>
#include <hone/models/knn.hpp>
#include <hone/models/knn_data.hpp>
#include <hone/support/config.hpp>
#include <hone/support/random.hpp>
#include <hone/support/settings.hpp>

namespace hone::detail {

HONE_INLINE NeighborVote::NeighborVote(TaskKind task, int neighbors, Weighting weighting, const Eigen::MatrixXd& x,
                                       const Eigen::VectorXd& y, SharedWork& shared, int most_on_grid)
    : neighbors_(neighbors), weighting_(weighting), shared_depth_(most_on_grid) {
  constexpr std::uint64_t branch_tag = 0x6b6e6e;  // "knn"
  constexpr std::size_t bytes_per_cell = sizeof(double) + sizeof(float);
  rankings_ = shared.branch(mix(branch_tag, to_size(task)));
  data_ =
      shared.get(to_size(task), bytes_per_cell * to_size(x.size() + 2 * x.rows()), [&] { return KnnData(task, x, y); });
  check_neighbors(x.rows());
  if (shared_depth_ >= neighbors) return;
  // Without a grid, depths of 32, 128, 512... let a few rankings serve every candidate.
  for (shared_depth_ = 32; shared_depth_ < neighbors;) shared_depth_ *= 4;
}

HONE_INLINE const std::vector<double>& NeighborVote::classes() const { return data_->classes; }

HONE_INLINE Eigen::MatrixXd NeighborVote::mean_outputs(const Eigen::MatrixXd& x, bool leave_out) const {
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

HONE_INLINE LeftOut NeighborVote::leave_one_out(const Eigen::MatrixXd& x) const {
  check_neighbors(x.rows() - 1);
  Eigen::MatrixXd means = mean_outputs(x, true);
  if (classes().empty()) return {means};
  return {likeliest_classes(means, classes()), std::move(means)};
}

HONE_INLINE KnnForm NeighborVote::saved_form() const {
  const TaskKind task = classes().empty() ? TaskKind::regression : TaskKind::classification;
  KnnForm form{task, neighbors_, weighting_, data_->index.original(), data_->targets};
  for (Eigen::Index row = 0; task == TaskKind::classification && row < form.y.size(); ++row)
    form.y[row] = classes()[to_size(form.y[row])];
  return form;
}

HONE_INLINE void NeighborVote::check_neighbors(Eigen::Index rows) const {
  check_at_least("Knn", "neighbors", neighbors_, 1);
  require(neighbors_ <= rows, "Knn: neighbors is {}, but there are only {} training rows", neighbors_, rows);
}

HONE_INLINE Eigen::Index NeighborVote::outputs() const { return std::max<Eigen::Index>(1, std::ssize(classes())); }

HONE_INLINE std::shared_ptr<const Neighborhoods> NeighborVote::shared_ranking(const Eigen::MatrixXd& x,
                                                                              bool leave_out) const {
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

HONE_INLINE Eigen::MatrixXd NeighborVote::vote(const Neighborhoods& found) const {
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

}  // namespace hone::detail
