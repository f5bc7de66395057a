"""The peers of features_validation.cpp."""
import functools

import numpy as np
from sklearn import linear_model, metrics, model_selection as selection, naive_bayes
from sklearn.experimental import enable_halving_search_cv  # noqa: F401

from support.features.stopwatch import Feature, Inputs, Stopwatch
from support.features.tables import CLASSES, MANY_CLASSES, REGRESSION, Table, probabilities, tall


def splitting(name: str, splitter, inputs: Inputs = CLASSES, grouped: bool = False, **settings) -> Feature:
    def peer(table: Table, timed: Stopwatch) -> float:
        rows = len(table.y)
        groups = np.arange(rows) * 7919 % (rows // 5) if grouped else None
        return timed("", lambda: sum(len(train) for train, _ in splitter.split(table.x, table.y, groups)))
    return Feature("validation", name, inputs, peer, **settings)


def hold_rows_out(table: Table, timed: Stopwatch) -> float:
    return timed("", lambda: selection.train_test_split(table.x, table.y))[1].size


def scoring(name: str, metric, inputs: Inputs, predict, **settings) -> Feature:
    def peer(table: Table, timed: Stopwatch) -> float:
        predicted = np.ascontiguousarray(predict(table.x))
        return timed("", lambda: metric(table.y, predicted))
    return Feature("validation", name, inputs, peer, **settings)


def whole(name: str, score, inputs: Inputs = REGRESSION, **settings) -> Feature:
    return Feature("validation", name, inputs, lambda table, timed: timed("", lambda: score(table.x, table.y)), **settings)


def cross_validate(x: np.ndarray, y: np.ndarray) -> float:
    found = selection.cross_validate(naive_bayes.GaussianNB(), x, y, cv=selection.KFold(), scoring=("neg_log_loss", "f1_macro"))
    return -found["test_neg_log_loss"].mean()


def grid(penalties: int, search=selection.GridSearchCV):
    return search(linear_model.Ridge(), {"alpha": np.geomspace(0.01, 100, penalties)})


TWO, MANY = tall(probabilities, "2 classes", classes=2), tall(probabilities, "20 classes", classes=20)
of_numbers = functools.partial(scoring, inputs=REGRESSION, predict=lambda x: x[:, 0])
of_labels = functools.partial(scoring, predict=lambda x: x.argmax(axis=1))
hold_out = {"n_splits": 1, "test_size": 0.25}

FEATURES = [
    splitting("KFold", selection.KFold(shuffle=True)),
    splitting("StratifiedKFold", selection.StratifiedKFold(shuffle=True), MANY_CLASSES),
    splitting("GroupKFold", selection.GroupKFold(), grouped=True, order=1.15),
    splitting("HoldOut", selection.ShuffleSplit(**hold_out)),
    splitting("HoldOut stratified", selection.StratifiedShuffleSplit(**hold_out)),
    splitting("HoldOut grouped", selection.GroupShuffleSplit(**hold_out), grouped=True, order=1.15),
    splitting("Repeated", selection.RepeatedKFold(n_repeats=3)),
    splitting("TimeSeriesSplit", selection.TimeSeriesSplit()),
    splitting("LeaveOneOut", selection.LeaveOneOut(), CLASSES.sized(100, 10_000), order=2),
    Feature("validation", "train_test_split", REGRESSION, hold_rows_out),
    of_numbers("MeanSquaredError", metrics.mean_squared_error),
    of_numbers("RootMeanSquaredError", metrics.root_mean_squared_error),
    of_numbers("MeanAbsoluteError", metrics.mean_absolute_error),
    of_numbers("R2", metrics.r2_score),
    of_labels("Accuracy", metrics.accuracy_score, MANY),
    of_labels("BalancedAccuracy", metrics.balanced_accuracy_score, MANY),
    of_labels("Precision", metrics.precision_score, TWO),
    of_labels("Recall", metrics.recall_score, TWO),
    of_labels("F1", functools.partial(metrics.f1_score, average="macro"), MANY),
    scoring("LogLoss", metrics.log_loss, MANY, lambda x: x),
    scoring("RocAuc", metrics.roc_auc_score, TWO, lambda x: x[:, 1], order=1.15),
    scoring("RocAuc", functools.partial(metrics.roc_auc_score, multi_class="ovr"), MANY, lambda x: x, order=1.15),
    whole("cross_validate", cross_validate, CLASSES),
    whole("cross_validate leaving one out", lambda x, y: -linear_model.RidgeCV([1]).fit(x, y).best_score_),
    whole("tune", lambda x, y: grid(10).fit(x, y).best_score_),
    whole("tune by rows", lambda x, y: grid(10, selection.HalvingGridSearchCV).fit(x, y).best_score_, tolerance=0.02),
    whole("nested_cross_validate", lambda x, y: selection.cross_val_score(grid(3), x, y).mean()),
]
