// Distances from the centres of k-means clusters, as features.
#pragma once

#include <cstdint>

#include <hone/estimator/cpp_text.hpp>
#include <hone/pipeline/transformer.hpp>
#include <hone/support/config.hpp>

namespace hone {

// Distances from the centres that Lloyd's algorithm finds from a k-means++ start.
struct KMeansFeatures {
  static constexpr bool takes_categories = false;

  int clusters = 8;
  int max_iterations = 100;
  std::uint64_t seed = 0;

  struct Model {
    Eigen::MatrixXd centres{};  // a row for each cluster

    // Each row's distance from each centre.
    Eigen::MatrixXd transform(const Eigen::MatrixXd& x) const;

    Columns columns(const Columns& input) const;
  };

  Model fit(const Dataset& data) const;
  CppText cpp() const;
};

}  // namespace hone

#ifndef HONE_COMPILED
#include <hone/pipeline/kmeans_features_impl.hpp>
#endif
