"""Examples as distinct points with class counts, ready for any split of them to be searched."""

from functools import cached_property

import numpy as np

from knn_desktop.core.arrays import Array, Ints
from knn_desktop.core.distinct import distinct_keys, distinct_rows, row_hashes
from knn_desktop.core.examples import Examples
from knn_desktop.core.progress import Progress, part, silent
from knn_desktop.core.search.spaces import ImageSpace, TableSpace, table_space
from knn_desktop.core.settings import Metric
from knn_desktop.core.vote import Electorate


class Pool:
    """Holds nothing learned from the data: the order of its points changes only the speed."""

    def __init__(self, examples: Examples, metric: Metric, progress: Progress = silent) -> None:
        self.examples, self.metric = examples, metric
        self.first_rows, self.row_point = distinct_rows(examples.values)
        progress(0.2)
        self.space: TableSpace | ImageSpace
        if metric.for_images:
            if metric is Metric.SHAPE and examples.shapes is not None:
                # Twins stay in as points with no rows, which spares a copy of all the features.
                self.row_point = self.first_rows[self.row_point]
                self.first_rows, points = np.arange(len(examples)), examples.shapes
            else:
                points = self.as_points(self._distinct(examples.values), part(progress, 0.2, 1))
            self.space = ImageSpace(points, metric)
        else:
            self.space = self._table_space(part(progress, 0.2, 0.9))
        progress(0.95)

        classes, points_held = len(examples.classes), len(self.first_rows)
        keys = self.row_point * classes + examples.labels
        pairs, self.row_pair = distinct_keys(keys, points_held * classes)
        self.pair_point = (pairs // classes).astype(np.int32)
        pair_starts = np.zeros(points_held + 1, np.int64)
        np.cumsum(np.bincount(self.pair_point, minlength=points_held), out=pair_starts[1:])
        self._everyone = Electorate(
            _tally(self.row_point, points_held),
            _tally(examples.labels, classes),
            pair_starts,
            (pairs % classes).astype(np.int32),
            _tally(self.row_pair, len(pairs)),
        )

    def as_points(self, rows: Array, progress: Progress = silent) -> Array:
        """Rows like the examples' own, in the form that the space searches."""
        rows = np.require(rows, self.examples.values.dtype, ["C", "W"])
        if self.metric is not Metric.SHAPE:
            return rows
        from knn_desktop.core.shapes import describe

        return describe(rows, progress)

    def electorate(self, held_out: Ints) -> Electorate:
        """The class counts of all rows but these."""
        everyone = self._everyone
        if len(held_out) == 0:
            return everyone

        def without(counts: Ints, row_keys: Ints) -> Ints:
            left = counts.copy()
            np.subtract.at(left, row_keys[held_out], np.int32(1))
            return left

        return everyone._replace(
            point_rows=without(everyone.point_rows, self.row_point),
            class_rows=without(everyone.class_rows, self.examples.labels),
            pair_rows=without(everyone.pair_rows, self.row_pair),
        )

    @cached_property
    def lots(self) -> Array:
        """A random-looking number for each point, which depends on its values alone."""
        return row_hashes(self._distinct(self.examples.values), by_position=False)

    @cached_property
    def rows_by_point(self) -> Ints:
        """All rows: those of the first point, then those of the second, and so on."""
        rows = len(self.row_point)
        return np.sort(self.row_point * rows + np.arange(rows)) % rows

    def _distinct(self, rows: Array) -> Array:
        if np.array_equal(self.first_rows, np.arange(len(rows))):
            return np.require(rows, requirements=["C", "W"])
        return rows.take(self.first_rows, axis=0)

    def _table_space(self, progress: Progress) -> TableSpace:
        points = self._distinct(self.examples.values)
        categorical = self.examples.categorical
        if categorical is None:
            categorical = np.zeros(points.shape[1], np.bool_)
        space, order = table_space(points, categorical, self.metric, progress)
        if order is not None:
            place = np.empty_like(order)
            place[order] = np.arange(len(order))
            self.first_rows, self.row_point = self.first_rows[order], place[self.row_point]
        return space


def _tally(keys: Ints, size: int) -> Ints:
    return np.bincount(keys, minlength=size).astype(np.int32)
