"""What was learned: where any row lies, and how its neighbours vote."""

from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from knn_desktop.core.arrays import Array, Floats, Ints
from knn_desktop.core.compiled import kernel
from knn_desktop.core.learned.pieces import MISSING_CODE, Kind, Pieces
from knn_desktop.core.progress import Progress, silent

_ROWS_AT_ONCE = 512


class Placed(NamedTuple):
    coordinates: Floats
    # A neighbour's amount is moved by the query's baseline less its own.
    baselines: Floats


@dataclass(frozen=True, eq=False)
class LearnedDistance:
    """Rows are compared by the Manhattan distance between their coordinates."""

    pieces: Pieces
    weights: Floats  # of the pieces: a row for each coordinate, and then one for the baseline
    columns: Ints  # for each coordinate, its column; -1 for a score, and those come last
    score_classes: tuple[int, ...]  # what each score estimates: a class, AMOUNT or MANY_CLASSES
    importance: Floats  # each column's share, with what it gives through the scores
    k: int
    falloff: float
    adjustment: float  # the share of the estimates' difference by which amounts are moved
    judged_amounts: Floats  # of a sample of the training rows
    left_out_errors: Floats  # each of those less its answer, by k from 1 up

    def place(
        self, values: Floats, progress: Progress = silent, rows: Ints | None = None
    ) -> Placed:
        """Training rows and queries alike: all of `values`, or only these `rows`."""
        values = np.require(values, np.float64, ["C", "W"])
        rows = np.arange(len(values)) if rows is None else rows
        placed = Placed(np.empty((len(rows), len(self.columns))), np.empty(len(rows)))
        for start in range(0, len(rows), _ROWS_AT_ONCE):
            progress(start / len(rows))
            chunk = slice(start, start + _ROWS_AT_ONCE)
            cut = self.pieces.of(values, rows[chunk])
            sums = np.empty(cut.shape[1])
            _combine(cut, self.weights, placed.coordinates[chunk], placed.baselines[chunk], sums)
        return placed

    def answers_at(self, k: int) -> Floats:
        """For the judged rows, each by rows of other families."""
        errors = self.left_out_errors
        return self.judged_amounts - errors[:, min(k, errors.shape[1]) - 1]

    def terms(self, query: Floats, rows: Floats) -> tuple[Floats, tuple[int, ...]]:
        """What each column, and then each named score, adds to the distance of each row."""
        gaps = np.abs(self.place(rows).coordinates - self.place(query[None]).coordinates)
        classes, scores = np.unique(np.array(self.score_classes, np.int64), return_inverse=True)
        places = np.append(self.columns[self.columns >= 0], len(query) + scores)
        terms = np.zeros((len(rows), len(query) + len(classes)))
        np.add.at(terms.T, places, gaps.T)
        return terms, tuple(classes.tolist())

    def stretch(self, column: int) -> tuple[Floats, Floats]:
        """A number's knots and its coordinate at each, or a category's codes and their weights."""
        table = self.pieces.table
        weights = self.weights[:-1][self.columns == column].sum(axis=0)
        own = table["column"] == column
        if (ramps := own & (table["kind"] == Kind.RAMP)).any():
            knots = np.append(table["low"][ramps], table["high"][ramps][-1])
            return knots, np.append(0, weights[ramps].cumsum())
        own &= (table["kind"] == Kind.VALUE) & (table["low"] != MISSING_CODE)
        return table["low"][own], weights[own]


@kernel
def _combine(
    cut: Array, weights: Floats, coordinates: Floats, baselines: Floats, sums: Floats
) -> None:
    """A matrix product would round equal rows differently, by their place among the others."""
    for axis in range(len(weights)):
        for row in range(len(sums)):
            sums[row] = 0
        for piece in range(len(cut)):
            weight = weights[axis, piece]
            for row in range(len(sums) if weight else 0):
                sums[row] += weight * cut[piece, row]
        for row in range(len(sums)):
            if axis < coordinates.shape[1]:
                coordinates[row, axis] = sums[row]
            else:
                baselines[row] = sums[row]
