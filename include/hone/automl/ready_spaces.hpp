// A space for each model, whose base value is a good first guess: tune(ready_space<Svc>(data), data).
#pragma once

#include <algorithm>
#include <cmath>
#include <concepts>

#include <hone/core/on_use.hpp>
#include <hone/models.hpp>
#include <hone/pipeline/category_statistics.hpp>
#include <hone/pipeline/column_values.hpp>
#include <hone/space.hpp>

namespace hone {

// What sound ranges depend on. For a model at the end of a pipeline, describe what reaches it.
struct DataShape {
  template <class = OnUse>
  DataShape(const Dataset& data) : rows(data.rows()), columns(data.x.cols()) {
    detail::check_targets(data.rows(), data.y, data.weights);
    double variances = 0;
    for (Eigen::Index column = 0; column < columns; ++column) variances += detail::column_variance(data, column);
    if (variances > 0) x_variance = variances / detail::to_double(columns);
    const double y_variance = detail::ColumnValues(Dataset{.x = data.y, .weights = data.weights}, 0).variance();
    if (y_variance > 0) y_deviation = std::sqrt(y_variance);
  }

  // The same after a StandardScaler.
  [[nodiscard]] DataShape standardised() const {
    DataShape changed = *this;
    changed.x_variance = 1;
    return changed;
  }

  Eigen::Index rows;
  Eigen::Index columns;
  double x_variance = 1;  // the mean over the columns
  double y_deviation = 1;
};

namespace detail {

// From `below` times less than the guess to `above` times more.
inline auto around(double guess, double below, double above) { return Real{guess / below, guess * above}.log(); }

inline double usual_gamma(const DataShape& shape) {
  return 1 / (shape.x_variance * to_double(std::max<Eigen::Index>(shape.columns, 1)));
}

}  // namespace detail

template <std::same_as<Ridge> E>
Space<E> ready_space(const DataShape& shape) {
  return Space<E>{E{.alpha = shape.x_variance}, param("alpha", &E::alpha, detail::around(shape.x_variance, 1e6, 1e5))};
}

template <std::same_as<ElasticNet> E>
Space<E> ready_space(const DataShape& shape) {
  // The L1 part of the penalty is in the units of y, and the L2 part is not.
  const double guess = 0.003 * shape.y_deviation * std::sqrt(shape.x_variance);
  return Space<E>{E{.alpha = guess, .l1_ratio = 1, .tolerance = 1e-4},
                  param("alpha", &E::alpha, detail::around(guess, 1e4, 300)),
                  param("l1_ratio", &E::l1_ratio, Real{0, 1}.step(0.125))};
}

template <std::same_as<LogisticRegression> E>
Space<E> ready_space(const DataShape& shape) {
  const double guess = 0.3 / shape.x_variance;
  return Space<E>{E{.c = guess, .tolerance = 1e-4}, param("c", &E::c, detail::around(guess, 1e3, 1e4))};
}

template <std::same_as<GaussianNb> E>
Space<E> ready_space(const DataShape& /*shape*/) {
  return Space<E>{E{}, param("var_smoothing", &E::var_smoothing, Real{1e-12, 1}.log())};
}

template <std::same_as<BernoulliNb> E>
Space<E> ready_space(const DataShape& /*shape*/) {
  return Space<E>{E{}, param("alpha", &E::alpha, Real{1e-3, 100}.log())};
}

template <std::same_as<Svc> E>
Space<E> ready_space(const DataShape& shape, E base = {}) {
  base.c = 3;
  base.gamma = detail::usual_gamma(shape);
  return Space<E>{base, param("c", &E::c, detail::around(base.c, 30, 300)),
                  param("gamma", &E::gamma, detail::around(*base.gamma, 300, 30))};
}

template <std::same_as<Svr> E>
Space<E> ready_space(const DataShape& shape, E base = {}) {
  base.c = 2 * shape.y_deviation;
  base.epsilon = 0.1 * shape.y_deviation;
  base.gamma = 0.5 * detail::usual_gamma(shape);
  base.tolerance *= shape.y_deviation;
  return Space<E>{base, param("c", &E::c, detail::around(base.c, 30, 100)),
                  param("epsilon", &E::epsilon, detail::around(base.epsilon, 30, 8)),
                  param("gamma", &E::gamma, detail::around(*base.gamma, 100, 30))};
}

template <class E>
  requires std::same_as<E, Knn<E::task>>
Space<E> ready_space(const DataShape& shape) {
  const int most = static_cast<int>(std::clamp<Eigen::Index>(shape.rows / 3, 1, 100));
  return Space<E>{E{.neighbors = std::min(most, 7), .weighting = Weighting::distance},
                  param("neighbors", &E::neighbors, Int{1, most}.log()),
                  param("weighting", &E::weighting, Choice{Weighting::uniform, Weighting::distance})};
}

template <class E>
  requires std::same_as<E, DecisionTree<E::task>>
Space<E> ready_space(const DataShape& /*shape*/) {
  return Space<E>{E{.max_depth = 6, .min_samples_leaf = 5}, param("max_depth", &E::max_depth, Int{1, 30}.log()),
                  param("min_samples_leaf", &E::min_samples_leaf, Int{1, 100}.log())};
}

// More trees never hurt, so their number is not searched.
template <class E>
  requires std::same_as<E, Forest<E::task, Thresholds::best>> || std::same_as<E, Forest<E::task, Thresholds::random>>
Space<E> ready_space(const DataShape& shape, E base = {}) {
  const int columns = static_cast<int>(std::max<Eigen::Index>(shape.columns, 1));
  const int root = static_cast<int>(std::ceil(std::sqrt(columns)));
  base.max_features = std::min(columns, E::task == TaskKind::regression ? 2 * root : root);
  base.min_samples_leaf = 1;
  return Space<E>{base, param("max_features", &E::max_features, Int{1, columns}.log()),
                  param("min_samples_leaf", &E::min_samples_leaf, Int{1, 30}.log())};
}

}  // namespace hone
