"""Examples as distinct points, ready for any split of them to be searched."""

from functools import cached_property

import numpy as np

from knn_desktop.core import shapes
from knn_desktop.core.arrays import Array, Ints
from knn_desktop.core.distinct import distinct_keys, distinct_rows, row_hashes
from knn_desktop.core.examples import Examples
from knn_desktop.core.progress import Progress, part, silent
from knn_desktop.core.search.spaces import ImageSpace, TableSpace, table_space
from knn_desktop.core.settings import Metric


class Points:
    """Holds nothing learned from the data: the order of its points changes only the speed.

    Rows with equal values share a point. Those that have the same target too share a pair.
    For the learned distance there is no `space`, as each split has coordinates of its own.
    """

    space: TableSpace | ImageSpace

    def __init__(
        self, examples: Examples, metric: Metric, progress: Progress = silent, scaled: bool = True
    ) -> None:
        """`scaled` says whether a table's columns will be brought to one scale."""
        self.examples, self.metric = examples, metric
        self.first_rows, self.row_point = distinct_rows(examples.values)
        progress(0.2)
        if metric is Metric.SHAPE and examples.shapes is not None:
            # Twins stay in as points with no rows, which spares a copy of all the features.
            self.row_point = self.first_rows[self.row_point]
            self.first_rows = np.arange(len(examples))
            self.space = ImageSpace(examples.shapes, metric)
        elif metric.for_images:
            self.space = ImageSpace(self.located(self._values(), part(progress, 0.2, 1)), metric)
        elif metric is not Metric.LEARNED:
            step = part(progress, 0.2, 0.9)
            self.space, order = table_space(
                self._values(), examples.is_category, metric, step, scaled
            )
            if order is not None:
                place = np.empty_like(order)
                place[order] = np.arange(len(order))
                self.first_rows, self.row_point = self.first_rows[order], place[self.row_point]
        progress(0.95)

        targets, kinds = examples.labels, len(examples.classes)
        if examples.amounts is not None:
            amounts, targets = np.unique(examples.amounts, return_inverse=True)
            kinds = len(amounts)
        pairs, self.row_pair = distinct_keys(self.row_point * kinds + targets, len(self) * kinds)
        self.pair_point, self.pair_target = (each.astype(np.int32) for each in divmod(pairs, kinds))
        self.pair_starts = np.zeros(len(self) + 1, np.int64)
        np.cumsum(np.bincount(self.pair_point, minlength=len(self)), out=self.pair_starts[1:])
        self.point_rows = _counted(self.row_point, len(self))
        self.pair_rows = _counted(self.row_pair, len(pairs))
        self.class_rows = _counted(examples.labels, len(examples.classes))

    def __len__(self) -> int:
        return len(self.first_rows)

    def located(self, rows: Array, progress: Progress = silent) -> Array:
        """Rows like the examples' own, in the form that the space searches."""
        rows = np.require(rows, self.examples.values.dtype, ["C", "W"])
        if self.metric is not Metric.SHAPE:
            return rows
        return shapes.describe(rows, progress)

    @cached_property
    def lots(self) -> Array:
        """A random-looking number for each point, which depends on its values alone."""
        return row_hashes(self._values(), by_position=False)

    @cached_property
    def pair_lots(self) -> Array:
        """The same for each pair. Classes play no part, as they may be renamed."""
        lots = self.lots[self.pair_point]
        if (amounts := self.examples.amounts) is not None:
            lots[self.row_pair] = self.lots[self.row_point] + row_hashes(amounts[:, None])
        return lots

    @cached_property
    def rows_by_point(self) -> Ints:
        """All rows: those of the first point, then those of the second, and so on."""
        rows = len(self.row_point)
        return np.sort(self.row_point * rows + np.arange(rows)) % rows

    def _values(self) -> Array:
        rows = self.examples.values
        if np.array_equal(self.first_rows, np.arange(len(rows))):
            return np.require(rows, requirements=["C", "W"])
        return rows.take(self.first_rows, axis=0)


def _counted(keys: Ints, size: int) -> Ints:
    return np.bincount(keys, minlength=size).astype(np.int32)
