"""Columns cut into pieces. A coordinate is a weighted sum of pieces, and so is a score."""

from collections.abc import Iterator
from enum import IntEnum
from itertools import pairwise
from typing import NamedTuple

import numpy as np

from knn_desktop.core.arrays import Array, Floats, Ints, Mask
from knn_desktop.core.compiled import kernel
from knn_desktop.core.learned.sample import FOLDS, Sample
from knn_desktop.core.progress import Progress

# A wide table gets fewer pieces a column, to stay near this many in all.
_PIECES = 400
_RAMPS, _VALUES = 8, 12
# Values this many interquartile ranges beyond the quartiles are far from the rest.
_FENCE = 3.0
# A category's mean counts this many average rows among its own.
_AVERAGE_ROWS = 3.0
_FIRST_WEIGHT, _STEP_WEIGHT = 0.5, 0.3
# A chi-square that the best of a column's many cuts does not reach by chance.
_STEP_EVIDENCE = 30.0
MISSING_CODE = -2


class Kind(IntEnum):
    RAMP = 0  # rises from 0 at `low` to 1 at `high`, and stops at `floor` and `ceiling`
    MISSING = 1  # 1 for a missing number
    VALUE = 2  # `high` for the category `low`, and 0 for the others
    PROFILE = 3  # the category's mean goal, from the `high` rows of `profiles` that start at `low`


class Piece(NamedTuple):
    kind: int
    begins: bool  # a coordinate; else it adds to the one before
    weight: float  # before learning
    low: float = 0
    high: float = 0
    floor: float = 0
    ceiling: float = 0
    fill: float = 0  # stands in for a missing number


_PIECE = np.dtype([*Piece.__annotations__.items(), ("column", int)], align=True)


class Pieces(NamedTuple):
    table: Array  # the fields of Piece, and the column
    profiles: Array  # a column for each fold that is left out, and then one for none

    @property
    def axes(self) -> Ints:
        """The coordinate that each piece adds to."""
        return np.asarray(np.cumsum(self.table["begins"]) - 1)

    def of(self, values: Floats, rows: Ints, folds: Ints | None = None) -> Array:
        """A row a piece, and a column for each of these rows of `values`."""
        cut = np.empty((len(self.table), len(rows)), np.float32)
        folds = np.full(len(rows), FOLDS) if folds is None else folds
        _cut(values, rows, folds, self.table, self.profiles, cut, np.empty(len(rows)))
        return cut


