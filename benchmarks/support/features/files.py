"""The peers of features_files.cpp."""
from pathlib import Path

import numpy as np
import pandas as pd

from support.features.stopwatch import Feature, Stopwatch
from support.features.tables import csv_file, tall, wide


def sum_of_known(table: pd.DataFrame) -> float:
    return sum(np.nansum(cells.cat.codes if cells.dtype == "category" else cells) for _, cells in table.iloc[:, :-1].items())


def read(path: Path, timed: Stopwatch) -> float:
    """pandas is told which columns are categories. hone finds out."""
    kinds = dict.fromkeys(pd.read_csv(path, nrows=5).select_dtypes(exclude="number"), "category")
    table = timed("", lambda: pd.read_csv(path, dtype=kinds or None))
    return sum_of_known(table.assign(**{name: table[name].cat.reorder_categories(sorted(table[name].cat.categories))
                                        for name in kinds}))


def read_like(path: Path, timed: Stopwatch) -> float:
    first = pd.read_csv(path)
    kinds = first.astype(dict.fromkeys(first.select_dtypes(exclude="number"), "category")).dtypes.to_dict()
    return sum_of_known(timed("", lambda: pd.read_csv(path, dtype=kinds)))


def write_predictions(path: Path, timed: Stopwatch) -> float:
    predicted, written = pd.read_csv(path)["y"], Path("peer.csv")
    timed("", lambda: predicted.to_csv(written, index=False))
    return written.stat().st_size


TEXT = tall(csv_file, "text and missing cells", text=True)

FEATURES = [
    Feature("files", "read_csv", tall(csv_file), read),
    Feature("files", "read_csv", tall(csv_file, "17 digits", digits=None), read),
    Feature("files", "read_csv", TEXT, read),
    Feature("files", "read_csv", wide(csv_file), read),
    Feature("files", "read_csv_like", TEXT, read_like),
    Feature("files", "write_predictions", tall(csv_file), write_predictions, tolerance=0.01),
]
