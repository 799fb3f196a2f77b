"""The data that the benchmarks run on: reference sets, and generated tables."""

import os
from pathlib import Path

import numpy as np
import pandas as pd

from knn_desktop.core.examples import Examples
from knn_desktop.workspace.dataset import Source
from knn_desktop.workspace.opening import open_images, open_table

REFERENCE = Path(os.environ.get("KNN_DESKTOP_REFERENCE_DATA", "../shared/data"))
LETTER = REFERENCE / "tables" / "letter-recognition.data"
SKIN = REFERENCE / "tables" / "Skin_NonSkin.txt"
BOOK = tuple(REFERENCE / "book" / "digits.zip" / part for part in ("trainingDigits", "testDigits"))
MNIST = tuple(REFERENCE / "mnist" / f"{part}-images-idx3-ubyte.gz" for part in ("train", "t10k"))
CLASSES = ("a", "b", "c")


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
