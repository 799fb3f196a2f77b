"""An order of a table's points in which near points lie together, as a tree needs them."""

import numpy as np

from knn_desktop.core.arrays import Array, Floats, Ints, Mask
from knn_desktop.core.parallel import run_chunks
from knn_desktop.core.progress import Progress, part
from knn_desktop.core.search.layout import BLOCK

_SAMPLED_ROWS = 16
_ROWS_AT_ONCE = 1 << 15
_CELLS_AT_ONCE = 1 << 16


def spatial_order(points: Floats, categorical: Mask, scaled: bool, progress: Progress) -> Ints:
    """Each aligned run of 16, 32, 64... points is a cell of a k-d tree.

    Points of the same categories lie together. Columns of numbers count alike if `scaled`, and
    else in their own units.
    """
    rows, finest = _roughly_scaled(points, ~categorical, scaled, part(progress, 0, 0.1))
    order, kinds = np.arange(len(rows)), _kinds(points, categorical)
    if categorical.any():
        # Every other kind runs backwards, which keeps small the boxes that hold two of them.
        order = np.argsort(kinds + rows[:, finest].clip(-1, 2) * ((kinds & 1) - 0.5) / 4)
    levels = range((len(rows) - 1).bit_length(), BLOCK.bit_length() - 1, -1)
    for done, level in enumerate(levels, 1):
        step = part(progress, done / (len(levels) + 1), (done + 1) / (len(levels) + 1))
        _halve_runs(rows, kinds, order, 1 << level, step)
    return order


def _kinds(points: Floats, categorical: Mask) -> Ints:
    """A number for each combination of categories. Consecutive ones differ in a single column."""
    kinds = np.zeros(len(points), np.int64)
    for column in np.flatnonzero(categorical):
        if kinds.max() < len(points):
            codes = np.fmax(points[:, column] + 1, 0).astype(np.int64)
            kinds = kinds * (codes.max() + 1) + np.where(kinds & 1, codes.max() - codes, codes)
    return kinds


def _roughly_scaled(
    points: Floats, numeric: Mask, scaled: bool, progress: Progress
) -> tuple[Array, int]:
    """Also the column with the most values."""
    sample = np.sort(points[:: max(1, len(points) // 256)].T)
    low, high = np.fmin.reduce(sample, axis=1), np.fmax.reduce(sample, axis=1)
    spread = np.where(high > low, high - low, 1)[:, None]
    units = np.where(numeric[:, None] & scaled, 1, spread)
    # Halves that share equal cells at random would overlap, so another column breaks the ties.
    finest = int((sample[:, 1:] > sample[:, :-1]).sum(axis=1).argmax())
    rough = np.empty(points.shape, np.float32)

    def scale(rows: slice) -> None:
        with np.errstate(all="ignore"):
            cells = (np.ascontiguousarray(points[rows].T) - low[:, None]) / spread
            cells[np.isnan(cells)] = 0.5
            cells += cells[finest].clip(-1, 2) * 1e-4
            rough[rows] = (cells * units).clip(-1e15, 1e15).T

    run_chunks(len(points), scale, _CELLS_AT_ONCE // points.shape[1], progress)
    return rough, finest


def _halve_runs(rows: Array, kinds: Ints, order: Ints, size: int, progress: Progress) -> None:
    """Split each run of `size` rows at its middle, along the column that varies most."""

    def halve(all_runs: Ints) -> None:
        # A run of several kinds is in order already.
        alike = kinds[all_runs[:, 0]] == kinds[all_runs[:, -1]]
        runs = all_runs[alike]
        sample = rows.take(runs[:, :: max(1, runs.shape[1] // _SAMPLED_ROWS)].T, axis=0)
        widest = sample.var(axis=0).argmax(axis=1)
        keys = rows.reshape(-1).take(runs * rows.shape[1] + widest[:, None])
        halves = np.argpartition(keys, size // 2, axis=1)
        all_runs[alike] = runs.take(halves + np.arange(0, runs.size, runs.shape[1])[:, None])

    whole = len(order) // size
    runs = order[: whole * size].reshape(whole, size)
    run_chunks(whole, lambda chunk: halve(runs[chunk]), _ROWS_AT_ONCE // size, progress)
    if len(order) % size > size // 2:
        halve(order[None, whole * size :])
