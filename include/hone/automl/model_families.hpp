// The kinds of model among which AutoML chooses.
#pragma once

#include <cstddef>
#include <cstdint>
#include <functional>
#include <string>
#include <type_traits>
#include <utility>
#include <vector>

#include <hone/automl/model_source.hpp>
#include <hone/automl/ready_spaces.hpp>
#include <hone/pipeline/spaces.hpp>

namespace hone {

// Trees do best on plain codes, and the others on scaled numbers and one-hot columns.
enum class Inputs { raw, scaled };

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

// What a family may fit its ranges to.
struct LearningTask {
  TaskKind kind;
  DataShape shape;  // once standardised
  std::size_t classes;
  bool weighted;
  std::uint64_t seed;
};

using FamilyMaker = std::function<ModelFamily(const LearningTask&)>;

namespace detail {

// A linear model comes first, as it is quick, and then the others by their usual worth.
template <TaskKind Kind>
std::vector<ModelFamily> own_families(const LearningTask& task) {
  using Linear = std::conditional_t<Kind == TaskKind::classification, LogisticRegression, Ridge>;
  using Svm = std::conditional_t<Kind == TaskKind::classification, Svc, Svr>;
  const DataShape& shape = task.shape;
  std::vector<ModelFamily> families;
  families.emplace_back(Kind == TaskKind::classification ? "logistic" : "ridge", ready_space<Linear>(shape),
                        Inputs::scaled);
  families.emplace_back(
      "extra_trees", ready_space(shape, Forest<Kind, Thresholds::random>{.trees = 60, .seed = task.seed}), Inputs::raw);
  if (task.classes <= 30) {  // a machine for each pair of classes
    Svm svm{.tolerance = 0.01, .max_iterations = 20 * shape.rows + 10'000};
    if constexpr (Kind == TaskKind::classification) svm.probability = true;
    families.emplace_back("svm", ready_space(shape, svm), Inputs::scaled);
  }
  if (!task.weighted) families.emplace_back("knn", ready_space<Knn<Kind>>(shape), Inputs::scaled);
  families.emplace_back("forest", ready_space(shape, Forest<Kind, Thresholds::best>{.trees = 60, .seed = task.seed}),
                        Inputs::raw);
  if constexpr (Kind == TaskKind::classification) {
    families.emplace_back("gaussian_nb", ready_space<GaussianNb>(shape), Inputs::scaled);
    families.emplace_back("bernoulli_nb", ready_space<BernoulliNb>(shape), Inputs::scaled);
  } else {
    families.emplace_back("elastic_net", ready_space<ElasticNet>(shape), Inputs::scaled);
  }
  return families;
}

}  // namespace detail
}  // namespace hone
