#pragma once

#include <hone/automl/model_families.hpp>
#include <hone/models.hpp>
#include <hone/support/config.hpp>

namespace hone::detail {

template <TaskKind Kind>
std::vector<ModelFamily> families_for(const LearningTask& task) {
  // AutoML fits many candidates within its budget, so each gets fewer trees and a looser SVM solver than the defaults.
  constexpr int trees = 60;
  constexpr double svm_tolerance = 0.01;
  const std::int64_t svm_iterations = 20 * task.shape.rows + 10'000;
  constexpr std::size_t most_svm_classes = 30;  // there is a machine for each pair of classes

  using Linear = std::conditional_t<Kind == TaskKind::classification, LogisticRegression, Ridge>;
  using Svm = std::conditional_t<Kind == TaskKind::classification, Svc, Svr>;
  const DataShape& shape = task.shape;
  std::vector<ModelFamily> families;
  families.emplace_back(Kind == TaskKind::classification ? "logistic" : "ridge", ready_space<Linear>(shape),
                        Inputs::scaled);
  families.emplace_back("extra_trees",
                        ready_space(shape, Forest<Kind, Thresholds::random>{.trees = trees, .seed = task.seed}),
                        Inputs::raw);
  if (task.classes <= most_svm_classes) {
    Svm svm{.tolerance = svm_tolerance, .max_iterations = svm_iterations};
    if constexpr (Kind == TaskKind::classification) svm.probability = true;
    families.emplace_back("svm", ready_space(shape, svm), Inputs::scaled);
  }
  if (!task.weighted) families.emplace_back("knn", ready_space<Knn<Kind>>(shape), Inputs::scaled);
  families.emplace_back("forest", ready_space(shape, Forest<Kind, Thresholds::best>{.trees = trees, .seed = task.seed}),
                        Inputs::raw);
  if constexpr (Kind == TaskKind::classification) {
    families.emplace_back("gaussian_nb", ready_space<GaussianNb>(shape), Inputs::scaled);
    families.emplace_back("bernoulli_nb", ready_space<BernoulliNb>(shape), Inputs::scaled);
  } else {
    families.emplace_back("elastic_net", ready_space<ElasticNet>(shape), Inputs::scaled);
  }
  return families;
}

HONE_ON_USE std::vector<ModelFamily> built_in_families(const LearningTask& task) {
  return task.kind == TaskKind::classification ? families_for<TaskKind::classification>(task)
                                               : families_for<TaskKind::regression>(task);
}

}  // namespace hone::detail
