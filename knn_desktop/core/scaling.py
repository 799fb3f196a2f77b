"""What a table's distance learns from the training rows: scales, and fill-ins for missing cells."""

from functools import cached_property

import numpy as np

from knn_desktop.core.arrays import Floats, Ints, Mask
from knn_desktop.core.progress import Progress
from knn_desktop.core.settings import Scale

_CELLS_AT_ONCE = 1_000_000


def extreme_points(columns: Floats) -> Ints:
    """For each column, a point with its lowest value and a point with its highest."""
    ends = (pick.reduce(columns, axis=1, keepdims=True) for pick in (np.fmin, np.fmax))
    return np.stack([(columns == end).argmax(axis=1) for end in ends], axis=1)


class Scaling:
    """Learned from `columns` (one a row), where point p stands for counts[p] training rows."""

    def __init__(
        self, columns: Floats, ends: Ints, counts: Ints, categorical: Mask, scale: Scale
    ) -> None:
        """`ends` are the columns' `extreme_points`, which most splits leave in training."""
        self._columns, self._ends, self._counts, self._scale = columns, ends, counts, scale
        self.categorical = categorical
        extremes = columns[np.arange(len(columns)), ends.T]
        self.low: Floats = extremes[0]
        self.high: Floats = extremes[1]
        all_moved = np.flatnonzero((counts[ends] == 0).any(axis=1))
        step = 1 + _CELLS_AT_ONCE // len(counts)
        for start in range(0, len(all_moved), step):
            moved = all_moved[start : start + step]
            training = columns[moved].compress(counts > 0, axis=1)
            self.low[moved] = np.fmin.reduce(training, axis=1, initial=np.nan)
            self.high[moved] = np.fmax.reduce(training, axis=1, initial=np.nan)
        varies = self.high > self.low
        self.offset: Floats = np.zeros(len(columns))
        self.spread: Floats = np.ones(len(columns))
        measured = np.flatnonzero(varies & ~categorical)
        if scale is Scale.MINMAX:
            self.offset[measured] = self.low[measured]
            self.spread[measured] = self.high[measured] - self.low[measured]
        elif scale is Scale.ZSCORE:
            for column in measured:
                # A small spread far from zero would lose digits to the rounding of its mean.
                cells = self._cells(column) - self.low[column]
                self.offset[column] = self.low[column] + cells.mean()
                self.spread[column] = cells.std()
        # Unscaled, a constant column still counts: it adds the same to every distance.
        keeps_constant = ~categorical & ~np.isnan(self.low) & (scale is Scale.NONE)
        self.used: Mask = (varies & (self.spread > 0)) | keeps_constant
        self.weight: Floats = np.divide(1, self.spread, np.zeros(len(columns)), where=self.used)

    @cached_property
    def fill(self) -> Floats:
        """What stands in for a missing cell: the median, or the commonest category."""
        fill = np.zeros(len(self._columns))
        for column in np.flatnonzero(~np.isnan(self.low)):
            cells = self._cells(column)
            if self.categorical[column]:
                fill[column] = np.bincount(cells.astype(np.int64)).argmax()
            else:
                fill[column] = np.median(cells)
        return fill

    def fill_of(self, columns: Mask) -> Floats:
        """The fill-ins of some columns and 0 for the rest, which spares the medians if it can."""
        return np.where(columns, self.fill, 0) if columns.any() else np.zeros(len(columns))

    def filled(self, rows: Floats) -> Floats:
        missing = np.isnan(rows)
        return np.where(missing, self.fill, rows) if missing.any() else rows

    def scaled(self, rows: Floats) -> Floats:
        """Rows as the book normalises them. Categories keep their codes."""
        return (self.filled(rows) - self.offset) * self.weight

    def outside(self, rows: Floats) -> Mask:
        """Which cells lie beyond everything seen in training."""
        return ((rows < self.low) | (rows > self.high)) & ~self.categorical

    def without_each(self, points: Ints, gapped: Mask, progress: Progress) -> tuple[Floats, Floats]:
        """The weights and fill-ins that would be learned without one row of each point.

        Only the `gapped` columns need a fill-in; the others get 0.
        """
        weights = np.tile(self.weight, (len(points), 1))
        fills = np.tile(self.fill_of(gapped), (len(points), 1))
        for column, (low, high) in enumerate(zip(self.low, self.high, strict=True)):
            left_out = self._columns[column].take(points)
            present = ~np.isnan(left_out)
            # Rows on the same side of the fill-in, and at the same end or none, leave the same.
            groups = 4 * (left_out == low).view(np.int8) + 8 * (left_out == high).view(np.int8)
            extreme = groups > 0
            if gapped[column]:
                groups += (left_out >= self.fill[column]).view(np.int8) + present
                groups += left_out > self.fill[column]
            for group in np.flatnonzero(np.bincount(groups)[1:]) + 1:
                progress(column / len(self._columns))
                members = groups == group
                counts = self._counts.copy()
                counts[points[members.argmax()]] -= 1
                one = slice(column, column + 1)
                rest = Scaling(
                    self._columns[one], self._ends[one], counts, self.categorical[one], self._scale
                )
                weights[members, column] = rest.weight[0]
                fills[members, column] = rest.fill_of(gapped[one])[0]
            inner = present & ~extreme
            if self._scale is Scale.ZSCORE and not self.categorical[column] and inner.any():
                rows = len(self._cells(column))
                scores = (left_out[inner] - self.offset[column]) * self.weight[column]
                variance_left = rows / (rows - 1) * (1 - scores**2 / (rows - 1))
                weights[inner, column] = self.weight[column] / np.sqrt(variance_left)
        return weights, fills

    def _cells(self, column: int | np.integer) -> Floats:
        cells: Floats = np.repeat(self._columns[column], self._counts)
        return cells[~np.isnan(cells)]
