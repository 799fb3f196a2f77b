"""The arithmetic behind a scatter plot of two columns."""

from math import floor, isqrt, log10
from typing import NamedTuple

import numpy as np

from knn_desktop.core.arrays import Array, Floats, Ints
from knn_desktop.core.predictor import Predictor
from knn_desktop.core.progress import Progress

# How many levels of an amount a plot tells apart.
SHADES = 17
_SAMPLED_ROWS, _COMPARED_ROWS, _CANDIDATES = 4_000, 300, 12
_GOLDEN_RATIO = (1 + 5**0.5) / 2
_BINS = 8
_JITTER, _FEW_STEPS, _FEW_ROWS = 0.3, 20, 100
# Shading is shown if it has this share of the answers' variety right.
_AGREEMENT = 0.75


class View(NamedTuple):
    """The part of the plane on show, and its size on screen."""

    columns: tuple[int, int]
    low: tuple[float, float]
    high: tuple[float, float]
    pixels: tuple[int, int]


def _sample(rows: int, size: int) -> Ints:
    """Steps of the golden ratio fall in with no pattern that the order of the rows may have."""
    if rows <= size:
        return np.arange(rows)
    return (np.arange(size) * _GOLDEN_RATIO % 1 * rows).astype(np.int64)


def _binned(values: Array) -> Ints:
    return np.searchsorted(np.sort(values), values) * _BINS // len(values)


def telling_columns(predictor: Predictor, progress: Progress) -> tuple[int, int]:
    """The column that says most about the target, and the one that best helps it."""
    examples = predictor.examples
    columns = list(range(examples.values.shape[1]))
    if len(columns) <= 2:
        return columns[0], columns[-1]
    if predictor.learned:
        columns = np.argsort(-predictor.learned.importance, kind="stable")[:_CANDIDATES].tolist()
    rows = _sample(len(examples), _SAMPLED_ROWS)
    targets = examples.targets[rows]
    labels = targets.astype(np.int64) if examples.classes else _binned(targets)
    classes = int(labels.max()) + 1

    def purity(column: int, cells: Ints | int = 0) -> float:
        """How often two different rows of one cell share their class."""
        progress(0.5)
        cells = cells * _BINS + _binned(examples.values[rows, column])
        counts = np.bincount(cells * classes + labels, minlength=_BINS**2 * classes)
        counts = counts.reshape(-1, classes)
        return float(((counts * (counts - 1)).sum(1) / np.maximum(counts.sum(1) - 1, 1)).sum())

    first = max(columns, key=purity)
    cells = _binned(examples.values[rows, first])
    others = (column for column in columns if column != first)
    second = max(others, key=lambda column: purity(column, cells))
    return min(first, second), max(first, second)


def columns_decide(
    predictor: Predictor, query: Floats, columns: tuple[int, int], progress: Progress
) -> bool:
    """Whether rows get much the same answers with their other columns held at the query."""
    examples = predictor.examples
    if len(set(columns)) == len(query):
        return True
    rows = examples.values[_sample(len(examples), _COMPARED_ROWS)]
    held = np.tile(query, (len(rows), 1))
    held[:, list(columns)] = rows[:, list(columns)]
    whole, sliced = (predictor.predict(each, progress).predicted for each in (rows, held))
    if examples.classes:
        missed, variety = (whole != sliced).sum(), len(whole) - np.bincount(whole).max()
    else:
        missed, variety = np.square(whole - sliced).mean(), whole.var()
    return bool(missed <= (1 - _AGREEMENT) * variety)


def regions(predictor: Predictor, query: Floats, view: View, progress: Progress) -> Array:
    """The answer across the view, as (y, x) cells, with the other columns held at the query."""
    assert predictor.scaling is not None
    # Cells grow with the table, which bounds both the time and the memory.
    size = predictor.examples.values.size
    cell_pixels = max(3 if size < 50_000 else 5 if size < 5_000_000 else 12, isqrt(len(query) // 8))
    axes, places = [], []
    for column, low, high, pixels in zip(*view, strict=True):
        cells = max(1, pixels // cell_pixels)
        centres = low + (np.arange(cells) + 0.5) * (high - low) / cells
        if predictor.scaling.categorical[column]:
            scaling = predictor.scaling
            centres = centres.round().clip(scaling.low[column], scaling.high[column])
        distinct, place = np.unique(centres, return_inverse=True)
        axes.append(distinct)
        places.append(place)
    if view.columns[0] == view.columns[1]:
        axes[1], places[1] = axes[1][:1], np.zeros_like(places[1])
    grid = np.tile(query, (len(axes[1]), len(axes[0]), 1))
    grid[:, :, view.columns[1]] = axes[1][:, None]
    grid[:, :, view.columns[0]] = axes[0]
    predicted = predictor.predict(grid.reshape(-1, len(query)), progress).predicted
    return predicted.reshape(grid.shape[:2])[np.ix_(places[1], places[0])]


class Cloud:
    """The rows of a table as points in a plane. For amounts, a label is one of the SHADES."""

    def __init__(self, predictor: Predictor, columns: tuple[int, int]) -> None:
        assert predictor.scaling is not None
        examples, self._scaling = predictor.examples, predictor.scaling
        self.columns, self.typical = columns, self._scaling.fill
        # The amount that each shade stands for.
        self.steps: Floats | None = None
        if not examples.classes:
            amounts = examples.targets[_sample(len(examples), _SAMPLED_ROWS)]
            self.steps = np.quantile(amounts, np.linspace(0.02, 0.98, SHADES), method="nearest")
        self.labels = self.labels_of(examples.targets)
        self.points: Floats = self.point_of(examples.values).T.copy()
        rng = np.random.default_rng(0)
        # Rows that share a category or a small whole number would all lie on one line.
        few = (np.ptp(self.points, axis=1) <= _FEW_STEPS) & (self.points % 1 == 0).all(axis=1)
        self.spread_out = self._scaling.categorical[list(columns)] | (
            few & (len(examples) > _FEW_ROWS)
        )
        for axis in np.flatnonzero(self.spread_out):
            self.points[axis] += rng.uniform(-_JITTER, _JITTER, len(self.labels))
        self.low, self.high = self.points.min(axis=1), self.points.max(axis=1)
        # Painting in a shuffled order keeps the file's last class from hiding the others.
        self.order = rng.permutation(len(self.labels))

    def labels_of(self, targets: Array) -> Ints:
        if self.steps is None:
            return targets
        return np.searchsorted((self.steps[1:] + self.steps[:-1]) / 2, targets)

    def point_of(self, rows: Floats) -> Floats:
        points = rows[..., list(self.columns)]
        return np.where(np.isnan(points), self.typical[list(self.columns)], points)

    def values_at(self, view: View, point: tuple[float, float]) -> dict[int, float]:
        """The two columns' values at a point, with no more digits than a pixel can tell."""
        scaling, values = self._scaling, {}
        for value, column, low, high, pixels in reversed(list(zip(point, *view, strict=True))):
            if scaling.categorical[column]:
                values[column] = float(
                    np.clip(round(value), scaling.low[column], scaling.high[column])
                )
            else:
                values[column] = round(value, -floor(log10((high - low) / pixels)))
        return values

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

    def labels_in(self, raster: Ints) -> Ints:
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
