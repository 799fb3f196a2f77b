"""An order of a table's points in which near points lie together, as a tree needs them."""

import numpy as np

from knn_desktop.core.arrays import Array, Floats, Ints
from knn_desktop.core.parallel import run_chunks
from knn_desktop.core.progress import Progress, part
from knn_desktop.core.search.layout import BLOCK

_SAMPLED_ROWS = 16
_ROWS_AT_ONCE = 1 << 15
_CELLS_AT_ONCE = 1 << 17


def spatial_order(points: Floats, scaled: bool, progress: Progress) -> Ints:
    """Each aligned run of 16, 32, 64... points is a cell of a k-d tree."""
    rows = _roughly_scaled(points, scaled, part(progress, 0, 0.1))
    order = np.arange(len(rows))
    levels = range((len(rows) - 1).bit_length(), BLOCK.bit_length() - 1, -1)
    for done, level in enumerate(levels, 1):
        step = part(progress, done / (len(levels) + 1), (done + 1) / (len(levels) + 1))
        _halve_runs(rows, order, 1 << level, step)
    return order


def _roughly_scaled(points: Floats, scaled: bool, progress: Progress) -> Array:
    sample = points[:: max(1, len(points) // 2_000)]
    low, high = np.fmin.reduce(sample), np.fmax.reduce(sample)
    spread = np.where(high > low, high - low, 0)
    spread = np.where(spread > 0, spread if scaled else spread.max(), 1)
    rough = np.empty(points.shape, np.float32)

    def scale(rows: slice) -> None:
        with np.errstate(all="ignore"):
            rough[rows] = (points[rows] - low) / spread
        cells = rough[rows]
        cells[np.isnan(cells)] = 0.5
        cells.clip(-1e6, 1e6, out=cells)

    run_chunks(len(points), scale, _CELLS_AT_ONCE // points.shape[1], progress)
    return rough


def _halve_runs(rows: Array, order: Ints, size: int, progress: Progress) -> None:
    """Split each run of `size` rows at its middle, along the column that varies most."""

    def halve(runs: Ints) -> None:
        sample = rows.take(runs[:, :: max(1, runs.shape[1] // _SAMPLED_ROWS)].T, axis=0)
        widest = sample.var(axis=0).argmax(axis=1)
        keys = rows.reshape(-1).take(runs * rows.shape[1] + widest[:, None])
        halves = np.argpartition(keys, size // 2, axis=1)
        runs[:] = runs.reshape(-1).take(halves + np.arange(0, runs.size, runs.shape[1])[:, None])

    whole = len(order) // size
    runs = order[: whole * size].reshape(whole, size)
    run_chunks(whole, lambda chunk: halve(runs[chunk]), _ROWS_AT_ONCE // size, progress)
    if len(order) % size > size // 2:
        halve(order[None, whole * size :])
