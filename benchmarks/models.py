"""Each model's time to fit and predict, beside scikit-learn's, on small and large tables.

Arguments, if any, choose the cases whose names contain one of them.
"""
import functools
import sys
import tempfile
from pathlib import Path

import numpy as np
import pandas as pd
from sklearn import ensemble, neighbors, svm, tree

from support.harness import DATA, Goals, cpu_seconds, hone

PEERS = {
    "svr": svm.SVR(),
    "svc": svm.SVC(),
    "svc c=100": svm.SVC(C=100),
    "linear svc": svm.SVC(kernel="linear"),
    "knn": neighbors.KNeighborsClassifier(),
    "tree": tree.DecisionTreeClassifier(random_state=0),
    "forest": ensemble.RandomForestClassifier(20, random_state=0),
    "regression forest": ensemble.RandomForestRegressor(5, random_state=0),
    "extra trees": ensemble.ExtraTreesClassifier(20, random_state=0),
}

# A table is one of the examples' files, or the shape of a generated one.
CASES = {
    "read_csv": ["digits", (200_000, 20)],
    "svr": ["diabetes", "doctor_visits", (10_000, 20)],
    "svc": ["digits", (10_000, 20), (2_000, 1_000)],
    "svc c=100": [(5_000, 20)],
    "linear svc": ["digits", "breast_cancer", (5_000, 20)],
    "knn": ["breast_cancer", (200_000, 3), (50_000, 20), (2_000, 1_000)],
    "tree": ["digits", (50_000, 20)],
    "forest": ["digits", (50_000, 20), (2_000, 1_000)],
    "regression forest": ["diabetes", (20_000, 20)],
    "extra trees": ["digits", (50_000, 20)],
}

folder = tempfile.TemporaryDirectory()


def generated(rows: int, columns: int, classes: bool) -> pd.DataFrame:
    rng = np.random.default_rng(0)
    x = rng.normal(size=(rows, columns))
    y = np.sin(2 * x[:, 0]) + x[:, 1] * x[:, 2] / 2 + 3 * x.mean(axis=1) * columns**0.5 / 4 + rng.normal(size=rows) / 4
    table = pd.DataFrame(x).add_prefix("x")
    return table.assign(y=(y > 0).astype(int) if classes else y)


@functools.cache
def files(source: str | tuple[int, int], classes: bool) -> tuple[Path, Path]:
    """Every fifth row is for testing."""
    table = pd.read_csv(DATA / f"{source}.csv") if isinstance(source, str) else generated(*source, classes)
    if "mdvis" in table:
        table["mdvis"] = table.pop("mdvis")  # the target goes last
    paths = [Path(folder.name) / f"{source} {classes} {part}.csv" for part in ("train", "test")]
    for path, is_test in zip(paths, (False, True)):
        table[(table.index % 5 == 0) == is_test].to_csv(path, index=False, float_format="%.6g")
    return paths[0], paths[1]


def peer(model: str, train: Path, test: Path) -> tuple[float, float]:
    fitted, scored = (pd.read_csv(path) for path in (train, test))
    x, y, test_x, test_y = (part.to_numpy() for t in (fitted, scored) for part in (t.iloc[:, :-1], t.iloc[:, -1]))

    def work() -> float:
        if model == "read_csv":
            return pd.read_csv(train).iloc[:, -1].mean()
        return PEERS[model].fit(x, y).score(test_x, test_y)

    runs = [cpu_seconds(work)]
    while sum(seconds for seconds, _ in runs) < 0.1:
        runs.append(cpu_seconds(work))
    return min(runs)


def chosen(name: str) -> bool:
    return len(sys.argv) == 1 or any(word in name for word in sys.argv[1:])


goals = Goals()
for model, sources in CASES.items():
    for source in sources:
        name = f"{model} on " + (source if isinstance(source, str) else "{:,} x {:,}".format(*source))
        if not chosen(name):
            continue
        paths = files(source, model not in ("svr", "regression forest"))
        ours, (seconds, score) = hone("models", model, *paths), peer(model, *paths)
        print(f"{name}: {ours['seconds']:.3g} s, score {ours['score']:.4f}; peer {seconds:.3g} s, score {score:.4f}")
        goals.at_least("  times the peer's speed", seconds / ours["seconds"], 1)

if chosen("memory"):
    large = hone("models", "svc", *files((62_500, 20), True))
    goals.at_most(f"memory: MB for svc on 50,000 training rows ({large['seconds']:.3g} s)", large["megabytes"], 300)
goals.finish()
