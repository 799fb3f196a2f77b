"""The arithmetic behind a scatter plot of two columns."""

from dataclasses import replace
from math import ceil, floor, inf, log10
from typing import NamedTuple

import numpy as np

from knn_desktop.core.arrays import Array, Floats, Ints, Mask
from knn_desktop.core.points import Points
from knn_desktop.core.predictor import Predictor, textbook
from knn_desktop.core.progress import Progress
from knn_desktop.core.results import Answer
from knn_desktop.core.settings import Metric, Settings

# How many levels of an amount a plot tells apart.
SHADES = 17
_SAMPLED_ROWS, _COMPARED_ROWS, _CANDIDATES, _COMPARED_CLASSES = 4_000, 300, 12, 30
_GOLDEN_RATIO = (1 + 5**0.5) / 2
_BINS, _FIRST_CELL_PIXELS = 8, 4
_JITTER, _FEW_STEPS, _FEW_ROWS = 0.3, 20, 100
# Dots are drawn in cells finer than a pixel, to be round. Up to so many rows, so large a radius.
_CELLS_A_PIXEL = 2
_DOTS = (10_000, 4), (40_000, 3), (inf, 2)
JUDGED_ROWS = 2_000
# Shading is shown if it is right this often for each class that is not tiny, or has this share
# of the amounts' variance right.
_AGREEMENT, _TINY_CLASS = 0.8, 10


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
    if examples.is_amount:
        outcomes = (targets - targets.mean())[:, None]
    else:
        commonest = np.argsort(-np.bincount(targets), kind="stable")[:_COMPARED_CLASSES]
        outcomes = 1.0 * (targets[:, None] == commonest)

    def purity(column: int, cells: Ints | int = 0) -> float:
        """How alike two different rows of one cell are in their class or amount."""
        progress(0.5)
        cells = cells * _BINS + _binned(examples.values[rows, column])
        pairs = sum(np.bincount(cells, o) ** 2 - np.bincount(cells, o**2) for o in outcomes.T)
        return float((pairs / np.maximum(np.bincount(cells) - 1, 1)).sum())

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
    if examples.is_amount:
        return bool(np.square(whole - sliced).mean() <= (1 - _AGREEMENT) * whole.var())
    answers, agreed = np.bincount(whole), np.bincount(whole, whole == sliced)
    enough = (agreed >= _AGREEMENT * answers) | (answers < _TINY_CLASS)
    return bool(enough.all() and agreed.sum() >= _AGREEMENT * len(whole))


def textbook_of(predictor: Predictor) -> Settings:
    return textbook(predictor.settings) if predictor.learned else predictor.settings


def on_columns(predictor: Predictor, columns: Ints, progress: Progress) -> Predictor:
    """Textbook kNN that knows only these columns."""
    kept = np.isin(np.arange(predictor.examples.values.shape[1]), columns)
    settings = replace(textbook_of(predictor), k=predictor.k)
    points = Points(predictor.examples.with_columns(kept), settings.metric, progress)
    return Predictor(points, settings, progress=progress)


