// XGBoost's ready-made space, its C++ source, and its place in AutoML. Link to hone::xgboost.
#pragma once

#include <algorithm>
#include <concepts>
#include <cstdint>
#include <vector>

#include <hone/automl/model_families.hpp>
#include <hone/automl/ready_spaces.hpp>
#include <hone/export/model_source.hpp>
#include <hone/models/xgboost.hpp>
#include <hone/space.hpp>

namespace hone {

template <TaskKind Kind>
CppText to_cpp(const Xgboost<Kind>& model) {
  return cpp_struct(detail::alias_of("Xgboost", Kind), model);
}

// The first guess keeps the base value's rounds, clamped to their range, with a learning rate of 10 / rounds.
template <class E>
  requires std::same_as<E, Xgboost<E::task>>
Space<E> ready_space(const DataShape& /*shape*/, E base = {}) {
  base.rounds = std::clamp(base.rounds, 10, 1000);
  base.eta = std::min(0.5, 10.0 / base.rounds);
  base.max_depth = 4;
  base.min_child_weight = 1;
  base.subsample = 0.8;
  base.colsample_bytree = 0.6;
  base.lambda = 3;
  return Space<E>{base,
                  param("rounds", &E::rounds, Int{10, 1000}.log()),
                  param("eta", &E::eta, Real{0.01, 0.5}.log()),
                  param("max_depth", &E::max_depth, Int{1, 10}),
                  param("min_child_weight", &E::min_child_weight, Real{0.1, 50}.log()),
                  param("subsample", &E::subsample, Real{0.5, 1}),
                  param("colsample_bytree", &E::colsample_bytree, Real{0.2, 1}),
                  param("lambda", &E::lambda, Real{0.01, 100}.log())};
}

// For AutoMlOptions::more_models.
struct XgboostFamily {
  ModelFamily operator()(const LearningTask& task) const {
    return task.kind == TaskKind::classification ? make<XgboostClassifier>(task) : make<XgboostRegressor>(task);
  }

 private:
  template <class E>
  static ModelFamily make(const LearningTask& task) {
    const int rounds = detail::boosting_rounds(task);
    const Space<E> space =
        ready_space(task.shape, E{.rounds = rounds, .max_bin = 64, .seed = static_cast<std::uint32_t>(task.seed)});
    // Deep trees, and shallow ones that learn faster.
    std::vector<E> other_starts(2, detail::first_guess(space));
    other_starts[0].max_depth = 7;
    other_starts[1].max_depth = 2;
    other_starts[1].eta = std::min(0.5, 1.5 * other_starts[1].eta);
    return {"xgboost", space, Inputs::raw, other_starts};
  }
};

}  // namespace hone