def plan_pieces(
    values: Floats,
    categorical: Mask,
    columns: Ints,
    goals: Floats,
    sample: Sample,
    progress: Progress,
) -> Pieces:
    allowed = max(1, _PIECES // len(columns))
    table: list[tuple[float, ...]] = []
    profiles = [np.zeros((0, FOLDS + 1), np.float32)]
    for done, column in enumerate(columns):
        progress(done / len(columns))
        cells = values[sample.rows, column]
        if categorical[column]:
            codes, counts = np.unique(np.nan_to_num(cells, nan=MISSING_CODE), return_counts=True)
            common = np.argsort(-counts, kind="stable")[: min(allowed + 2, _VALUES)]
            pieces = _values(codes[common[counts[common] > 1]]) if len(codes) > 1 else []
            if len(codes) > len(common):
                means = _profiles(values[sample.order, column], goals[:, :allowed], sample)
                for profile in means:
                    progress(done / len(columns))
                    first, weight = sum(map(len, profiles)), goals.shape[1] ** -0.5
                    pieces.append(Piece(Kind.PROFILE, True, weight, first, len(profile)))
                    profiles.append(profile)
        else:
            present = np.argsort(cells)[: np.count_nonzero(~np.isnan(cells))]
            pieces = _ramps(cells[present], goals.take(present, axis=0), min(allowed, _RAMPS))
            if 0 < len(present) < len(cells):
                pieces.append(Piece(Kind.MISSING, True, _FIRST_WEIGHT))
        table += [(*piece, column) for piece in pieces]
    # Where no column varies, one piece that is always 0 spares every later step a special case.
    table = table or [(*Piece(Kind.VALUE, True, _FIRST_WEIGHT, MISSING_CODE), columns[0])]
    return Pieces(np.array(table, _PIECE), np.concatenate(profiles))


def _values(codes: Floats) -> list[Piece]:
    """Two values share a coordinate, one on each side of 0: the distances are as with one each."""
    return [
        Piece(Kind.VALUE, place % 2 == 0, _FIRST_WEIGHT, code, (-1) ** place)
        for place, code in enumerate(codes)
    ]


def _ramps(ordered: Floats, goals: Floats, count: int) -> list[Piece]:
    last = len(ordered) - 1
    if last < 1 or ordered[0] == ordered[last]:
        return []
    low, high = ordered[last // 4], ordered[last - last // 4]
    if low == high:
        low, high = ordered[last // 50], ordered[last - last // 50]
    reach = _FENCE * (high - low) or np.inf
    # Far values get ramps of their own, or they would flatten the ordinary ones.
    low = ordered[ordered.searchsorted(low - reach)]
    high = ordered[ordered.searchsorted(high + reach, "right") - 1]
    step = _step(ordered, goals) if count > 2 else []
    knots = sorted({low, high, *step, *ordered[np.arange(count + 1) * last // count].tolist()})
    weights = np.sqrt(np.minimum(np.diff(knots) / (high - low), 1))
    if step:
        weights[knots.index(step[0])] = max(weights[knots.index(step[0])], _STEP_WEIGHT)
    spread = np.interp(ordered, knots, np.append(0, weights.cumsum())).std()
    weights = _FIRST_WEIGHT * np.minimum(weights / spread, 4)
    median = ordered[len(ordered) // 2]
    # The ends go on for one more ramp's length.
    return [
        Piece(
            Kind.RAMP,
            a == knots[0],
            weight,
            a,
            b,
            -int(a == knots[0]),
            1 + (b == knots[-1]),
            median,
        )
        for weight, (a, b) in zip(weights, pairwise(knots), strict=True)
    ]


def _step(ordered: Floats, goals: Floats) -> list[float]:
    """The two values between which the goals jump, as at a legal or medical limit; or none."""
    count = len(ordered)
    sums = np.cumsum(goals - goals.mean(axis=0), axis=0)
    below = np.arange(1, count)
    gains = np.einsum("rg,rg->r", sums, sums)[:-1] * count / (below * (count - below))
    gains[ordered[1:] == ordered[:-1]] = 0
    if gains.max() < _STEP_EVIDENCE * np.sqrt(goals.shape[1]):
        return []
    cut = int(gains.argmax()) + 1
    near = max(5, min(cut, count - cut) // 8)
    whole = goals[cut:].mean(axis=0) - goals[:cut].mean(axis=0)
    jump = goals[cut : cut + near].mean(axis=0) - goals[max(0, cut - near) : cut].mean(axis=0)
    # On a smooth slope, the rows next to the cut differ far less than the two sides do.
    return ordered[cut - 1 : cut + 1].tolist() if 2 * jump @ whole > whole @ whole else []


def _profiles(cells: Floats, goals: Floats, sample: Sample) -> Iterator[Array]:
    """Each goal's mean by category, if it foretells rows that were left out.

    All rows count, since a sample would see too little of each among thousands of categories.
    """
    codes = np.nan_to_num(cells + 1).astype(np.int64)
    folds = sample.families[sample.order] % FOLDS
    places, size = codes * FOLDS + folds, (codes.max() + 1) * FOLDS

    def totals(weights: Floats | None) -> Floats:
        by_fold = np.bincount(places, weights, size).reshape(-1, FOLDS)
        left: Floats = by_fold.sum(axis=1, keepdims=True) - np.pad(by_fold, ((0, 0), (0, 1)))
        return left

    rows = totals(None) + _AVERAGE_ROWS
    for goal in goals.T:
        means = totals(goal) / rows
        agreement = means[codes, folds] * goal
        if agreement.sum() > 2 * np.sqrt((agreement**2).sum()):
            yield means.astype(np.float32)


@kernel
def _cut(
    values: Floats,
    rows: Ints,
    folds: Ints,
    table: Array,
    profiles: Array,
    cut: Array,
    cells: Floats,
) -> None:
    for place in range(len(table)):
        piece, out = table[place], cut[place]
        low, high, floor, ceiling = piece.low, piece.high, piece.floor, piece.ceiling
        if place == 0 or piece.column != table[place - 1].column:
            for row in range(len(cells)):
                cells[row] = values[rows[row], piece.column]
        if piece.kind == Kind.RAMP:
            fill = piece.fill
            for row in range(len(cells)):
                cell = fill if np.isnan(cells[row]) else cells[row]
                out[row] = min(max((cell - low) / (high - low), floor), ceiling)
        elif piece.kind == Kind.MISSING:
            for row in range(len(cells)):
                out[row] = np.isnan(cells[row])
        elif piece.kind == Kind.VALUE:
            for row in range(len(cells)):
                code = MISSING_CODE if np.isnan(cells[row]) else cells[row]
                out[row] = high if code == low else 0
        else:
            for row in range(len(cells)):
                code = 0 if np.isnan(cells[row]) else cells[row] + 1
                seen = cells[row] != -1 and code < high
                out[row] = profiles[int(low + code), folds[row]] if seen else 0
