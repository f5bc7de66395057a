// AutoML's search space, and the pipeline that each of its points stands for.
#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <string>
#include <unordered_set>
#include <utility>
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

inline AnyStep scaler_named(const std::string& name) {
  if (name == "standard") return StandardScaler{};
  if (name == "min_max") return MinMaxScaler{};
  if (name == "max_abs") return MaxAbsScaler{};
  return RobustScaler{};
}

// The fixed settings keep each step cheap. PCA's `percent` is stretched towards keeping most of the variance.
template <TaskKind Kind, class Linear>
AnyStep feature_step(const FeatureRecipe& step, std::uint64_t seed) {
  const double percent = step.percent;
  if (step.kind == "f_score") return SelectPercentile<Kind>{percent};
  if (step.kind == "importance")
    return SelectByImportance{Forest<Kind, Thresholds::random>{.trees = 20, .min_samples_leaf = 3, .seed = seed},
                              percent};
  if (step.kind == "variance") return VarianceThreshold{0.01};
  if (step.kind == "pca") return Pca{.variance = 1 - square(1 - percent / 100)};
  if (step.kind == "polynomial") return PolynomialFeatures{.max_columns = 500};
  if (step.kind == "kmeans")
    return FeatureUnion{Passthrough{}, KMeansFeatures{.clusters = step.clusters, .max_iterations = 10, .seed = seed}};
  if (step.kind == "normalize") return Normalizer{};
  if (step.kind == "binarize") return Binarizer{};
  return PredictionFeatures<Linear>{.seed = seed};
}

// Makes the space of recipes that suit a data set, and turns a recipe into a pipeline.
template <class... OnUse>
class PipelineSpace {
 public:
  PipelineSpace(const Dataset& data, const LearningTask& task, const std::vector<FamilyMaker>& more_models, int depth)
      : task_(task),
        families_(built_in_families(task)),
        depth_(depth),
        has_categories_(std::ranges::any_of(data.columns, &ColumnInfo::is_categorical)),
        has_dates_(std::ranges::any_of(data.columns, &ColumnInfo::is_date)),
        has_missing_(std::any_of(data.x.data(), data.x.data() + data.x.size(), is_nan)) {
    for (std::ptrdiff_t place = 1; const FamilyMaker& make : more_models)
      families_.insert(families_.begin() + place++, make(task));
  }

  Space<Recipe> space() const {
    std::vector<std::string> names;
    names.reserve(families_.size());
    for (const ModelFamily& family : families_) names.push_back(family.name);
    Space<Recipe> space{start(families_.front(), 0), param("model", &Recipe::family, Choice<std::string>(names))};
    for (const ModelFamily& family : families_)
      space.add(param(family.name, &Recipe::model, family.space).when("model", family.name));
    if (has_missing_) {
      space.add(param("impute", &Recipe::imputation,
                      Choice{Imputation::mean, Imputation::median, Imputation::most_frequent, Imputation::constant}));
    }
    space.add(param("scale", &Recipe::scaler, Choice{"none", "standard", "min_max", "max_abs", "robust"}));
    if (has_categories_) space.add(one_hot_for_trees());
    if (depth_ == 0) return space;
    const Space features{
        param("step", &FeatureRecipe::kind,
              Choice{"f_score", "importance", "variance", "pca", "polynomial", "kmeans", "normalize", "binarize",
                     "stack"}),
        param("percent", &FeatureRecipe::percent, Int{10, 95}).when("step", "f_score", "importance", "pca"),
        param("clusters", &FeatureRecipe::clusters, Int{2, 32}.log()).when("step", "kmeans")};
    return space.add(param("features", &Recipe::features, UpTo{depth_, features}));
  }

  // The starting points: every family's first guess, then every family's second, and so on.
  std::vector<StartingPoint> opening() const {
    std::size_t most = 0;
    for (const ModelFamily& family : families_) most = std::max(most, family.starts.size());
    const Space<Recipe> recipes = space();
    std::unordered_set<Point, PointHash> seen;  // a study refuses the same start twice
    std::vector<StartingPoint> points;
    for (std::size_t round = 0; round < most; ++round) {
      for (const ModelFamily& family : families_) {
        if (round < family.starts.size() && seen.insert(recipes.encode(start(family, round))).second)
          points.emplace_back(start(family, round));
      }
    }
    return points;
  }

  // There is always an imputer, as new data may have gaps where this has none.
  AnyPipeline pipeline(const Recipe& recipe) const {
    StepList steps;
    const Inputs inputs = std::ranges::find(families_, recipe.family, &ModelFamily::name)->inputs;
    if (has_dates_) steps.emplace_back(DateFeatures{.cyclic = inputs == Inputs::scaled});
    steps.push_back(on_numbers(Imputer{.strategy = recipe.imputation, .indicators = true}));
    if (recipe.scaler != "none") steps.push_back(on_numbers(scaler_named(recipe.scaler)));
    const bool keeps_codes = has_categories_ && !recipe.one_hot;
    if (has_categories_ && recipe.one_hot) steps.emplace_back(OneHotEncoder{.min_count = 2, .max_categories = 30});
    for (const FeatureRecipe& step : recipe.features) {
      const AnyStep made = classifies() ? feature_step<TaskKind::classification, LogisticRegression>(step, task_.seed)
                                        : feature_step<TaskKind::regression, Ridge>(step, task_.seed);
      steps.push_back(keeps_codes ? on_numbers(made) : made);
    }
    // Last, so that only the trees see codes.
    if (keeps_codes && inputs == Inputs::raw) steps.emplace_back(OrdinalEncoder{.min_count = 2});
    return AnyPipeline(std::move(steps), recipe.model);
  }

 private:
  bool classifies() const { return task_.kind == TaskKind::classification; }
  AnyStep on_numbers(const AnyStep& step) const { return has_categories_ ? numeric_only(step) : step; }

  // Only trees may do without one-hot encoding. Other families keep the base value, true, which is the linear model's.
  Param<Recipe> one_hot_for_trees() const {
    Param<Recipe> one_hot = param("one_hot", &Recipe::one_hot, Bool{});
    one_hot.spec.parent = "model";
    for (const ModelFamily& family : families_) {
      if (family.inputs != Inputs::scaled) one_hot.spec.parent_values.emplace_back(family.name);
    }
    return one_hot;
  }

  static Recipe start(const ModelFamily& family, std::size_t round) {
    const bool scaled = family.inputs == Inputs::scaled;
    return {.scaler = scaled ? "standard" : "none",
            .one_hot = scaled,
            .family = family.name,
            .model = family.starts[round]};
  }

  LearningTask task_;
  std::vector<ModelFamily> families_;
  int depth_;
  bool has_categories_;
  bool has_dates_;
  bool has_missing_;
};

}  // namespace hone::detail
