// One estimator with every kind of step and model in it. version1.hone holds such a model, and one of LightGBM.
#pragma once

#include <hone/automl.hpp>
#include <hone/surrogates/gp_regressor.hpp>

inline hone::AnyEstimator every_kind() {
  using namespace hone;
  const Chain tidy{DateFeatures{.cyclic = true}, Imputer{.indicators = true}, numeric_only(StandardScaler{}),
                   OneHotEncoder{}, SelectByClassF{20}};
  const Chain regressors{PredictionFeatures{Ridge{}}, PredictionFeatures{Svr{}}, PredictionFeatures{KnnRegressor{}},
                         PredictionFeatures{GpRegressor<>{}}};
  const FeatureUnion features{Normalizer{}, Binarizer{}, PolynomialFeatures{}, Pca{.components = 2},
                              KMeansFeatures{.clusters = 2}};
  const Ensemble<TaskKind::classification> classifiers{{{1, Pipeline{regressors, LogisticRegression{}}},
                                                        {2, Pipeline{features, BernoulliNb{}}},
                                                        {1, GaussianNb{}},
                                                        {1, Svc{.probability = true}},
                                                        {1, KnnClassifier{}}}};
  return Ensemble<TaskKind::classification>{{{3, Pipeline{tidy, classifiers}},
                                             {1, Pipeline{OrdinalEncoder{}, RandomForestClassifier{.trees = 2}}},
                                             {1, Baseline<TaskKind::classification>{}}}};
}
