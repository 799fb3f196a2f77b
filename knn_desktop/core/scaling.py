"""What a table's distance learns from the training rows: scales, and fill-ins for missing cells."""

from functools import cached_property

import numpy as np

from knn_desktop.core.arrays import Floats, Ints, Mask
from knn_desktop.core.settings import Scale


class Scaling:
    """Learned from `columns` (one a row), where point p stands for counts[p] training rows."""

    def __init__(self, columns: Floats, counts: Ints, categorical: Mask, scale: Scale) -> None:
        self._columns, self._counts, self._scale = columns, counts, scale
        self.categorical = categorical
        training = columns if counts.all() else columns.compress(counts > 0, axis=1)
        self.low: Floats = np.fmin.reduce(training, axis=1, initial=np.nan)
        self.high: Floats = np.fmax.reduce(training, axis=1, initial=np.nan)
        varies = self.high > self.low
        self.offset: Floats = np.zeros(len(columns))
        self.spread: Floats = np.ones(len(columns))
        measured = np.flatnonzero(varies & ~categorical)
        if scale is Scale.MINMAX:
            self.offset[measured] = self.low[measured]
            self.spread[measured] = self.high[measured] - self.low[measured]
        elif scale is Scale.ZSCORE:
            for column in measured:
                cells = self._cells(column)
                self.offset[column], self.spread[column] = cells.mean(), cells.std()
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

    def filled(self, rows: Floats) -> Floats:
        missing = np.isnan(rows)
        return np.where(missing, self.fill, rows) if missing.any() else rows

    def scaled(self, rows: Floats) -> Floats:
        """Rows as the book normalises them. Categories keep their codes."""
        return (self.filled(rows) - self.offset) * self.weight

    def outside(self, rows: Floats) -> Mask:
        """Which cells lie beyond everything seen in training."""
        return ((rows < self.low) | (rows > self.high)) & ~self.categorical

    def without_each(self, points: Ints) -> tuple[Floats, Floats]:
        """The weights and fill-ins that would be learned without one row of each point."""
        weights = np.tile(self.weight, (len(points), 1))
        fills = np.tile(self.fill, (len(points), 1))
        for column, (low, high) in enumerate(zip(self.low, self.high, strict=True)):
            left_out = self._columns[column, points]
            present = ~np.isnan(left_out)
            extreme = (left_out == low) | (left_out == high)
            # Rows on the same side of the fill-in, and at the same end or none, leave the same.
            side = np.sign(left_out - self.fill[column])
            groups = side + 3 * (left_out == low) + 6 * (left_out == high)
            for group in np.unique(groups[present]):
                members = groups == group
                counts = self._counts.copy()
                counts[points[members.argmax()]] -= 1
                one = slice(column, column + 1)
                rest = Scaling(self._columns[one], counts, self.categorical[one], self._scale)
                weights[members, column], fills[members, column] = rest.weight[0], rest.fill[0]
            inner = present & ~extreme
            if self._scale is Scale.ZSCORE and not self.categorical[column] and inner.any():
                rows = len(self._cells(column))
                scores = (left_out[inner] - self.offset[column]) * self.weight[column]
                variance_left = rows / (rows - 1) * (1 - scores**2 / (rows - 1))
                weights[inner, column] = self.weight[column] / np.sqrt(variance_left)
        return weights, fills

    def _cells(self, column: int | np.integer) -> Floats:
        cells = np.repeat(self._columns[column], self._counts)
        return cells[~np.isnan(cells)]
