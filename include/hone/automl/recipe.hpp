// AutoML's space of pipelines.
#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <string>
#include <unordered_set>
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

struct Recipe {
  Imputation imputation = Imputation::median;
  std::string scaler = "none";
  bool one_hot = false;
  std::vector<FeatureRecipe> features{};
  std::string family;
  AnyEstimator model;
};

using AnyPipeline = Pipeline<StepList, AnyEstimator>;

// Each fit takes a pipeline whose types are erased, so that the search is compiled once for all of them.
template <class R = Recipe>  // compiled on use
class Cookbook {
 public:
  Cookbook(const Dataset& data, const LearningTask& task, const std::vector<FamilyMaker>& more_models, int depth)
      : task_(task),
        families_(classifies() ? own_families<TaskKind::classification>(task)
                               : own_families<TaskKind::regression>(task)),
        depth_(depth),
        has_categories_(std::ranges::any_of(data.columns, &ColumnInfo::is_categorical)),
        has_missing_(std::any_of(data.x.data(), data.x.data() + data.x.size(), is_nan)) {
    for (std::ptrdiff_t place = 1; const FamilyMaker& make : more_models)
      families_.insert(families_.begin() + place++, make(task));
  }

  Space<R> space() const {
    std::vector<std::string> names;
    names.reserve(families_.size());
    for (const ModelFamily& family : families_) names.push_back(family.name);
    Space<R> space{start(families_.front(), 0), param("model", &R::family, Choice<std::string>(names))};
    for (const ModelFamily& family : families_)
      space.add(param(family.name, &R::model, family.space).when("model", family.name));
    if (has_missing_) {
      space.add(param("impute", &R::imputation,
                      Choice{Imputation::mean, Imputation::median, Imputation::most_frequent, Imputation::constant}));
    }
    space.add(param("scale", &R::scaler, Choice{"none", "standard", "min_max", "max_abs", "robust"}));
    if (has_categories_) space.add(one_hot_for_trees());
    if (depth_ == 0) return space;
    const Space features{
        param("step", &FeatureRecipe::kind,
              Choice{"f_score", "importance", "variance", "pca", "polynomial", "kmeans", "normalize", "binarize",
                     "stack"}),
        param("percent", &FeatureRecipe::percent, Int{10, 95}).when("step", "f_score", "importance", "pca"),
        param("clusters", &FeatureRecipe::clusters, Int{2, 32}.log()).when("step", "kmeans")};
    return space.add(param("features", &R::features, UpTo{depth_, features}));
  }

  // Every family's first guess, then every family's second, and so on.
  std::vector<StartingPoint> opening() const {
    std::size_t most = 0;
    for (const ModelFamily& family : families_) most = std::max(most, family.starts.size());
    const Space<R> recipes = space();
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
  AnyPipeline pipeline(const R& recipe) const {
    StepList steps{on_numbers(Imputer{.strategy = recipe.imputation, .indicators = true})};
    if (recipe.scaler != "none") steps.push_back(on_numbers(scaler(recipe.scaler)));
    const bool keeps_codes = has_categories_ && !recipe.one_hot;
    if (has_categories_ && recipe.one_hot) steps.emplace_back(OneHotEncoder{.min_count = 2, .max_categories = 30});
    for (const FeatureRecipe& step : recipe.features) {
      const AnyStep made = classifies() ? feature_step<TaskKind::classification, LogisticRegression>(step)
                                        : feature_step<TaskKind::regression, Ridge>(step);
      steps.push_back(keeps_codes ? on_numbers(made) : made);
    }
    if (keeps_codes) steps.emplace_back(OrdinalEncoder{.min_count = 2});  // last, so that only the trees see codes
    return AnyPipeline(std::move(steps), recipe.model);
  }

 private:
  bool classifies() const { return task_.kind == TaskKind::classification; }
  AnyStep on_numbers(const AnyStep& step) const { return has_categories_ ? numeric_only(step) : step; }

  // The other families would take codes for quantities. They keep the base value, which is that of a linear model.
  Param<R> one_hot_for_trees() const {
    Param<R> one_hot = param("one_hot", &R::one_hot, Bool{});
    one_hot.spec.parent = "model";
    for (const ModelFamily& family : families_) {
      if (family.inputs == Inputs::raw) one_hot.spec.parent_values.emplace_back(family.name);
    }
    return one_hot;
  }

  static R start(const ModelFamily& family, std::size_t round) {
    const bool scaled = family.inputs == Inputs::scaled;
    return {.scaler = scaled ? "standard" : "none",
            .one_hot = scaled,
            .family = family.name,
            .model = family.starts[round]};
  }

  static AnyStep scaler(const std::string& name) {
    if (name == "standard") return StandardScaler{};
    if (name == "min_max") return MinMaxScaler{};
    if (name == "max_abs") return MaxAbsScaler{};
    return RobustScaler{};
  }

  template <TaskKind Kind, class Linear>
  AnyStep feature_step(const FeatureRecipe& step) const {
    const double percent = step.percent;
    if (step.kind == "f_score") return SelectPercentile<Kind>{percent};
    if (step.kind == "importance")
      return SelectByImportance{
          Forest<Kind, Thresholds::random>{.trees = 20, .min_samples_leaf = 3, .seed = task_.seed}, percent};
    if (step.kind == "variance") return VarianceThreshold{0.01};
    if (step.kind == "pca") return Pca{.variance = 1 - square(1 - percent / 100)};
    if (step.kind == "polynomial") return PolynomialFeatures{.max_columns = 500};
    if (step.kind == "kmeans")
      return FeatureUnion{Passthrough{},
                          KMeansFeatures{.clusters = step.clusters, .max_iterations = 10, .seed = task_.seed}};
    if (step.kind == "normalize") return Normalizer{};
    if (step.kind == "binarize") return Binarizer{};
    return PredictionFeatures<Linear>{.seed = task_.seed};
  }

  LearningTask task_;
  std::vector<ModelFamily> families_;
  int depth_;
  bool has_categories_;
  bool has_missing_;
};

}  // namespace hone::detail
