// LightGBM's ready-made space, its C++ source, and its place in AutoML. Link to hone::lightgbm.
#pragma once

#include <algorithm>
#include <concepts>
#include <cstdint>

#include <hone/automl/model_families.hpp>
#include <hone/automl/ready_spaces.hpp>
#include <hone/export/model_source.hpp>
#include <hone/models/lightgbm.hpp>
#include <hone/space.hpp>

namespace hone {

template <TaskKind Kind>
CppText to_cpp(const Lightgbm<Kind>& model) {
  return cpp_struct(detail::alias_of("Lightgbm", Kind), model);
}

// The first guess keeps the base value's rounds, clamped to their range, with a learning rate of 10 / rounds.
template <class E>
  requires std::same_as<E, Lightgbm<E::task>>
Space<E> ready_space(const DataShape& shape, E base = {}) {
  const int largest_leaf = static_cast<int>(std::clamp<Eigen::Index>(shape.rows / 10, 2, 200));
  base.rounds = std::clamp(base.rounds, 10, 1000);
  base.learning_rate = std::min(0.5, 10.0 / base.rounds);
  base.num_leaves = 15;
  base.min_data_in_leaf = std::min(largest_leaf, 10);
  base.bagging_fraction = 0.8;
  base.feature_fraction = 0.6;
  base.lambda_l2 = 1;
  base.extra_trees = false;
  return Space<E>{base,
                  param("rounds", &E::rounds, Int{10, 1000}.log()),
                  param("learning_rate", &E::learning_rate, Real{0.01, 0.5}.log()),
                  param("num_leaves", &E::num_leaves, Int{2, 256}.log()),
                  param("min_data_in_leaf", &E::min_data_in_leaf, Int{1, largest_leaf}.log()),
                  param("bagging_fraction", &E::bagging_fraction, Real{0.5, 1}),
                  param("feature_fraction", &E::feature_fraction, Real{0.2, 1}),
                  param("lambda_l2", &E::lambda_l2, Real{0.01, 100}.log()),
                  param("extra_trees", &E::extra_trees, Bool{})};
}

// For AutoMlOptions::more_models.
struct LightgbmFamily {
  ModelFamily operator()(const LearningTask& task) const {
    return task.kind == TaskKind::classification ? make<LightgbmClassifier>(task) : make<LightgbmRegressor>(task);
  }

 private:
  template <class E>
  static ModelFamily make(const LearningTask& task) {
    const E base{.rounds = detail::boosting_rounds(task), .max_bin = 63, .seed = static_cast<std::uint32_t>(task.seed)};
    const Space<E> space = ready_space(task.shape, base);
    E random_cuts = detail::first_guess(space);
    random_cuts.extra_trees = true;
    random_cuts.num_leaves = 63;
    return {"lightgbm", space, Inputs::categories, {random_cuts}};
  }
};

}  // namespace hone
