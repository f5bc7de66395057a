"""The peers of features_models.cpp, features_gp.cpp and features_xgboost.cpp."""
import functools

import numpy as np
import xgboost
from sklearn import base, ensemble, gaussian_process, linear_model, metrics, naive_bayes, neighbors, svm, tree
from sklearn.gaussian_process import kernels

from support.features.stopwatch import Feature, Stopwatch
from support.features.tables import (CLASSES, GAPS, MANY_CLASSES, REGRESSION, TWO_CLASSES, WIDE_CLASSES,
                                     WIDE_REGRESSION, Table, numbers, tall)


def fit_and_predict(estimator):
    def peer(table: Table, timed: Stopwatch) -> float:
        timed("fit", lambda: estimator.fit(table.x, table.y))
        score = metrics.accuracy_score if base.is_classifier(estimator) else metrics.r2_score
        return score(table.test_y, timed("predict", lambda: estimator.predict(table.test_x)))
    return peer


def fit_and_give_probabilities(estimator):
    def peer(table: Table, timed: Stopwatch) -> float:
        timed("fit", lambda: estimator.fit(table.x, table.y))
        chances = timed("probabilities", lambda: estimator.predict_proba(table.test_x))
        return chances[np.arange(len(chances)), table.test_y].mean()
    return peer


def fixed_posterior(table: Table, timed: Stopwatch) -> float:
    model = gaussian_process.GaussianProcessRegressor(kernels.Matern(4, nu=2.5), alpha=0.1, optimizer=None, normalize_y=True)
    timed("fit", lambda: model.fit(table.x, table.y))
    timed("predict", lambda: model.predict(table.test_x))
    return np.abs(timed("posterior", lambda: model.predict(table.test_x, return_std=True))[0]).mean()


def model(name: str, peer, *inputs, **settings) -> list[Feature]:
    return [Feature("models", name, each, peer, **{"tolerance": 0.01, **settings}) for each in inputs]


forest = functools.partial(model, tolerance=0.2, order=1.15)  # n log n
pairwise = functools.partial(model, order=2)
KERNEL_SIZES = (300, 10_000)
FEW_COLUMNS = tall(numbers, "5 columns", columns=5)
ridge = fit_and_predict(linear_model.Ridge())
elastic_net = fit_and_predict(linear_model.ElasticNet(0.05, tol=1e-6))
logistic = fit_and_give_probabilities(linear_model.LogisticRegression(tol=1e-6, max_iter=1000))
svc = fit_and_predict(svm.SVC())
knn = fit_and_predict(neighbors.KNeighborsClassifier())
knn_regressor = fit_and_predict(neighbors.KNeighborsRegressor(15, weights="distance"))
learning_gp = gaussian_process.GaussianProcessRegressor(
    kernels.ConstantKernel() * kernels.Matern(np.ones(5), nu=2.5) + kernels.WhiteKernel(0.1), normalize_y=True)
boosting = {"n_estimators": 20, "tree_method": "hist", "n_jobs": 1}

FEATURES = [
    *model("Ridge", ridge, REGRESSION),
    *model("Ridge", ridge, WIDE_REGRESSION, order=2),
    *model("ElasticNet", elastic_net, REGRESSION, WIDE_REGRESSION),
    *model("LogisticRegression", logistic, CLASSES, TWO_CLASSES, MANY_CLASSES.sized(1_000, 20_000), WIDE_CLASSES),
    *model("GaussianNb", fit_and_give_probabilities(naive_bayes.GaussianNB()), CLASSES, MANY_CLASSES, WIDE_CLASSES),
    *model("BernoulliNb", fit_and_give_probabilities(naive_bayes.BernoulliNB()), CLASSES, MANY_CLASSES, WIDE_CLASSES),
    *pairwise("Svr", fit_and_predict(svm.SVR()), REGRESSION.sized(*KERNEL_SIZES)),
    *pairwise("Svr linear", fit_and_predict(svm.SVR(C=0.1, kernel="linear")), REGRESSION.sized(*KERNEL_SIZES)),
    *pairwise("Svc", svc, CLASSES.sized(*KERNEL_SIZES), MANY_CLASSES.sized(300, 5_000)),
    *model("Svc", svc, WIDE_CLASSES),
    *pairwise("Svc polynomial", fit_and_predict(svm.SVC(kernel="poly")), CLASSES.sized(*KERNEL_SIZES)),
    *pairwise("Svc calibrated", fit_and_give_probabilities(svm.SVC(probability=True, random_state=0)),
              CLASSES.sized(300, 5_000), tolerance=0.05),
    *pairwise("KnnRegressor", knn_regressor, REGRESSION.sized(1_000, 20_000)),
    *model("KnnRegressor", knn_regressor, FEW_COLUMNS, order=1.15),
    *pairwise("KnnClassifier", knn, CLASSES.sized(1_000, 20_000)),
    *model("KnnClassifier", knn, WIDE_CLASSES),
    *forest("DecisionTreeRegressor", fit_and_predict(tree.DecisionTreeRegressor(random_state=0)), REGRESSION, GAPS),
    *forest("DecisionTreeClassifier", fit_and_predict(tree.DecisionTreeClassifier(criterion="entropy", random_state=0)),
            CLASSES, MANY_CLASSES.sized(1_000, 20_000)),
    *forest("RandomForestRegressor", fit_and_predict(ensemble.RandomForestRegressor(5, max_features=5, random_state=0)),
            REGRESSION),
    *forest("RandomForestClassifier", fit_and_give_probabilities(ensemble.RandomForestClassifier(5, random_state=0)),
            CLASSES, MANY_CLASSES, WIDE_CLASSES),
    *forest("ExtraTreesRegressor", fit_and_predict(ensemble.ExtraTreesRegressor(5, random_state=0)), REGRESSION),
    *forest("ExtraTreesClassifier", fit_and_predict(ensemble.ExtraTreesClassifier(5, random_state=0)), CLASSES),
    Feature("gp", "GpRegressor", FEW_COLUMNS.sized(100, 1_000), fit_and_predict(learning_gp), order=3, tolerance=0.15),
    Feature("gp", "GpRegressor fixed", FEW_COLUMNS.sized(100, 3_000), fixed_posterior, order=3, tolerance=1e-3),
    Feature("xgboost", "XgboostRegressor", REGRESSION, fit_and_predict(xgboost.XGBRegressor(**boosting)), tolerance=0.01),
    Feature("xgboost", "XgboostClassifier", CLASSES, fit_and_give_probabilities(xgboost.XGBClassifier(**boosting)),
            tolerance=0.02),
]