def contrasting_ks(predictor: Predictor) -> list[int]:
    """From 1 to one that is too large, with the k in use among them."""
    ks = np.unique(np.geomspace(1, min(max(3, predictor.rows // 2), 125), 4).astype(np.int64) | 1)
    if predictor.k > 1:
        ks[1 + np.abs(np.log(ks[1:] / predictor.k)).argmin()] = predictor.k
    return np.unique(ks.clip(max=predictor.rows)).tolist()  # type: ignore[no-any-return]


def training_and_left_out_errors(
    predictor: Predictor, progress: Progress
) -> tuple[float, float] | None:
    """Error rates or RMSE. None for a learned distance: it has seen the row that is left out."""
    if predictor.learned or predictor.rows < 2:
        return None
    examples, rows = predictor.examples, np.unique(_sample(predictor.rows, JUDGED_ROWS))

    def error(predicted: Array) -> float:
        misses = predicted - examples.targets[rows]
        return float(
            np.square(misses).mean() ** 0.5 if examples.is_amount else (misses != 0).mean()
        )

    left_out = predictor.predict_left_out(rows, progress, rescale=True)
    return error(predictor.predict_rows(rows, progress).predicted), error(left_out.predicted)


def affordable_queries(predictor: Predictor, milliseconds: float) -> int:
    """Roughly how many answers that time buys: a count, so that a picture is always the same."""
    rows, columns = predictor.examples.values.shape
    search = 0 if columns <= 3 else min(rows * columns, 300_000) / 20_000
    microseconds = 0.5 + predictor.k / 45 + columns / 50 + search
    return max(200, int(1_000 * milliseconds / microseconds))


def _answers_at(
    predictor: Predictor, query: Floats, given: dict[int, Floats], progress: Progress
) -> Array:
    """The answers for the query with the given values in some of its columns."""
    scaling, places = predictor.scaling, np.stack(list(given.values()), axis=1)
    assert scaling is not None
    columns = list(given)
    snapped = places.round().clip(scaling.low[columns], scaling.high[columns])
    rows = np.tile(query, (len(places), 1))
    rows[:, columns] = np.where(scaling.categorical[columns], snapped, places)
    return predictor.predict(rows, progress).predicted


def curve(
    predictor: Predictor, query: Floats, view: View, queries: int, progress: Progress
) -> Floats:
    """The amount across the view, as a row of x and a row of y."""
    x = np.linspace(view.low[0], view.high[0], min(queries, 2 * view.pixels[0]))
    return np.stack([x, _answers_at(predictor, query, {view.columns[0]: x}, progress)])


def regions(
    predictor: Predictor,
    cloud: "Cloud",
    query: Floats,
    view: View,
    queries: int,
    progress: Progress,
) -> Ints:
    """The label of the answer in (y, x) cells, with the other columns held at the query.

    It starts coarse, and splits the cells along the borders for as long as the `queries` last.
    """

    def labels_at(cells: Mask) -> Ints:
        places = zip(cells.nonzero(), cells.shape, view.low[::-1], view.high[::-1], strict=True)
        y, x = (low + (at + 0.5) * (high - low) / size for at, size, low, high in places)
        given = {view.columns[1]: y, view.columns[0]: x}
        return cloud.labels_of(_answers_at(predictor, query, given, progress))

    width, height = view.pixels
    side = max(_FIRST_CELL_PIXELS, (4 * width * height / queries) ** 0.5)
    cells = np.ones((ceil(height / side), ceil(width / side)), np.bool_)
    labels: Array = labels_at(cells).astype(np.int16).reshape(cells.shape)
    queries -= labels.size
    while labels.shape[1] < width * 0.75:
        border: Array = _border(labels)
        queries -= 4 * int(border.sum())
        if queries < 0 or not border.any():
            break
        labels, border = (each.repeat(2, axis=0).repeat(2, axis=1) for each in (labels, border))
        labels[border] = labels_at(border)
    return labels


def _border(labels: Array) -> Mask:
    border = np.zeros(labels.shape, np.bool_)
    for marks, cells in ((border, labels), (border.T, labels.T)):
        differs = cells[1:] != cells[:-1]
        marks[1:] |= differs
        marks[:-1] |= differs
    return border


def reach(predictor: Predictor, answer: Answer, cloud: "Cloud", view: View, at: Floats) -> Floats:
    """The outline around `at` of all that is as near as the last voter. Learned, it has none."""
    if predictor.learned or predictor.scaling is None:
        return np.empty((2, 0))
    weights = predictor.scaling.weight[list(cloud.columns)]
    # A column that does not count puts no limit on its side.
    radii = np.full(2, 2.0) * np.subtract(view.high, view.low)
    np.divide(answer.distances[-1], weights, radii, where=weights > 0)
    if cloud.is_curve:
        bottom, top = 2 * view.low[1] - view.high[1], 2 * view.high[1] - view.low[1]
        return np.array([at[0] + radii[0] * np.array([-1, -1, 1, 1]), [bottom, top, top, bottom]])
    angles = np.linspace(0, 2 * np.pi, 5 if predictor.settings.metric is Metric.MANHATTAN else 121)
    outline: Floats = at[:, None] + radii[:, None] * np.stack([np.cos(angles), np.sin(angles)])
    return outline


class Cloud:
    """The rows of a table as points in a plane. For amounts, a label is one of the SHADES.

    With one column taken twice, an amount goes up the side instead, and the answer is a curve.
    """

    def __init__(self, predictor: Predictor, columns: tuple[int, int]) -> None:
        assert predictor.scaling is not None
        examples, self._scaling = predictor.examples, predictor.scaling
        self.columns, self.typical = columns, self._scaling.fill
        # The amount that each shade stands for.
        self.steps: Floats | None = None
        self.is_curve = examples.is_amount and columns[0] == columns[1]
        if examples.is_amount and not self.is_curve:
            amounts = examples.targets[_sample(len(examples), _SAMPLED_ROWS)]
            self.steps = np.quantile(amounts, np.linspace(0.02, 0.98, SHADES), method="nearest")
        self.labels = self.labels_of(examples.targets)
        self.points: Floats = self.point_of(examples.values, examples.targets).T.copy()
        rng = np.random.default_rng(0)
        # Rows that share a category or a small whole number would all lie on one line.
        few = (np.ptp(self.points, axis=1) <= _FEW_STEPS) & (self.points % 1 == 0).all(axis=1)
        self.spread_out = self._scaling.categorical[list(columns)] | (
            few & (len(examples) > _FEW_ROWS)
        )
        self.spread_out[1] &= not self.is_curve
        for axis in np.flatnonzero(self.spread_out):
            self.points[axis] += rng.uniform(-_JITTER, _JITTER, len(self.labels))
        self.low, self.high = self.points.min(axis=1), self.points.max(axis=1)
        # Painting in a shuffled order keeps the file's last class from hiding the others.
        self.order = rng.permutation(len(self.labels))

    def labels_of(self, targets: Array) -> Ints:
        if self.steps is None:
            return np.zeros(len(targets), np.int64) if self.is_curve else targets
        return np.searchsorted((self.steps[1:] + self.steps[:-1]) / 2, targets)

    def point_of(self, rows: Floats, targets: Array | float | None) -> Floats:
        points = rows[..., list(self.columns)]
        if self.is_curve:
            points[..., 1] = targets
        return np.where(np.isnan(points), self.typical[list(self.columns)], points)

    def values_at(self, view: View, point: tuple[float, float]) -> dict[int, float]:
        """The two columns' values at a point."""
        scaling, values = self._scaling, {}
        for value, column in zip(rounded(view, point)[::-1], view.columns[::-1], strict=True):
            if scaling.categorical[column]:
                values[column] = float(
                    np.clip(round(value), scaling.low[column], scaling.high[column])
                )
            else:
                values[column] = value
        return values

    def rasterised(self, view: View, progress: Progress) -> Ints:
        """The row on top in each (y, x) cell of the view, or -1. Each row is a small disc."""
        shares = (self.points.T - view.low) / np.subtract(view.high, view.low)
        progress(0.3)
        inside = (shares >= 0) & (shares < 1)
        rows = self.order[(inside[:, 0] & inside[:, 1])[self.order]]
        radius = next(radius for most, radius in _DOTS if len(rows) <= most)
        width, height = (_CELLS_A_PIXEL * pixels for pixels in view.pixels)
        x, y = (shares[rows] * (width, height)).astype(np.int32).T
        centres = np.full((height + 2 * radius, width + 2 * radius), -1, np.int32)
        centres[y + radius, x + radius] = np.arange(len(rows))
        top = np.full((height, width), -1, np.int32)
        for up, across in np.ndindex(2 * radius + 1, 2 * radius + 1):
            if (up - radius) ** 2 + (across - radius) ** 2 <= radius**2 + radius // 2:
                progress(0.6)
                np.maximum(top, centres[up : up + height, across : across + width], out=top)
        return np.append(rows, -1).astype(np.int32)[top]

    def labels_in(self, raster: Ints) -> Ints:
        return np.where(raster >= 0, self.labels[raster], -1)


def rounded(view: View, point: tuple[float, float]) -> tuple[float, float]:
    """With no more digits than a pixel can tell."""
    sides = zip(point, view.low, view.high, view.pixels, strict=True)
    x, y = (round(at, -floor(log10((high - low) / pixels))) for at, low, high, pixels in sides)
    return x, y


def row_near(raster: Ints, view: View, point: tuple[float, float], pixels: int) -> int | None:
    """The row drawn nearest to a point of the view, within that many pixels."""
    reach = pixels * raster.shape[1] // view.pixels[0]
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
