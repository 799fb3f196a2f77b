"""Stricter tests, for tables on which the usual one could flatter the model."""

from dataclasses import dataclass
from enum import StrEnum

import numpy as np

from knn_desktop.core.arrays import Array, Floats, Ints
from knn_desktop.core.evaluation import Evaluation
from knn_desktop.core.examples import Examples
from knn_desktop.core.points import Points
from knn_desktop.core.predictor import Predictor
from knn_desktop.core.progress import Progress, part, silent
from knn_desktop.core.scores import AmountScores, Scores
from knn_desktop.core.settings import Metric, Settings, Split, SplitKind
from knn_desktop.core.splits import SEED
from knn_desktop.core.testing import evaluate

# Rows follow each other if this share have their nearest within so many rows of the file.
_FOLLOWING, _ADJACENT = 0.4, 3
_FEWEST_ROWS, _PROBED_ROWS = 50, 200
# Whether rows follow each other shows in any stretch of the file, and in some of the columns.
_STRETCH_ROWS, _STRETCH_COLUMNS = 10_000, 200
# A column drifts if its steps from row to row are under this share of those between any rows.
_DRIFTING = 0.3
# A column can decide the target only if a guess would get so many rows wrong.
_LEAST_EVIDENCE = 12
# A number decides the class if it cuts the rows into at most this many stretches more than classes.
_SPARE_STRETCHES = 8
# Besides being beyond chance, a worse error is this much higher, as a ratio and as a rate.
_WORSE_RATIO, _WORSE_RATE = 1.15, 0.02


class Stricter(StrEnum):
    BLOCKS = "blocks"
    WITHOUT = "without"
    NO_TWINS = "no-twins"


@dataclass(frozen=True, eq=False)
class StricterTest:
    kind: Stricter
    scores: Scores | AmountScores
    clearly_worse: bool
    # The columns that were left out, as each alone decides the target.
    columns: tuple[int, ...] = ()
    result: Evaluation | None = None  # none without twins, which is a part of the usual test

    @property
    def column(self) -> int | None:
        return self.columns[0] if self.columns else None


def rerun_stricter(
    usual: Evaluation, sample: int | None, progress: Progress = silent
) -> list[tuple[Stricter, tuple[int, ...], Evaluation]]:
    """The tests that this table calls for and that need a search of their own."""
    examples, settings, split = usual.examples, usual.settings, usual.split
    tests: list[tuple[Stricter, tuple[int, ...], Evaluation]] = []
    if settings.metric.for_images:
        return tests
    deciding = deciding_columns(examples, part(progress, 0, 0.05))
    if 0 < len(deciding) < examples.values.shape[1]:
        kept = ~np.isin(np.arange(examples.values.shape[1]), deciding)
        test = usual.tested.with_columns(kept) if split.kind is SplitKind.TEST else None
        rest, step = examples.with_columns(kept), part(progress, 0.05, 0.5)
        result = evaluate(rest, settings, split, test, False, step, sample=sample)
        tests.append((Stricter.WITHOUT, deciding, result))
    is_random = split.kind in (SplitKind.FOLDS, SplitKind.HOLDOUT, SplitKind.LEAVE_ONE_OUT)
    if is_random and examples.groups is None and rows_follow(examples, part(progress, 0.5, 0.55)):
        blocks, step = Split(SplitKind.BLOCKS, split.folds), part(progress, 0.55, 1)
        result = evaluate(usual.points, settings, blocks, progress=step, sample=sample)
        tests.append((Stricter.BLOCKS, (), result))
    return tests


def judged(
    usual: Evaluation, reruns: list[tuple[Stricter, tuple[int, ...], Evaluation]]
) -> tuple[StricterTest, ...]:
    """Each stricter test beside the usual one, under that one's threshold."""
    tests = []
    for kind, columns, rerun in reruns:
        result = rerun.with_threshold(usual.settings.threshold, usual.settings.positive)
        worse = _clearly_worse(result.scores, usual.scores)
        tests.append(StricterTest(kind, result.scores, worse, columns, result))
    if 0 < usual.scores.twins < usual.scores.tested:
        scores = usual.scores_of(~usual.twins)
        tests.append(StricterTest(Stricter.NO_TWINS, scores, _clearly_worse(scores, usual.scores)))
    return tuple(tests)


