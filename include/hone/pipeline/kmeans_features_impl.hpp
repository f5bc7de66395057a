#pragma once

#include <utility>

#include <hone/estimator/estimator.hpp>
#include <hone/linalg/matrix.hpp>
#include <hone/linalg/products.hpp>
#include <hone/pipeline/kmeans_features.hpp>
#include <hone/support/config.hpp>
#include <hone/support/random.hpp>
#include <hone/support/settings.hpp>

namespace hone {
namespace detail {

inline Eigen::ArrayXd squared_distances_from(const Eigen::MatrixXd& x, const Eigen::MatrixXd& centres,
                                             Eigen::Index cluster) {
  Eigen::ArrayXd sums = Eigen::ArrayXd::Zero(x.rows());
  for (Eigen::Index column = 0; column < x.cols(); ++column)
    sums += (x.col(column).array() - centres(cluster, column)).square();
  return sums;
}

// k-means++ (Arthur and Vassilvitskii, 2007): each centre is a row, drawn in proportion to its squared distance from
// the nearest so far.
inline Eigen::MatrixXd initial_centres(const Dataset& data, int clusters, std::uint64_t seed) {
  Rng rng(seed);
  Eigen::MatrixXd centres(clusters, data.x.cols());
  Eigen::ArrayXd nearest = Eigen::ArrayXd::Ones(data.rows());
  for (Eigen::Index k = 0; k < clusters; ++k) {
    Eigen::VectorXd chances = nearest;
    if (data.weights.size() > 0) chances.array() *= data.weights.array();
    centres.row(k) = data.x.row(to_index(rng.weighted(as_span(chances))));
    const Eigen::ArrayXd distances = squared_distances_from(data.x, centres, k);
    nearest = k == 0 ? distances : nearest.min(distances).eval();
  }
  return centres;
}

// One iteration of Lloyd's algorithm. False if no centre moved. A centre without rows stays where it is.
inline bool move_to_means(const Dataset& data, Eigen::MatrixXd& centres) {
  const Eigen::MatrixXd& x = data.x;
  // The nearest centre c has the highest x·c - |c|² / 2. Measuring from the centres' mean avoids cancellation.
  const Eigen::RowVectorXd origin = centres.colwise().mean();
  const Eigen::MatrixXd offsets = (centres.rowwise() - origin).transpose();
  Eigen::MatrixXd closeness = product(x.rowwise() - origin, offsets);
  closeness.rowwise() -= offsets.colwise().squaredNorm().eval() / 2;
  Rows cluster_of(to_size(x.rows()));
  Eigen::VectorXd weights = Eigen::VectorXd::Zero(offsets.cols());
  for (Eigen::Index row = 0; row < x.rows(); ++row) {
    cluster_of[to_size(row)] = highest_in_row(closeness, row);
    weights[cluster_of[to_size(row)]] += weight_of(data.weights, row);
  }
  Eigen::MatrixXd means = Eigen::MatrixXd::Zero(offsets.cols(), x.cols());
  for (Eigen::Index column = 0; column < x.cols(); ++column) {
    double* const sums = &means(0, column);
    const double* const values = &x(0, column);
    for (Eigen::Index row = 0; const Eigen::Index cluster : cluster_of) {
      sums[cluster] += weight_of(data.weights, row) * values[row];
      ++row;
    }
  }
  for (Eigen::Index k = 0; k < means.rows(); ++k) {
    if (weights[k] > 0) {
      means.row(k) /= weights[k];
    } else {
      means.row(k) = centres.row(k);
    }
  }
  return std::exchange(centres, means) != means;
}

}  // namespace detail

HONE_INLINE Eigen::MatrixXd KMeansFeatures::Model::transform(const Eigen::MatrixXd& x) const {
  detail::check_width("KMeansFeatures", x, centres.cols());
  detail::check_complete("KMeansFeatures", x);
  auto distances = detail::uninitialised(x.rows(), centres.rows());
  for (Eigen::Index k = 0; k < centres.rows(); ++k)
    distances.col(k) = detail::squared_distances_from(x, centres, k).sqrt();
  return distances;
}

HONE_INLINE Columns KMeansFeatures::Model::columns(const Columns& /*input*/) const {
  return detail::numbered_columns("cluster", centres.rows());
}

HONE_INLINE KMeansFeatures::Model KMeansFeatures::fit(const Dataset& data) const {
  detail::require(clusters >= 1 && clusters <= data.rows(),
                  "KMeansFeatures: clusters is {}, but must be from 1 to the {} rows", clusters, data.rows());
  detail::check_setting(max_iterations >= 1, "KMeansFeatures: max_iterations", max_iterations, "at least 1");
  detail::check_encoded("KMeansFeatures", data);
  detail::check_complete("KMeansFeatures", data.x);
  if (data.weights.size() > 0) detail::check_length("weights", data.weights.size(), data.rows());
  Model model{detail::initial_centres(data, clusters, seed)};
  for (int iteration = 0; iteration < max_iterations && detail::move_to_means(data, model.centres); ++iteration) {
  }
  return model;
}

HONE_INLINE CppText KMeansFeatures::cpp() const { return cpp_struct("hone::KMeansFeatures", *this); }

}  // namespace hone
