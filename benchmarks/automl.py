"""Six seconds of AutoML on one core, beside an untuned 100-tree scikit-learn forest. An argument sets the splits (2)."""
import os
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

import numpy as np
import pandas as pd
from scipy.stats import gmean
from sklearn.datasets import make_classification, make_friedman1
from sklearn.ensemble import RandomForestClassifier, RandomForestRegressor
from sklearn.model_selection import train_test_split

from support.harness import Goals, hone

SECONDS = 6
# The R package, the table and its target. Each table's help page in its package credits those who gathered it.
TABLES = [("modeldata", "credit_data", "Status"), ("modeldata", "attrition", "Attrition"),
          ("modeldata", "mlc_churn", "churn"), ("kernlab", "spam", "type"), ("mlbench", "Satellite", "classes"),
          ("modeldata", "ames", "Sale_Price"), ("modeldata", "concrete", "compressive_strength"),
          ("modeldata", "Sacramento", "price")]


def install_tables() -> None:
    packages = sorted({package for package, _, _ in TABLES})
    check = "; ".join(f'find.package("{package}")' for package in packages)
    if shutil.which("Rscript") and subprocess.run(["Rscript", "-e", check], capture_output=True).returncode == 0:
        return
    apt = (["sudo"] if os.geteuid() else []) + ["apt-get", "-y", "-qq"]
    subprocess.run([*apt, "update"], check=True)
    subprocess.run([*apt, "install", "--no-install-recommends", *(f"r-cran-{name}" for name in packages)], check=True)


def load(package: str, name: str, target: str, folder: Path) -> pd.DataFrame:
    script = f'data({name}, package="{package}"); write.csv({name}, "{name}.csv", row.names=FALSE)'
    subprocess.run(["Rscript", "-e", script], check=True, cwd=folder)
    return pd.read_csv(folder / f"{name}.csv", keep_default_na=False, na_values=["NA"]).rename(columns={target: "target"})


def forest_error(table: pd.DataFrame, train: pd.Index, test: pd.Index, seed: int) -> float:
    x, y = pd.get_dummies(table.drop(columns="target")), table.target  # the forest takes missing cells as they are
    if pd.api.types.is_numeric_dtype(y):
        predicted = RandomForestRegressor(random_state=seed).fit(x.loc[train], y[train]).predict(x.loc[test])
        return float(np.sqrt(np.mean((predicted - y[test]) ** 2)))
    return 1 - RandomForestClassifier(random_state=seed).fit(x.loc[train], y[train]).score(x.loc[test], y[test])


def run(table: pd.DataFrame, seed: int, folder: Path) -> tuple[dict, pd.Index, pd.Index]:
    train, test = train_test_split(table.index, test_size=0.25, random_state=seed)
    table.loc[train].to_csv(folder / "train.csv", index=False)
    table.loc[test].to_csv(folder / "test.csv", index=False)
    return hone("automl", folder / "train.csv", folder / "test.csv", SECONDS), train, test


def large_tables() -> dict[str, pd.DataFrame]:
    """Three quarters of each are 100,000 rows."""
    x, y = make_classification(133_334, 20, n_informative=10, n_classes=3, random_state=0)
    classes = pd.DataFrame(x).add_prefix("x").assign(target=np.array(["a", "b", "c"])[y])
    x, y = make_friedman1(133_334, 20, noise=1, random_state=0)
    return {"classification": classes.round(4), "regression": pd.DataFrame(x).add_prefix("x").assign(target=y).round(4)}


def main(splits: int, folder: Path) -> None:
    install_tables()
    goals, ratios, estimates, longest = Goals(), [], [], 0.0
    for package, name, target in TABLES:
        table = load(package, name, target, folder)
        runs = pd.DataFrame({**found, "forest": forest_error(table, train, test, seed)}
                            for seed in range(splits) for found, train, test in [run(table, seed, folder)])
        mean = runs.mean()
        ratios.append(mean.error / mean.forest)
        estimates.append(mean.estimate / mean.error)
        longest = max(longest, runs.seconds.max())
        print(f"{name:12} {len(table):5} rows  hone {mean.error:<9.5g} (estimated {mean.estimate:<9.5g}) "
              f"forest {mean.forest:<9.5g} ratio {ratios[-1]:.3f}  {mean.pipelines:4.0f} pipelines in "
              f"{mean.seconds:.1f} s, {mean.cpu_seconds:.1f} s of CPU", flush=True)
    print(f"The estimate over the test error, geometric mean: {gmean(estimates):.3f}")
    goals.at_most("test error over the forest's, geometric mean", gmean(ratios), 0.97)
    goals.at_most("longest run over its budget", longest / SECONDS, 1.2)
    for name, table in large_tables().items():
        found, _, _ = run(table, 0, folder)
        goals.at_most(f"100,000 rows, {name} (error {found['error']:.4g}): time over budget", found["seconds"] / SECONDS, 1.2)
    goals.finish()


with tempfile.TemporaryDirectory() as scratch:
    main(int(sys.argv[1]) if len(sys.argv) > 1 else 2, Path(scratch))
