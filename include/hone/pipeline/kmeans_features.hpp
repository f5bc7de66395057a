#pragma once

#include <cstdint>
#include <utility>

#include <hone/core/on_use.hpp>
#include <hone/linalg/matrix.hpp>
#include <hone/linalg/products.hpp>
#include <hone/pipeline/transformer.hpp>
#include <hone/support/random.hpp>
#include <hone/support/settings.hpp>

namespace hone {

template <class Matrix = Eigen::MatrixXd>  // compiled on use
struct KMeansModel {
  Matrix centres{};  // a row for each cluster

  // Each row's distance from each centre.
  Matrix transform(const Matrix& x) const {
    detail::check_width("KMeansFeatures", x, centres.cols());
    detail::check_complete("KMeansFeatures", x);
    auto distances = detail::uninitialised<Matrix>(x.rows(), centres.rows());
    for (Eigen::Index k = 0; k < centres.rows(); ++k) distances.col(k) = squared_distances(x, k).sqrt();
    return distances;
  }

  Columns columns(const Columns& /*input*/) const { return detail::numbered_columns("cluster", centres.rows()); }

  Eigen::ArrayXd squared_distances(const Matrix& x, Eigen::Index cluster) const {
    Eigen::ArrayXd sums = Eigen::ArrayXd::Zero(x.rows());
    for (Eigen::Index column = 0; column < x.cols(); ++column)
      sums += (x.col(column).array() - centres(cluster, column)).square();
    return sums;
  }
};

// Distances from the centres that Lloyd's algorithm finds from a k-means++ start.
struct KMeansFeatures {
  static constexpr bool takes_categories = false;
  using Model = KMeansModel<>;

  int clusters = 8;
  int max_iterations = 100;
  std::uint64_t seed = 0;

  template <class Matrix = Eigen::MatrixXd>
  KMeansModel<Matrix> fit(const Dataset& data) const {
    detail::require(clusters >= 1 && clusters <= data.rows(),
                    "KMeansFeatures: clusters is {}, but must be from 1 to the {} rows", clusters, data.rows());
    detail::check_setting(max_iterations >= 1, "KMeansFeatures: max_iterations", max_iterations, "at least 1");
    detail::check_encoded("KMeansFeatures", data);
    detail::check_complete("KMeansFeatures", data.x);
    if (data.weights.size() > 0) detail::check_length("weights", data.weights.size(), data.rows());
    KMeansModel<Matrix> model = spread_out<Matrix>(data);
    for (int iteration = 0; iteration < max_iterations && move_to_means(data, model); ++iteration) {
    }
    return model;
  }

  template <class = OnUse>
  CppText cpp() const {
    return cpp_struct("hone::KMeansFeatures",
                      {{"clusters", clusters}, {"max_iterations", max_iterations}, {"seed", seed}});
  }

 private:
  template <class Matrix>
  KMeansModel<Matrix> spread_out(const Dataset& data) const {
    Rng rng(seed);
    KMeansModel<Matrix> model{Matrix(clusters, data.x.cols())};
    Eigen::ArrayXd nearest = Eigen::ArrayXd::Ones(data.rows());
    for (Eigen::Index k = 0; k < clusters; ++k) {
      Eigen::VectorXd chances = nearest;
      if (data.weights.size() > 0) chances.array() *= data.weights.array();
      model.centres.row(k) = data.x.row(detail::to_index(rng.weighted(detail::as_span(chances))));
      const Eigen::ArrayXd distances = model.squared_distances(data.x, k);
      nearest = k == 0 ? distances : nearest.min(distances).eval();
    }
    return model;
  }

  // False if no centre moved. One without rows stays where it is.
  template <class Matrix>
  static bool move_to_means(const Dataset& data, KMeansModel<Matrix>& model) {
    const Matrix& x = data.x;
    // Distances are compared by dot products, about a point amid the centres so that a large mean does not drown them.
    const Later<Eigen::RowVectorXd, Matrix> origin = model.centres.colwise().mean();
    const Matrix centres = (model.centres.rowwise() - origin).transpose();
    Matrix closeness = detail::product(x.rowwise() - origin, centres);
    closeness.rowwise() -= centres.colwise().squaredNorm().eval() / 2;
    Rows cluster_of(detail::to_size(x.rows()));
    Later<Eigen::VectorXd, Matrix> weights = Eigen::VectorXd::Zero(centres.cols());
    for (Eigen::Index row = 0; row < x.rows(); ++row) {
      cluster_of[detail::to_size(row)] = detail::highest_in_row(closeness, row);
      weights[cluster_of[detail::to_size(row)]] += detail::weight_of(data.weights, row);
    }
    Matrix means = Matrix::Zero(centres.cols(), x.cols());
    for (Eigen::Index column = 0; column < x.cols(); ++column) {
      double* const sums = &means(0, column);
      const double* const values = &x(0, column);
      for (Eigen::Index row = 0; const Eigen::Index cluster : cluster_of) {
        sums[cluster] += detail::weight_of(data.weights, row) * values[row];
        ++row;
      }
    }
    for (Eigen::Index k = 0; k < means.rows(); ++k) {
      if (weights[k] > 0) {
        means.row(k) /= weights[k];
      } else {
        means.row(k) = model.centres.row(k);
      }
    }
    return std::exchange(model.centres, means) != means;
  }
};

}  // namespace hone
