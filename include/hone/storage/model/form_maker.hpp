// Gives a fitted model or step its form, whatever its type.
#pragma once

#include <algorithm>
#include <cstddef>
#include <memory>
#include <utility>
#include <variant>

#include <hone/estimator/fields.hpp>
#include <hone/models/forest.hpp>
#include <hone/models/svm.hpp>
#include <hone/pipeline/ensemble.hpp>
#include <hone/pipeline/held.hpp>
#include <hone/pipeline/pipeline.hpp>
#include <hone/pipeline/prediction_features.hpp>
#include <hone/storage/model/forms.hpp>
#include <hone/storage/model/lightgbm_conversion.hpp>
#include <hone/storage/model/xgboost_conversion.hpp>
#include <hone/support/error.hpp>

namespace hone::detail {

class FormMaker {
 public:
  static ModelForm of_model(const Held& model) {
    constexpr TaskKind classifier = TaskKind::classification;
    constexpr TaskKind regressor = TaskKind::regression;
    return {convert<decltype(ModelForm::kind), PipelineParts, EnsembleModel, TreeSum, XgboostDump, LightgbmDump,
                    ConstantOutputs, ForestModel<classifier>, ForestModel<regressor>, LinearRegressionModel,
                    SoftmaxModel<LinearScores>, SoftmaxModel<GaussianScores>, SoftmaxModel<BernoulliScores>, SvcModel,
                    SvrModel, KnnForm, GpForm>(model)};
  }

 private:
  static StepForm of_step(const Held& step) {
    return {convert<decltype(StepForm::kind), FittedChain, FittedUnion, FittedPredictions, Selection, Scaling,
                    Normalizer::Model, Binarizer::Model, Imputer::Model, OneHotEncoder::Model, OrdinalEncoder::Model,
                    PolynomialFeatures::Model, Pca::Model, KMeansFeatures::Model, DateFeatures::Model>(step)};
  }

  // The form of whichever of these types is held.
  template <class Kind, class First, class... Others>
  static Kind convert(const Held& held) {
    if (const First* const found = held.get<First>()) {
      if constexpr (requires { Kind(std::in_place_type<First>); }) {
        return Kind(std::in_place_type<First>, *found);
      } else {
        return form_of(*found);
      }
    }
    if constexpr (sizeof...(Others) > 0) {
      return convert<Kind, Others...>(held);
    } else {
      fail("{} is not one of hone's own steps or models, so no other program could load it", name_of(held.type()));
    }
  }

  static ChainForm form_of(const FittedChain& chain) {
    ChainForm form;
    for (const AnyTransform& step : chain.steps) form.steps.push_back(of_step(step.saved_form()));
    return form;
  }

  static UnionForm form_of(const FittedUnion& fitted) {
    UnionForm form;
    for (const FittedChain& branch : fitted.branches) form.branches.push_back(form_of(branch));
    return form;
  }

  static StackingForm form_of(const FittedPredictions& fitted) {
    return {std::make_shared<ModelForm>(of_model(fitted.model.saved_form()))};
  }

  static PipelineForm form_of(const PipelineParts& parts) {
    return {form_of(parts.steps), std::make_shared<ModelForm>(of_model(parts.model))};
  }

  static EnsembleForm form_of(const EnsembleModel& ensemble) {
    EnsembleForm form{ensemble.classes(), {}, {}};
    for (const auto& [weight, model] : ensemble.members()) {
      form.weights.push_back(weight);
      form.members.push_back(of_model(model.saved_form()));
    }
    return form;
  }

  template <TaskKind Kind>
  static TreeSum form_of(const ForestModel<Kind>& forest) {
    TreeSum sum{.inputs = std::ssize(forest.trees().front().gains()), .divisor = to_double(forest.trees().size())};
    for (const Tree& tree : forest.trees()) sum.trees.add_tree(tree, Kind == TaskKind::classification);
    if constexpr (Kind == TaskKind::classification) sum.classes = forest.classes();
    sum.base.resize(std::max<std::size_t>(1, sum.classes.size()));
    return sum;
  }

  static TreeSum form_of(const XgboostDump& dump) { return convert_xgboost(dump); }
  static TreeSum form_of(const LightgbmDump& dump) { return convert_lightgbm(dump); }
  static TreeSum form_of(const ConstantOutputs& constant) { return {0, constant.classes, constant.means}; }
  static LinearForm form_of(const LinearRegressionModel& model) { return {model.coefficients, model.intercept}; }
  static SvmForm form_of(const SvmModel& model) { return model.machines().saved_form(); }

  template <class Scores>
  static SoftmaxForm<Scores> form_of(const SoftmaxModel<Scores>& model) {
    return {model, model.classes()};
  }
};

}  // namespace hone::detail
