// A search space for each model, whose base value is a good first guess: tune(ready_space<Svc>(data), data).
#pragma once

#include <concepts>

#include <hone/models.hpp>
#include <hone/space.hpp>
#include <hone/support/config.hpp>

namespace hone {

// The size and units of the data, which the ranges follow. Within a pipeline, describe the data that reaches the model.
struct DataShape {
  DataShape(const Dataset& data);

  // The same after a StandardScaler.
  [[nodiscard]] DataShape standardised() const;

  Eigen::Index rows;
  Eigen::Index columns;
  double x_variance = 1;  // the mean over the columns
  double y_deviation = 1;
};

namespace detail {

template <class E, class... Models>
concept AmongModels = (std::same_as<E, Models> || ...);

// The models whose ready-made space takes its unsearched settings from the caller, and the others.
template <class E>
concept ReadyWithBase =
    AmongModels<E, Svc, Svr, RandomForestClassifier, RandomForestRegressor, ExtraTreesClassifier, ExtraTreesRegressor>;

template <class E>
concept ReadyWithoutBase = AmongModels<E, Ridge, ElasticNet, LogisticRegression, GaussianNb, BernoulliNb, KnnClassifier,
                                       KnnRegressor, DecisionTreeClassifier, DecisionTreeRegressor>;

template <class E>
Space<E> make_ready_space(const DataShape& shape, E base);

}  // namespace detail

template <detail::ReadyWithoutBase E>
Space<E> ready_space(const DataShape& shape) {
  return detail::make_ready_space(shape, E{});
}

// `base` supplies the settings that are not searched.
template <detail::ReadyWithBase E>
Space<E> ready_space(const DataShape& shape, E base = {}) {
  return detail::make_ready_space(shape, base);
}

}  // namespace hone

#ifndef HONE_COMPILED
#include <hone/automl/ready_spaces_impl.hpp>
#endif
