"""The arithmetic behind a scatter plot of two columns."""

from math import floor, isqrt, log10
from typing import NamedTuple

import numpy as np

from knn_desktop.core.arrays import Array, Floats, Ints
from knn_desktop.core.classifier import Classifier
from knn_desktop.core.examples import Examples
from knn_desktop.core.progress import Progress

_SAMPLED_ROWS = 4_000
_GOLDEN_RATIO = (1 + 5**0.5) / 2
_BINS = 8
_JITTER, _FEW_STEPS, _FEW_ROWS = 0.3, 20, 100


class View(NamedTuple):
    """The part of the plane on show, and its size on screen."""

    columns: tuple[int, int]
    low: tuple[float, float]
    high: tuple[float, float]
    pixels: tuple[int, int]


def telling_columns(examples: Examples) -> tuple[int, int]:
    """The column that best separates the classes, and the one that best helps it."""
    # Steps of the golden ratio fall in with no pattern that the order of the rows may have.
    rows = np.arange(len(examples))
    if len(rows) > _SAMPLED_ROWS:
        rows = (rows[:_SAMPLED_ROWS] * _GOLDEN_RATIO % 1 * len(rows)).astype(np.int64)
    values, labels = examples.values[rows], examples.labels[rows].astype(np.int64)
    columns = list(range(values.shape[1]))
    if len(columns) <= 2:
        return columns[0], columns[-1]
    bins = {
        c: np.searchsorted(np.sort(values[:, c]), values[:, c]) * _BINS // len(rows)
        for c in columns
    }

    def purity(cells: Ints) -> float:
        """How often two different rows of one cell share their class."""
        classes = len(examples.classes)
        counts = np.bincount(cells * classes + labels, minlength=_BINS**2 * classes)
        counts = counts.reshape(-1, classes)
        return float(((counts * (counts - 1)).sum(1) / np.maximum(counts.sum(1) - 1, 1)).sum())

    first = max(columns, key=lambda column: purity(bins[column]))
    others = (column for column in columns if column != first)
    second = max(others, key=lambda column: purity(bins[first] * _BINS + bins[column]))
    return min(first, second), max(first, second)


def class_regions(classifier: Classifier, query: Floats, view: View, progress: Progress) -> Ints:
    """The answer across the view, as (y, x) cells, with the other columns held at the query."""
    assert classifier.scaling is not None
    # Cells grow with the table, which bounds both the time and the memory.
    size = classifier.pool.space.points.size
    cell_pixels = max(3 if size < 50_000 else 5 if size < 5_000_000 else 12, isqrt(len(query) // 8))
    axes, places = [], []
    for column, low, high, pixels in zip(*view, strict=True):
        cells = max(1, pixels // cell_pixels)
        centres = low + (np.arange(cells) + 0.5) * (high - low) / cells
        if classifier.scaling.categorical[column]:
            centres = centres.round()
        distinct, place = np.unique(centres, return_inverse=True)
        axes.append(distinct)
        places.append(place)
    if view.columns[0] == view.columns[1]:
        axes[1], places[1] = axes[1][:1], np.zeros_like(places[1])
    grid = np.tile(query, (len(axes[1]), len(axes[0]), 1))
    grid[:, :, view.columns[1]] = axes[1][:, None]
    grid[:, :, view.columns[0]] = axes[0]
    winners = classifier.classify(grid.reshape(-1, len(query)), None, progress).winners
    return winners.reshape(grid.shape[:2])[np.ix_(places[1], places[0])]


class Cloud:
    """The rows of a table as points in a plane."""

    def __init__(self, classifier: Classifier, columns: tuple[int, int]) -> None:
        assert classifier.scaling is not None
        examples = classifier.pool.examples
        self.columns, self.labels = columns, examples.labels
        self.points: Floats = examples.values[:, list(columns)].T.copy()
        if (missing := np.isnan(self.points)).any():
            fill = classifier.scaling.fill[list(columns), None]
            self.points = np.where(missing, fill, self.points)
        rng = np.random.default_rng(0)
        # Rows that share a category or a small whole number would all lie on one line.
        few = (np.ptp(self.points, axis=1) <= _FEW_STEPS) & (self.points % 1 == 0).all(axis=1)
        self.spread_out = classifier.scaling.categorical[list(columns)] | (
            few & (len(examples) > _FEW_ROWS)
        )
        for axis in np.flatnonzero(self.spread_out):
            self.points[axis] += rng.uniform(-_JITTER, _JITTER, len(self.labels))
        self.low, self.high = self.points.min(axis=1), self.points.max(axis=1)
        # Painting in a shuffled order keeps the file's last class from hiding the others.
        self.order = rng.permutation(len(self.labels))

    def rasterised(self, view: View, dot_pixels: int) -> Ints:
        """A row in each (y, x) cell of the view, or -1."""
        width, height = (max(1, pixels // dot_pixels) for pixels in view.pixels)
        x, y = (
            (self.points[axis] - view.low[axis]) * (size / (view.high[axis] - view.low[axis]))
            for axis, size in enumerate((width, height))
        )
        inside = (x >= 0) & (x < width) & (y >= 0) & (y < height)
        rows = self.order[inside[self.order]]
        raster = np.full((height, width), -1, np.int32)
        raster[y[rows].astype(np.int32), x[rows].astype(np.int32)] = rows
        return raster

    def classes_in(self, raster: Ints) -> Ints:
        return np.where(raster >= 0, self.labels[raster], -1)


def row_near(raster: Ints, view: View, point: tuple[float, float], reach: int) -> int | None:
    """The row drawn nearest to a point of the view, within `reach` cells."""
    x, y = (
        int((point[axis] - view.low[axis]) / (view.high[axis] - view.low[axis]) * size)
        for axis, size in enumerate(raster.shape[::-1])
    )
    top, left = max(0, y - reach), max(0, x - reach)
    patch: Array = raster[top : max(0, y + reach + 1), left : max(0, x + reach + 1)]
    ys, xs = np.nonzero(patch >= 0)
    if len(ys) == 0:
        return None
    nearest = np.hypot(ys + top - y, xs + left - x).argmin()
    return int(patch[ys[nearest], xs[nearest]])


def moved_query(
    classifier: Classifier, query: Floats, view: View, point: tuple[float, float]
) -> Floats:
    """The query at a point of the view, with no more digits than a pixel can tell."""
    scaling = classifier.scaling
    assert scaling is not None
    moved = query.copy()
    for value, column, low, high, pixels in reversed(list(zip(point, *view, strict=True))):
        if scaling.categorical[column]:
            moved[column] = np.clip(round(value), scaling.low[column], scaling.high[column])
        else:
            moved[column] = round(value, -floor(log10((high - low) / pixels)))
    return moved
