"""The data that the benchmarks run on: reference sets, and generated tables."""

import gzip
import os
from dataclasses import replace
from pathlib import Path

import numpy as np
import pandas as pd
import pyarrow as pa
import pyarrow.csv

from knn_desktop.core.arrays import Floats
from knn_desktop.core.examples import Examples
from knn_desktop.workspace.dataset import Source
from knn_desktop.workspace.opening import open_images, open_table

REFERENCE = Path(os.environ.get("KNN_DESKTOP_REFERENCE_DATA", "../shared/data"))
LETTER = REFERENCE / "tables" / "letter-recognition.data"
SKIN = REFERENCE / "tables" / "Skin_NonSkin.txt"
BOOK = tuple(REFERENCE / "book" / "digits.zip" / part for part in ("trainingDigits", "testDigits"))
MNIST = tuple(REFERENCE / "mnist" / f"{part}-images-idx3-ubyte.gz" for part in ("train", "t10k"))
CLASSES = ("a", "b", "c")
KINDS = ("independent", "correlated", "mixed")


def table(path: Path) -> Examples:
    return open_table(Source(str(path))).examples


def images(paths: tuple[Path, ...]) -> list[Examples]:
    return [open_images(Source(str(path))).examples for path in paths]


def generated(rows: int, columns: int = 3, seed: int = 0) -> Examples:
    """Three overlapping normal clouds."""
    centres = np.random.default_rng(0).normal(size=(len(CLASSES), columns)) * 2 / columns**0.5
    random = np.random.default_rng([seed, rows])
    labels = random.integers(len(CLASSES), size=rows, dtype=np.int32)
    return Examples(centres[labels] + random.normal(size=(rows, columns)), labels, CLASSES)


def varied(rows: int, columns: int, kind: str, is_amount: bool = False, seed: int = 0) -> Examples:
    """Normal columns; or ones that follow a few hidden factors; or with a third as categories."""
    random = np.random.default_rng([seed, rows, columns])
    values = random.normal(size=(rows, columns))
    if kind == "correlated":
        factors = random.integers(1, min(columns, 8) + 1)
        values *= 0.2
        values += random.normal(size=(rows, factors)) @ random.normal(size=(factors, columns))
    signal = values[:, :5] @ random.normal(size=min(columns, 5)) + np.sin(2 * values[:, 0])
    amounts = signal + random.normal(size=rows) * signal.std() / 2
    categorical = (np.arange(columns) % 3 == 1) & (kind == "mixed")
    for column in np.flatnonzero(categorical):
        cuts = np.sort(random.normal(size=random.integers(1, 8)))
        values[:, column] = np.searchsorted(cuts, values[:, column])
    if is_amount:
        return Examples.of_amounts(values, amounts, categorical)
    labels = np.searchsorted(np.quantile(amounts, [1 / 3, 2 / 3]), amounts).astype(np.int32)
    return Examples(values, labels, CLASSES, categorical)


def tied(rows: int) -> Examples:
    """Three categories of 1,000 values. In a small table, most rows are equally far apart."""
    values = np.random.default_rng(0).integers(1_000, size=(rows, 3)).astype(np.float64)
    return replace(generated(rows), values=values, categorical=np.ones(3, np.bool_))


def saved_csv(path: Path, examples: Examples) -> Path:
    columns = {
        f"x{n}": np.char.add("v", cells.astype(int).astype(str)) if is_category else cells.round(4)
        for n, (cells, is_category) in enumerate(
            zip(examples.values.T, examples.is_category, strict=True)
        )
    }
    classes = np.array(examples.classes)[examples.labels]
    pyarrow.csv.write_csv(pa.table(columns | {"class": classes}), path)
    return path


def one_hot(examples: Examples, height: float) -> Floats:
    """The table as the peers take it: min-max scaled, and a column for each category's value."""
    numbers = examples.values[:, ~examples.is_category]
    parts = [(numbers - numbers.min(axis=0)) / np.ptp(numbers, axis=0)]
    for codes in examples.values.T[examples.is_category]:
        parts.append((codes[:, None] == np.unique(codes)) * height)
    return np.ascontiguousarray(np.hstack(parts))


def mnist_csv(folder: Path) -> Path:
    """42,000 digits in the layout of the usual Kaggle file."""
    labels = MNIST[0].with_name(MNIST[0].name.replace("images-idx3", "labels-idx1"))
    pixels, classes = (gzip.decompress(path.read_bytes()) for path in (MNIST[0], labels))
    cells = np.frombuffer(pixels, np.uint8, 42_000 * 784, 16).reshape(-1, 784)
    columns = {f"pixel{n}": column for n, column in enumerate(cells.T.copy())}
    table = pa.table({"label": np.frombuffer(classes, np.uint8, 42_000, 8)} | columns)
    pyarrow.csv.write_csv(table, folder / "train.csv")
    return folder / "train.csv"


def generated_csv(folder: Path, rows: int, mixed: bool = False, seed: int = 0) -> Path:
    """Three numbers and a class. `mixed` adds quoted text, timestamps and blank cells."""
    path = folder / f"{'mixed' if mixed else 'numbers'}-{rows}-{seed}.csv"
    if path.exists():
        return path
    examples, random = generated(rows, seed=seed), np.random.default_rng(seed)
    frame = pd.DataFrame(examples.values.round(5), columns=["x", "y", "z"])
    if mixed:
        frame.loc[random.random(rows) < 0.05, "y"] = np.nan
        frame["town"] = random.choice(["Paris, Texas", "Leeds", "Bath, Maine", "Cork"], rows)
        frame["seen"] = pd.to_datetime(random.integers(1.5e9, 1.7e9, rows), unit="s")
    frame["class"] = np.array(CLASSES)[examples.labels]
    frame.to_csv(path, index=False)
    return path
