// The plain structs that a saved model is made of.
//
// A file holds a struct's fields by position, and a variant's alternative by number. So a new alternative goes at the
// end. Any change to the fields needs a new version, also in the fitted steps that serve as their own forms.
#pragma once

#include <memory>
#include <string>
#include <variant>
#include <vector>

#include <hone/data/dataset.hpp>
#include <hone/models/knn.hpp>
#include <hone/models/linear_model.hpp>
#include <hone/models/naive_bayes.hpp>
#include <hone/models/svm_machines.hpp>
#include <hone/models/tree_sum.hpp>
#include <hone/pipeline/date_features.hpp>
#include <hone/pipeline/encoders.hpp>
#include <hone/pipeline/imputer.hpp>
#include <hone/pipeline/kmeans_features.hpp>
#include <hone/pipeline/pca.hpp>
#include <hone/pipeline/polynomial_features.hpp>
#include <hone/pipeline/scalers.hpp>
#include <hone/pipeline/selectors.hpp>
#include <hone/surrogates/gp_regressor.hpp>

namespace hone::detail {

struct StepForm;
struct ModelForm;

struct ChainForm {
  std::vector<StepForm> steps;
};

struct UnionForm {
  std::vector<ChainForm> branches;
};

struct StackingForm {
  std::shared_ptr<ModelForm> model;
};

struct StepForm {
  std::variant<ChainForm, UnionForm, StackingForm, Selection, Scaling, Normalizer::Model, Binarizer::Model,
               Imputer::Model, OneHotEncoder::Model, OrdinalEncoder::Model, PolynomialFeatures::Model, Pca::Model,
               KMeansFeatures::Model, DateFeatures::Model>
      kind;
};

struct PipelineForm {
  ChainForm steps;
  std::shared_ptr<ModelForm> model;
};

struct EnsembleForm {
  std::vector<double> classes;
  std::vector<double> weights;
  std::vector<ModelForm> members;
};

struct LinearForm {
  Eigen::VectorXd coefficients{};
  double intercept = 0;
};

template <class Scores>
struct SoftmaxForm {
  Scores scores{};
  std::vector<double> classes{};
};

struct ModelForm {
  std::variant<PipelineForm, EnsembleForm, TreeSum, LinearForm, SoftmaxForm<LinearScores>, SoftmaxForm<GaussianScores>,
               SoftmaxForm<BernoulliScores>, SvmForm, KnnForm, GpForm>
      kind;
};

struct FileForm {
  std::vector<ColumnInfo> columns;
  std::string target_name;
  std::vector<std::string> class_names;
  ModelForm model;
};

}  // namespace hone::detail
