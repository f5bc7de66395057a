// AutoML's search space, and the pipeline that each of its points stands for.
#pragma once

#include <cstddef>
#include <string>
#include <vector>

#include <hone/automl/model_families.hpp>
#include <hone/pipeline.hpp>
#include <hone/study/starting_point.hpp>

namespace hone::detail {

// A step between encoding and the model.
struct FeatureRecipe {
  std::string kind;
  int percent = 50;
  int clusters = 8;
};

// One point of the space: the choices that make a pipeline.
struct Recipe {
  Imputation imputation = Imputation::median;
  std::string scaler = "none";
  bool one_hot = false;
  std::vector<FeatureRecipe> features{};
  std::string family;
  AnyEstimator model;
};

using AnyPipeline = Pipeline<StepList, AnyEstimator>;

// Makes the space of recipes that suit a data set, and turns a recipe into a pipeline.
class PipelineSpace {
 public:
  PipelineSpace(const Dataset& data, const LearningTask& task, const std::vector<FamilyMaker>& more_models, int depth);

  Space<Recipe> space() const;

  // The starting points: every family's first guess, then every family's second, and so on.
  std::vector<StartingPoint> opening() const;

  // There is always an imputer, as new data may have gaps where this has none.
  AnyPipeline pipeline(const Recipe& recipe) const;

 private:
  bool classifies() const { return task_.kind == TaskKind::classification; }
  AnyStep on_numbers(const AnyStep& step) const;

  // Only trees may do without one-hot encoding. Other families keep the base value, true, which is the linear model's.
  Param<Recipe> one_hot_for_trees() const;

  static Recipe start(const ModelFamily& family, std::size_t round);

  LearningTask task_;
  std::vector<ModelFamily> families_;
  int depth_;
  bool has_categories_;
  bool has_missing_;
};

// The former name, until its last user says PipelineSpace.
using Cookbook = PipelineSpace;

}  // namespace hone::detail

#ifndef HONE_COMPILED
#include <hone/automl/recipe_impl.hpp>
#endif
