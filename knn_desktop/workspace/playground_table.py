"""The Playground's points as a table, with their noise and their useless columns."""

from functools import cache

import numpy as np

from knn_desktop.core.arrays import Array, Floats
from knn_desktop.core.point_sets import POINT_SETS
from knn_desktop.messages import tr
from knn_desktop.readers.tables.features import Feature, TableSet
from knn_desktop.workspace.dataset import Source, TableData
from knn_desktop.workspace.opening import ColumnChoices
from knn_desktop.workspace.playground_state import (
    CLASSES,
    MOST_POINTS,
    MOST_USELESS,
    PlaygroundState,
)


@cache
def _chances() -> Floats:
    """By a point's seed: two numbers for its noise, and one for each useless column."""
    return np.random.default_rng(2).random((MOST_POINTS, 2 + MOST_USELESS))


def table_of(state: PlaygroundState) -> TableData:
    x, y, painted, seeds = np.array(state.placed).T
    chances, plane = _chances()[seeds.astype(np.int64)], POINT_SETS[state.start]
    bottom, height, noise = plane.low[1], plane.high[1] - plane.low[1], state.noise / 100
    useless = (bottom + height * chances[:, 2 : 2 + state.useless]).round(3)
    targets: Array
    if state.one_column:
        shifts = (noise * height * (chances[:, 0] - chances[:, 1])).round(3)
        given, targets, classes, target = {"x": x}, (y + shifts).round(9), (), Feature("y")
    else:
        # Unused classes keep their places, so that each keeps its colour.
        classes = CLASSES[: int(painted.max()) + 1]  # type: ignore[assignment]
        used, places = np.unique(painted.astype(np.int64), return_inverse=True)
        steps = (chances[:, 0] < noise) * (1 + (chances[:, 1] * (len(used) - 1)).astype(np.int64))
        given, targets = {"x": x, "y": y}, used[(places + steps) % len(used)]
        target = Feature("class", classes)
    names = [*given, *(f"useless{n + 1}" for n in range(state.useless))]
    values, numbers = np.column_stack([*given.values(), useless]), np.arange(1, len(x) + 1)
    features = tuple(map(Feature, names))
    rows = TableSet(tr("Playground"), features, values, targets, classes, numbers, target)
    return TableData(Source(""), rows)


def as_csv(data: TableData) -> str:
    rows = data.rows
    header = [feature.name for feature in (*rows.features, rows.target)]
    targets = [rows.classes[each] if rows.classes else each for each in rows.labels.tolist()]
    lines = ([*cells, target] for cells, target in zip(rows.values.tolist(), targets, strict=True))
    return "".join(",".join(map(str, line)) + "\n" for line in (header, *lines))


def roles(data: TableData) -> ColumnChoices:
    """What keeps a reader of that CSV from guessing."""
    names = tuple(feature.name for feature in data.features)
    task = "amount" if data.is_amount else "class"
    return ColumnChoices(data.rows.target.name, use=names, number=names, task=task)
