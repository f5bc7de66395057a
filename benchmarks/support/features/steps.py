"""The peers of features_steps.cpp."""
import numpy as np
from sklearn import (cluster, compose, decomposition, ensemble, feature_selection, impute, linear_model,
                     model_selection, naive_bayes, pipeline, preprocessing)

from support.features.models import fit_and_predict
from support.features.stopwatch import Feature, Inputs, Stopwatch
from support.features.tables import (CLASSES, GAPS, REGRESSION, WIDE_CLASSES, WIDE_REGRESSION, Table, categories, tall)


def step(name: str, transformer, inputs: Inputs = REGRESSION, invert: bool = False, **settings) -> Feature:
    def peer(table: Table, timed: Stopwatch) -> float:
        timed("fit", lambda: transformer.fit(table.x, table.y))
        output = timed("transform", lambda: transformer.transform(table.test_x))
        if invert:
            timed("inverse", lambda: transformer.inverse_transform(output))
        return np.abs(output).mean()
    return Feature("steps", name, inputs, peer, **settings)


class PredictionFeatures:
    """What a stacking ensemble does for its last estimator."""

    def fit(self, x: np.ndarray, y: np.ndarray) -> None:
        np.hstack([x, model_selection.cross_val_predict(naive_bayes.GaussianNB(), x, y, cv=3, method="predict_proba")])
        self.model = naive_bayes.GaussianNB().fit(x, y)

    def transform(self, x: np.ndarray) -> np.ndarray:
        return np.hstack([x, self.model.predict_proba(x)])


def on_columns(transformer, columns) -> compose.ColumnTransformer:
    return compose.ColumnTransformer([("chosen", transformer, columns)], remainder="passthrough")


def fill_and_scale() -> list:
    return [impute.SimpleImputer(), preprocessing.StandardScaler()]


CATEGORIES, MIXED = tall(categories), tall(categories, numeric=12)
trees = ensemble.ExtraTreesRegressor(3, max_depth=6, random_state=0)
pca = decomposition.PCA(5, random_state=0)
kmeans = cluster.KMeans(8, n_init=1, max_iter=10, tol=0, random_state=0)

FEATURES = [
    step("Imputer mean", impute.SimpleImputer(add_indicator=True), GAPS),
    step("Imputer median", impute.SimpleImputer(strategy="median"), GAPS),
    step("Imputer most_frequent", impute.SimpleImputer(strategy="most_frequent"), GAPS, order=1.15),
    step("StandardScaler", preprocessing.StandardScaler(), invert=True),
    step("StandardScaler", preprocessing.StandardScaler(), WIDE_REGRESSION, invert=True),
    step("MinMaxScaler", preprocessing.MinMaxScaler(), invert=True),
    step("MaxAbsScaler", preprocessing.MaxAbsScaler(), invert=True),
    step("RobustScaler", preprocessing.RobustScaler(), invert=True),
    step("Normalizer", preprocessing.Normalizer()),
    step("Binarizer", preprocessing.Binarizer()),
    step("OneHotEncoder", preprocessing.OneHotEncoder(sparse_output=False, handle_unknown="ignore"), CATEGORIES, invert=True),
    step("OrdinalEncoder", preprocessing.OrdinalEncoder(handle_unknown="use_encoded_value", unknown_value=-1), CATEGORIES,
         invert=True),
    step("PolynomialFeatures", preprocessing.PolynomialFeatures(include_bias=False)),
    step("Pca", pca, invert=True, tolerance=1e-3),
    step("Pca", pca, WIDE_REGRESSION, invert=True, tolerance=1e-3),
    step("KMeansFeatures", kmeans, tolerance=0.03),
    step("KMeansFeatures", kmeans, WIDE_REGRESSION, tolerance=0.03),
    step("VarianceThreshold", feature_selection.VarianceThreshold(0.5), invert=True),
    step("SelectByClassF", feature_selection.SelectPercentile(), CLASSES),
    step("SelectByClassF", feature_selection.SelectPercentile(), WIDE_CLASSES),
    step("SelectByRegressionF", feature_selection.SelectPercentile(feature_selection.f_regression)),
    step("SelectByImportance", feature_selection.SelectFromModel(trees, threshold="median"), tolerance=0.25),
    step("DropColumns", on_columns("drop", [0, 3])),
    step("Chain", pipeline.make_pipeline(*fill_and_scale()), GAPS),
    step("FeatureUnion", pipeline.FeatureUnion([("scaled", preprocessing.StandardScaler()), ("same", "passthrough")])),
    step("numeric_only", on_columns(preprocessing.StandardScaler(), slice(8, 20)), MIXED),
    step("categorical_only", on_columns(preprocessing.OrdinalEncoder(), slice(0, 8)), MIXED),
    step("PredictionFeatures", PredictionFeatures(), CLASSES),
    Feature("steps", "Pipeline", GAPS, fit_and_predict(pipeline.make_pipeline(*fill_and_scale(), linear_model.Ridge()))),
    Feature("steps", "Ensemble", REGRESSION, tolerance=0.05,
            peer=fit_and_predict(ensemble.VotingRegressor([("line", linear_model.Ridge()), ("trees", trees)], weights=[2, 1]))),
    Feature("steps", "Subsampled", REGRESSION, tolerance=0.05,
            peer=fit_and_predict(ensemble.BaggingRegressor(linear_model.Ridge(), 1, max_samples=500, bootstrap=False))),
]
