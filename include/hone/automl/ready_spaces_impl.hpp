#pragma once

#include <algorithm>
#include <cmath>

#include <hone/automl/ready_spaces.hpp>
#include <hone/pipeline/category_statistics.hpp>
#include <hone/pipeline/column_values.hpp>
#include <hone/space.hpp>
#include <hone/support/config.hpp>

namespace hone {

HONE_INLINE DataShape::DataShape(const Dataset& data) : rows(data.rows()), columns(data.x.cols()) {
  detail::check_targets(data.rows(), data.y, data.weights);
  double variances = 0;
  for (Eigen::Index column = 0; column < columns; ++column) variances += detail::column_variance(data, column);
  if (variances > 0) x_variance = variances / detail::to_double(columns);
  const double y_variance = detail::ColumnValues(Dataset{.x = data.y, .weights = data.weights}, 0).variance();
  if (y_variance > 0) y_deviation = std::sqrt(y_variance);
}

HONE_INLINE DataShape DataShape::standardised() const {
  DataShape changed = *this;
  changed.x_variance = 1;
  return changed;
}

namespace detail {

// A log range from guess / below to guess * above.
inline auto log_range_around(double guess, double below, double above) {
  return Real{guess / below, guess * above}.log();
}

// scikit-learn's "scale": 1 / (columns * variance).
inline double scaled_gamma(const DataShape& shape) {
  return 1 / (shape.x_variance * to_double(std::max<Eigen::Index>(shape.columns, 1)));
}

template <class E>
Space<E> make_ready_space(const DataShape& shape, E base) {
  if constexpr (std::same_as<E, Ridge>) {
    base.alpha = shape.x_variance;
    return Space<E>{base, param("alpha", &E::alpha, log_range_around(base.alpha, 1e6, 1e5))};
  } else if constexpr (std::same_as<E, ElasticNet>) {
    base.alpha = 0.003 * shape.y_deviation * std::sqrt(shape.x_variance);  // in the units of the L1 penalty
    base.l1_ratio = 1;
    base.tolerance = 1e-4;
    return Space<E>{base, param("alpha", &E::alpha, log_range_around(base.alpha, 1e4, 300)),
                    param("l1_ratio", &E::l1_ratio, Real{0, 1}.step(0.125))};
  } else if constexpr (std::same_as<E, LogisticRegression>) {
    base.c = 0.3 / shape.x_variance;
    base.tolerance = 1e-4;
    return Space<E>{base, param("c", &E::c, log_range_around(base.c, 1e3, 1e4))};
  } else if constexpr (std::same_as<E, GaussianNb>) {
    return Space<E>{base, param("var_smoothing", &E::var_smoothing, Real{1e-12, 1}.log())};
  } else if constexpr (std::same_as<E, BernoulliNb>) {
    return Space<E>{base, param("alpha", &E::alpha, Real{1e-3, 100}.log())};
  } else if constexpr (std::same_as<E, Svc>) {
    base.c = 3;
    base.gamma = scaled_gamma(shape);
    return Space<E>{base, param("c", &E::c, log_range_around(base.c, 30, 300)),
                    param("gamma", &E::gamma, log_range_around(*base.gamma, 300, 30))};
  } else if constexpr (std::same_as<E, Svr>) {
    base.c = 2 * shape.y_deviation;
    base.epsilon = 0.1 * shape.y_deviation;
    base.gamma = 0.5 * scaled_gamma(shape);
    base.tolerance *= shape.y_deviation;
    return Space<E>{base, param("c", &E::c, log_range_around(base.c, 30, 100)),
                    param("epsilon", &E::epsilon, log_range_around(base.epsilon, 30, 8)),
                    param("gamma", &E::gamma, log_range_around(*base.gamma, 100, 30))};
  } else if constexpr (std::same_as<E, Knn<E::task>>) {
    const int most = static_cast<int>(std::clamp<Eigen::Index>(shape.rows / 3, 1, 100));
    base.neighbors = std::min(most, 7);
    base.weighting = Weighting::distance;
    return Space<E>{base, param("neighbors", &E::neighbors, Int{1, most}.log()),
                    param("weighting", &E::weighting, Choice{Weighting::uniform, Weighting::distance})};
  } else if constexpr (std::same_as<E, DecisionTree<E::task>>) {
    base.max_depth = 6;
    base.min_samples_leaf = 5;
    return Space<E>{base, param("max_depth", &E::max_depth, Int{1, 30}.log()),
                    param("min_samples_leaf", &E::min_samples_leaf, Int{1, 100}.log())};
  } else {  // A forest. More trees never hurt, so their number is not searched.
    const int columns = static_cast<int>(std::max<Eigen::Index>(shape.columns, 1));
    const int root = static_cast<int>(std::ceil(std::sqrt(columns)));
    base.max_features = std::min(columns, E::task == TaskKind::regression ? 2 * root : root);
    base.min_samples_leaf = 1;
    return Space<E>{base, param("max_features", &E::max_features, Int{1, columns}.log()),
                    param("min_samples_leaf", &E::min_samples_leaf, Int{1, 30}.log())};
  }
}

#ifdef HONE_COMPILED
template Space<Ridge> make_ready_space(const DataShape&, Ridge);
template Space<ElasticNet> make_ready_space(const DataShape&, ElasticNet);
template Space<LogisticRegression> make_ready_space(const DataShape&, LogisticRegression);
template Space<GaussianNb> make_ready_space(const DataShape&, GaussianNb);
template Space<BernoulliNb> make_ready_space(const DataShape&, BernoulliNb);
template Space<Svc> make_ready_space(const DataShape&, Svc);
template Space<Svr> make_ready_space(const DataShape&, Svr);
template Space<KnnClassifier> make_ready_space(const DataShape&, KnnClassifier);
template Space<KnnRegressor> make_ready_space(const DataShape&, KnnRegressor);
template Space<DecisionTreeClassifier> make_ready_space(const DataShape&, DecisionTreeClassifier);
template Space<DecisionTreeRegressor> make_ready_space(const DataShape&, DecisionTreeRegressor);
template Space<RandomForestClassifier> make_ready_space(const DataShape&, RandomForestClassifier);
template Space<RandomForestRegressor> make_ready_space(const DataShape&, RandomForestRegressor);
template Space<ExtraTreesClassifier> make_ready_space(const DataShape&, ExtraTreesClassifier);
template Space<ExtraTreesRegressor> make_ready_space(const DataShape&, ExtraTreesRegressor);
#endif

}  // namespace detail
}  // namespace hone
