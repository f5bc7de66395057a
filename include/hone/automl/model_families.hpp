// The kinds of model among which AutoML chooses.
#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <functional>
#include <string>
#include <type_traits>
#include <utility>
#include <vector>

#include <hone/automl/ready_spaces.hpp>
#include <hone/export/model_source.hpp>
#include <hone/pipeline/any_estimator.hpp>
#include <hone/pipeline/spaces.hpp>
#include <hone/support/config.hpp>

namespace hone {

// Trees do best on raw numbers and category codes, and other models on scaled numbers and one-hot columns.
// `categories` is as `raw`, for a model that is to see which columns are categorical.
enum class Inputs { raw, scaled, categories };

// A named space of models, with the guesses that AutoML tries first.
struct ModelFamily {
  // A classifier should give probabilities. The space's base value is tried first, and then any `other_starts`.
  template <Estimator E>
  ModelFamily(std::string family_name, const Space<E>& models, Inputs preferred,
              const std::vector<E>& other_starts = {})
      : name(std::move(family_name)),
        space(erased<AnyEstimator>(models)),
        starts{detail::first_guess(models)},
        inputs(preferred) {
    for (const E& start : other_starts) starts.emplace_back(start);
  }

  std::string name;
  Space<AnyEstimator> space;
  std::vector<AnyEstimator> starts;
  Inputs inputs;
};

// What a family may adapt its ranges to.
struct LearningTask {
  TaskKind kind;
  DataShape shape;      // once standardised
  std::size_t classes;  // 0 for regression
  bool weighted;
  std::uint64_t seed;
};

using FamilyMaker = std::function<ModelFamily(const LearningTask&)>;

namespace detail {

// A first guess that costs the same whatever the classes: with more than two, a round grows a tree for each.
inline int boosting_rounds(const LearningTask& task) {
  constexpr std::size_t trees = 300;
  return static_cast<int>(trees / std::max<std::size_t>(2, task.classes));
}

// A linear model comes first, as it is quick, and then the others in order of how well they usually do.
HONE_ON_USE std::vector<ModelFamily> built_in_families(const LearningTask& task);

}  // namespace detail
}  // namespace hone

#ifndef HONE_COMPILED
#include <hone/automl/model_families_impl.hpp>
#endif