def _clearly_worse(stricter: Scores | AmountScores, usual: Scores | AmountScores) -> bool:
    least = usual.error * _WORSE_RATIO
    if isinstance(usual, Scores):
        least = max(least, usual.error + _WORSE_RATE)
    return stricter.interval[0] > usual.interval[1] and stricter.error > least


def rows_follow(examples: Examples, progress: Progress = silent) -> bool:
    """Whether rows mostly resemble those next to them in the file, as in a time series."""
    if len(examples) < _FEWEST_ROWS:
        return False
    length = min(len(examples), _STRETCH_ROWS)
    columns = slice(None, None, 1 + examples.values.shape[1] // _STRETCH_COLUMNS)
    values = examples.values[(len(examples) - length) // 2 :][:length, columns].copy()
    stretch = Examples(values, np.zeros(length, np.int32), ("",), examples.is_category[columns])
    rows = np.random.default_rng(SEED).permutation(length)[:_PROBED_ROWS]
    if _are_adjacent(stretch, rows, part(progress, 0, 0.5)):
        return True
    # Noise would hide the columns that drift, though not from a learned distance. One column
    # alone may be what the file is sorted by.
    steps, jumps = (
        np.nansum(np.abs(values[rows] - values[others]), axis=0)
        for others in (rows - 1, np.roll(rows, 1))
    )
    drifting = (steps < _DRIFTING * jumps) & ~stretch.is_category
    return 1 < drifting.sum() < len(drifting) and _are_adjacent(
        stretch.with_columns(drifting), rows, part(progress, 0.5, 1)
    )


def _are_adjacent(stretch: Examples, rows: Ints, progress: Progress) -> bool:
    nearest = Predictor(Points(stretch, Metric.EUCLIDEAN), Settings(1))
    answers = zip(rows, nearest.answers_left_out(rows, progress), strict=True)
    shares = [
        answer.row_votes[np.abs(answer.rows - row) <= _ADJACENT].sum() for row, answer in answers
    ]
    return bool(np.mean(shares) > _FOLLOWING)


def deciding_columns(examples: Examples, progress: Progress = silent) -> tuple[int, ...]:
    """The columns that each give the target without one error, on too many rows for an accident.

    So do those that an amount gives, such as its band or its rounded logarithm.
    """
    targets, categorical = examples.targets, examples.is_category
    evidence = _evidence(targets)
    most = 1 if examples.is_amount else len(examples.classes) + _SPARE_STRETCHES
    probed = np.random.default_rng(SEED).integers(len(examples), size=_PROBED_ROWS)

    def decides(column: int, rows: Ints | slice) -> bool:
        cells, is_category = examples.values[rows, column], categorical[column]
        limit = evidence // 3 if is_category else min(most, evidence // 6)
        return _rules(cells, targets[rows], is_category) <= limit or (
            examples.is_amount and _is_band(cells, targets[rows], is_category, rows is probed)
        )

    found = []
    for column in range(len(categorical) if evidence >= _LEAST_EVIDENCE else 0):
        progress(column / len(categorical))
        if decides(column, probed) and decides(column, slice(None)):
            found.append(column)
    return tuple(found)


def _evidence(values: Array) -> int:
    """How many of them a guess would get wrong."""
    return len(values) - int(np.unique(values, return_counts=True)[1].max(initial=0))


def _is_band(cells: Floats, amounts: Floats, is_category: bool, is_probe: bool) -> bool:
    """Whether the cells only rise or fall with the amounts, or name stretches of them."""
    filled = ~np.isnan(cells)
    cells, amounts = cells[filled], amounts[filled]
    limit = len(np.unique(cells)) if is_category else 1
    rules = _rules(amounts, cells.astype(np.int64) if is_category else cells, False)
    return rules <= max(1, limit) and (is_probe or _evidence(cells) >= _LEAST_EVIDENCE + 2 * limit)


def _rules(cells: Floats, targets: Array, is_category: bool) -> float:
    """How many rules give the target from these cells; infinitely many if equal cells disagree.

    A rule is a category, a stretch of one class, or a stretch over which an amount rises or falls.
    """
    order: Ints = np.argsort(cells)
    cells, steps = np.nan_to_num(cells[order], nan=np.inf), np.diff(targets[order])
    equal = cells[1:] == cells[:-1]
    if steps[equal].any():
        return np.inf
    if is_category:
        return 1 + int((~equal).sum())
    if targets.dtype.kind == "f":
        steps = np.diff(np.sign(steps[steps != 0]))
    return 1 + int(np.count_nonzero(steps))
