"""Writes recorded.hpp, the values that scikit-learn gives: python record.py > recorded.hpp, then clang-format."""
from pathlib import Path

import numpy as np
import pandas as pd
import sklearn
from sklearn import cluster, decomposition, feature_selection, impute, linear_model, naive_bayes, preprocessing

DATA = Path(__file__).resolve().parents[2] / "examples" / "data"


def table(name: str, target: str) -> tuple[np.ndarray, np.ndarray]:
    frame = pd.read_csv(DATA / f"{name}.csv")
    y = frame.pop(target)
    return frame.to_numpy(float), y.to_numpy() if y.dtype.kind in "if" else pd.factorize(y, sort=True)[0]


def record(name: str, values: np.ndarray) -> None:
    rows = ", ".join("{" + ", ".join(f"{value:.10g}" for value in row) + "}" for row in np.atleast_2d(values))
    print(f"inline const Table {name}{{{rows}}};")


def weights(rows: int) -> np.ndarray:
    return 1.0 + np.arange(rows) % 3


print(f"// Recorded from scikit-learn {sklearn.__version__} by record.py.\n#pragma once\n\n#include <vector>\n")
print("namespace recorded {\n\nusing Table = std::vector<std::vector<double>>;\n")

x, y = table("diabetes", "progression")
for name, model, rows, w in [
    ("ridge", linear_model.Ridge(3), len(y), None),
    ("weighted_ridge", linear_model.Ridge(3), len(y), weights(len(y))),
    ("wide_ridge", linear_model.Ridge(3), 6, None),
    ("least_squares", linear_model.LinearRegression(), len(y), None),
    ("elastic_net", linear_model.ElasticNet(0.5, l1_ratio=0.7, tol=1e-14, max_iter=10**6), len(y), weights(len(y))),
    ("lasso", linear_model.Lasso(10, tol=1e-14, max_iter=10**6), len(y), None),
]:
    model.fit(x[:rows], y[:rows], sample_weight=w)
    record(name, np.append(model.coef_, model.intercept_))
record("regression_f", feature_selection.SelectPercentile(feature_selection.f_regression, percentile=40).fit(x, y).get_support(True))

x, y = table("breast_cancer", "diagnosis")
logistic = linear_model.LogisticRegression(C=0.5, solver="newton-cholesky", tol=1e-12, max_iter=1000)
record("binary_logistic", logistic.fit(x, y).predict_proba(x[[13, 40, 99]]))
record("class_f", feature_selection.SelectPercentile(percentile=20).fit(x, y).get_support(True))

x, y = table("iris", "species")
some = x[[0, 70, 133]]
for name, model in [("logistic", logistic), ("gaussian_nb", naive_bayes.GaussianNB(var_smoothing=0.01)),
                    ("bernoulli_nb", naive_bayes.BernoulliNB(alpha=2, binarize=3))]:
    record(name, model.fit(x, y, sample_weight=weights(len(y))).predict_proba(some))
for name, step in [("pca", decomposition.PCA(0.95)), ("white_pca", decomposition.PCA(3, whiten=True)),
                   ("l1", preprocessing.Normalizer("l1")), ("l2", preprocessing.Normalizer()),
                   ("max_norm", preprocessing.Normalizer("max")), ("binary", preprocessing.Binarizer(threshold=3.2))]:
    record(name, step.fit(x).transform(some))
record("wide_pca", decomposition.PCA(2).fit(x[::50]).transform(some))
record("cubic", preprocessing.PolynomialFeatures(3, include_bias=False).fit_transform([[2, 3, 5]]))
record("interactions", preprocessing.PolynomialFeatures(3, interaction_only=True, include_bias=False).fit_transform([[2, 3, 5]]))
record("kmeans", np.sort(cluster.KMeans(2, n_init=10, tol=0, random_state=0).fit(x).transform(some)))

holed = x.copy()
holed[::7, 1] = np.nan
for name, step in [("standard", preprocessing.StandardScaler()), ("min_max", preprocessing.MinMaxScaler()),
                   ("max_abs", preprocessing.MaxAbsScaler()), ("robust", preprocessing.RobustScaler())]:
    record(name, step.fit(holed).transform(some))
for strategy in ["mean", "median", "most_frequent"]:
    record(strategy, impute.SimpleImputer(strategy=strategy).fit(holed).statistics_)
print("\n}  // namespace recorded")
