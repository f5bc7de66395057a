"""Cross-validated searches beside scikit-learn's GridSearchCV on the same candidates and folds. Both refit the best.

Arguments, if any, choose the cases whose names contain one of them.
"""
import functools
import sys
import tempfile
from pathlib import Path

import pandas as pd
from sklearn import datasets, decomposition, ensemble, model_selection, neighbors, pipeline, preprocessing, svm

from support.harness import DATA, Goals, cpu_seconds, hone

TALL, WIDE = (20_000, 20), (1_000, 1_000)
LARGE = ("svr", "svc", "knn", "knn leave-one-out", "forest")

# A case of sharing.cpp, a table or the shape of a generated one, and how many times as fast hone must be.
CASES = [
    ("svr", "iris", 10),
    ("svc", "digits", 10),
    ("knn", "breast_cancer", 100),
    ("knn leave-one-out", "breast_cancer", 100),
    ("forest", "digits", 5),
    ("pipeline", "digits", 3),
    ("svr adaptive", "iris", 3),
    ("svc adaptive", "digits", 3),
    ("knn adaptive", "breast_cancer", 3),
    ("forest adaptive", "digits", 3),
    *((f"{model} large", shape, 3) for shape in (WIDE, TALL) for model in LARGE),
]

STEPS = [("scale", preprocessing.StandardScaler()), ("pca", decomposition.PCA()), ("svc", svm.SVC())]

# The estimator, and by what share the best scores may differ: solvers have a tolerance, and forests are random.
PEERS = {
    "svr": (svm.SVR(), 2e-3),
    "svc": (svm.SVC(), 2e-3),
    "pipeline": (pipeline.Pipeline(STEPS), 2e-3),
    "knn": (neighbors.KNeighborsClassifier(), 1e-9),
    "forest": (ensemble.RandomForestClassifier(20, random_state=0), 0.02),
}

folder = tempfile.TemporaryDirectory()


@functools.cache
def file_of(source: str | tuple[int, int]) -> Path:
    if isinstance(source, str):
        return DATA / f"{source}.csv"
    rows, columns = source
    x, y = datasets.make_classification(
        rows, columns, n_informative=10, n_redundant=columns // 100 * 20, class_sep=1.5, random_state=0
    )
    path = Path(folder.name) / f"{rows}x{columns}.csv"
    pd.DataFrame(x / x.std(axis=0)).add_prefix("x").assign(y=y).to_csv(path, index=False, float_format="%.6g")
    return path


def peer(case: str, path: Path, candidates: list[dict]) -> tuple[float, float]:
    table = pd.read_csv(path)
    x, y = table.iloc[:, :-1].to_numpy(float).copy(order="C"), pd.factorize(table.iloc[:, -1], sort=True)[0]
    search = model_selection.GridSearchCV(
        PEERS[case.split()[0]][0],
        [{name.replace(".", "__"): value for name, value in candidate.items()} for candidate in candidates],
        cv=model_selection.LeaveOneOut() if "leave-one-out" in case else 5,
        scoring="neg_mean_squared_error" if case.startswith("svr") else "accuracy",
    )
    return cpu_seconds(lambda: abs(search.fit(x, y).best_score_))


goals = Goals()
for case, source, goal in CASES:
    name = f"{case} on " + (source if isinstance(source, str) else "{:,} x {:,}".format(*source))
    if len(sys.argv) > 1 and not any(word in name for word in sys.argv[1:]):
        continue
    ours = hone("sharing", case, file_of(source))
    seconds, score = peer(case, file_of(source), ours["candidates"])
    print(f"{name}: {ours['seconds']:.3g} s, best {ours['score']:.5f}; peer {seconds:.3g} s, best {score:.5f}")
    goals.at_least("  times the peer's speed", seconds / ours["seconds"], goal)
    goals.at_most("  share by which the best scores differ", abs(ours["score"] / score - 1), PEERS[case.split()[0]][1])
    goals.at_most("  peak MB", ours["megabytes"], 300)
goals.finish()
