"""Generated tables, with correlated, skewed and rounded columns. They are written to the current folder."""
import functools
import os
from pathlib import Path

import numpy as np
import pandas as pd
from scipy.special import softmax

from support.features.stopwatch import Inputs

SEED = int(os.environ.get("HONE_SEED", 0))


class Table:
    """Halves for training and for testing. The first `categorical` columns hold category codes."""

    def __init__(self, name: str, x: np.ndarray, y: np.ndarray, categorical: int = 0) -> None:
        (self.x, self.test_x), (self.y, self.test_y) = np.split(x, 2), np.split(y, 2)
        self.path = Path(f"{name} {x.shape}")
        with self.path.open("wb") as file:
            for cells, targets in ((self.x, self.y), (self.test_x, self.test_y)):
                file.write(np.array([*cells.shape, categorical], np.int64).tobytes())
                file.write(cells.tobytes("F") + targets.astype(float).tobytes())

    def __str__(self) -> str:
        return str(self.path)


def draw(rows: int, columns: int) -> tuple[np.ndarray, np.ndarray]:
    rng = np.random.default_rng([SEED, columns])
    mixing = rng.normal(size=(6, columns)) * np.linspace(0.5, 0.2, 6)[:, None]
    x = rng.normal(size=(rows, 6)) @ mixing + rng.normal(size=(rows, columns))
    y = x[:, :4] @ [1, -0.8, 0.6, 0.4] + np.sin(2 * x[:, 1]) + x[:, 0] * x[:, 2] / 4 + rng.normal(size=rows) / 2
    x[:, 3::4] = np.exp(x[:, 3::4] / 2)
    x[:, 4::5] = np.round(x[:, 4::5] * 2)
    return x, y


def labels(y: np.ndarray, classes: int) -> np.ndarray:
    """Classes of unequal sizes."""
    return np.searchsorted(np.quantile(y, np.linspace(0, 1, classes + 1)[1:-1] ** 0.8), y)


def with_gaps(x: np.ndarray) -> np.ndarray:
    return np.where(np.random.default_rng(SEED).random(x.shape) < 0.05, np.nan, x)


def codes(x: np.ndarray, levels: int) -> np.ndarray:
    return np.column_stack([labels(column, levels) for column in x.T]).astype(float)


@functools.cache
def numbers(rows: int, columns: int = 20, classes: int = 0, gaps: bool = False) -> Table:
    x, y = draw(2 * rows, columns)
    return Table(f"numbers {classes} {gaps}", with_gaps(x) if gaps else x, labels(y, classes) if classes else y)


@functools.cache
def categories(rows: int, numeric: int = 0) -> Table:
    x, y = draw(2 * rows, 8 + numeric)
    return Table("categories", np.hstack([codes(x[:, :6], 4), codes(x[:, 6:8], 30), x[:, 8:]]), y, 8)


@functools.cache
def probabilities(rows: int, classes: int) -> Table:
    rng = np.random.default_rng(SEED)
    y = labels(rng.normal(size=2 * rows), classes)
    return Table("probabilities", softmax(rng.normal(size=(len(y), classes)) + 2 * np.eye(classes)[y], axis=1), y)


@functools.cache
def csv_file(rows: int, columns: int = 20, digits: str | None = "%.6g", text: bool = False) -> Path:
    x, y = draw(rows, columns)
    table = pd.DataFrame(with_gaps(x) if text else x).add_prefix("x").assign(y=y)
    for column, levels in enumerate([3, 5, 12, 50, 50, 400] if text else []):
        spelling = "Town {}, north" if column == 2 else "level_{}"
        table[f"x{column}"] = [spelling.format(code) for code in labels(x[:, column], levels)]
    path = Path(f"{rows} {columns} {bool(digits)} {text}.csv")
    table.to_csv(path, index=False, float_format=digits)
    return path


def tall(make, label: str = "", **settings) -> Inputs:
    """The usual table is taken to have 10,000 rows."""
    return Inputs(functools.partial(make, **settings), 1_000, 100_000, label=label)


def wide(make, **settings) -> Inputs:
    return Inputs(lambda columns: make(1_000, columns, **settings), 50, 1_000, "columns", "wide")


REGRESSION, WIDE_REGRESSION = tall(numbers), wide(numbers)
CLASSES, WIDE_CLASSES = tall(numbers, classes=3), wide(numbers, classes=3)
TWO_CLASSES, MANY_CLASSES = tall(numbers, "2 classes", classes=2), tall(numbers, "20 classes", classes=20)
GAPS = tall(numbers, "missing cells", gaps=True)
