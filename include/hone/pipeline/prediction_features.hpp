// Stacking (Wolpert, 1992): a model's predictions become features for the steps after it.
#pragma once

#include <cstdint>

#include <hone/estimator/cpp_text.hpp>
#include <hone/pipeline/any_estimator.hpp>
#include <hone/pipeline/transformer.hpp>
#include <hone/support/config.hpp>

namespace hone {
namespace detail {

struct FittedPredictions {
  AnyModel model;

  Eigen::MatrixXd transform(const Eigen::MatrixXd& x) const;
};

Transformed fit_predictions(const AnyEstimator& estimator, int folds, std::uint64_t seed, const Dataset& data);

}  // namespace detail

// Adds a model's predictions, or its probabilities, after the columns. Training rows get out-of-fold predictions, so
// that later steps do not overrate the feature.
template <Estimator E>
struct PredictionFeatures {
  E estimator{};
  int folds = 3;
  std::uint64_t seed = 0;

  AnyTransform fit(const Dataset& data) const { return fit_transform(data).fitted; }
  Transformed fit_transform(const Dataset& data) const { return detail::fit_predictions(estimator, folds, seed, data); }

  CppText cpp() const {
    return detail::cpp_aggregate("hone::PredictionFeatures", *this, detail::Initialiser::positional);
  }
};

template <class E>
PredictionFeatures(E, int = 0, std::uint64_t = 0) -> PredictionFeatures<E>;

}  // namespace hone

#ifndef HONE_COMPILED
#include <hone/pipeline/prediction_features_impl.hpp>
#endif
