"""Which columns matter: how much worse held-out rows are predicted when one is shuffled."""

from dataclasses import dataclass, replace

import numpy as np

from knn_desktop.core.arrays import Array, Floats, Ints, Mask
from knn_desktop.core.examples import Examples
from knn_desktop.core.points import Points
from knn_desktop.core.predictor import Predictor
from knn_desktop.core.progress import Progress, part, silent
from knn_desktop.core.results import Predictions
from knn_desktop.core.scores import Z_95, losses
from knn_desktop.core.settings import Split
from knn_desktop.core.splits import SEED, held_out_rows

# A large table is sampled down to about these sizes.
_MOST_ROWS, _FEWEST_ROWS, _MOST_CELLS = 10_000, 600, 4_000_000
_MOST_TESTED = 2_000
# Of a wide table, only the columns that look most promising are tried.
_MOST_SHUFFLED, _BINS = 60, 8
_FOLDS, _MOST_REPEATS = 5, 5
# An effect is clear beyond so many standard errors: more than usual, as many columns are tried.
_CLEAR = 3.0


@dataclass(frozen=True, eq=False)
class ColumnEffects:
    """Arrays have an entry a column. An effect is the rise in the error rate, or in the RMSE."""

    effects: Floats
    margins: Floats
    clear: Mask
    ranking: Ints
    keep: Mask  # the fewest of the top columns that predict as well as all
    k: int
    tested: int


def column_effects(predictor: Predictor, progress: Progress = silent) -> ColumnEffects:
    examples, rng = predictor.examples, np.random.default_rng(SEED)
    width = examples.values.shape[1]
    most = int(np.clip(_MOST_CELLS // width, _FEWEST_ROWS, _MOST_ROWS))
    if len(examples) > most:
        examples = examples.take(np.sort(rng.choice(len(examples), most, replace=False)))
    folds = _Folds(examples, predictor)
    fitted = folds.fit(examples, part(progress, 0, 0.25))
    plain = with_all = folds.losses(fitted, part(progress, 0.25, 0.25))
    shuffled, narrowed = np.arange(width), examples
    if width > _MOST_SHUFFLED:
        shuffled = _promising(fitted[0], part(progress, 0.25, 0.3))
        narrowed = examples.with_columns(np.isin(np.arange(width), shuffled))
        fitted = folds.fit(narrowed, part(progress, 0.3, 0.35))
        plain = folds.losses(fitted)

    cases = plain.shape[1]
    repeats = int(np.clip(_MOST_TESTED // cases, 1, _MOST_REPEATS))
    rises = np.zeros((len(shuffled), 2, cases))
    for column in range(len(shuffled)):
        for _ in range(repeats):
            progress(0.35 + 0.4 * column / len(shuffled))
            cells = rng.choice(narrowed.values[:, column], cases)
            rises[column] += (folds.losses(fitted, silent, column, cells) - plain) / repeats

    # The errors are what is shown. The graded loss is steadier, so it says what is clear.
    effects, margins, strength = np.zeros((3, width))
    error, rise = plain[0].mean(), rises[:, 0].mean(axis=1)
    power = 0.5 if examples.is_amount else 1
    effects[shuffled] = (error + rise) ** power - error**power
    reach = Z_95 * rises[:, 0].std(axis=1) / np.sqrt(cases)
    margins[shuffled] = (error + rise + reach) ** power - (error + rise) ** power
    strength[shuffled] = _standard_errors(rises[:, 1])
    clear = (strength > _CLEAR) & (effects > 0)
    ranking = np.lexsort((-strength, -effects, ~np.isin(np.arange(width), shuffled), ~clear))

    # Columns that stand in for each other show no effect singly, so the choice is tested too.
    keep, count = np.ones(width, np.bool_), max(1, int(clear.sum()))
    while count < min(width, _MOST_SHUFFLED + 1):
        kept, done = np.isin(np.arange(width), ranking[:count]), 0.75 + 0.25 * count / len(shuffled)
        fitted = folds.fit(examples.with_columns(kept), part(progress, done, done))
        rise = folds.losses(fitted)[1] - with_all[1]
        if _standard_errors(rise) <= 1:
            keep = kept
            break
        count += (count + 1) // 2
    progress(1.0)
    return ColumnEffects(effects, margins, clear, ranking, keep, predictor.k, cases)


class _Folds:
    """As many folds as it takes to have enough held-out cases."""

    def __init__(self, examples: Examples, predictor: Predictor) -> None:
        self._settings = replace(predictor.asked, k=predictor.k, threshold=None)
        if examples.values.shape[1] > _MOST_SHUFFLED:
            # No held-out row may have helped to pick the promising columns.
            parts = held_out_rows(examples, Split(folds=3))[0][:1]
        else:
            parts = held_out_rows(examples, Split(folds=_FOLDS))[0]
        self._held_out = parts[: -(-_MOST_TESTED // len(parts[0]))]
        rng = np.random.default_rng(SEED)
        self.cases = [rng.permutation(rows)[:_MOST_TESTED] for rows in self._held_out]

    def fit(self, examples: Examples, progress: Progress) -> list[Predictor]:
        points, folds = Points(examples, self._settings.metric), len(self.cases)
        return [
            Predictor(points, self._settings, rows, part(progress, n / folds, (n + 1) / folds))
            for n, rows in enumerate(self._held_out)
        ]

    def losses(
        self,
        fitted: list[Predictor],
        progress: Progress = silent,
        column: int = 0,
        cells: Floats | None = None,
    ) -> Floats:
        """For each case its error, and a graded loss; with other `cells` in one column if given."""
        examples, rows = fitted[0].examples, np.concatenate(self.cases)
        queries, real = examples.values[rows], examples.targets[rows]
        if cells is not None:
            queries[:, column] = cells
        batches = np.split(queries, np.cumsum([len(each) for each in self.cases[:-1]], dtype=int))
        found = Predictions.joined(
            [p.predict(q, progress) for p, q in zip(fitted, batches, strict=True)]
        )
        errors = graded = losses(real, found.predicted)
        if examples.is_amount:
            graded = np.sqrt(errors)
        elif (shares := found.class_shares) is not None:
            graded = (shares**2).sum(axis=1) - 2 * shares[np.arange(len(rows)), real]
        return np.stack([errors, graded])


def _standard_errors(rises: Floats) -> Floats:
    """How far above zero their mean lies."""
    spread = rises.std(axis=-1) / np.sqrt(rises.shape[-1])
    distance: Floats = rises.mean(axis=-1) / np.maximum(spread, 1e-300)
    return distance


def _promising(predictor: Predictor, progress: Progress) -> Ints:
    """Judged on the training rows alone."""
    examples, width = predictor.examples, predictor.examples.values.shape[1]
    if predictor.learned:
        merits = predictor.learned.importance
    else:
        rows = np.flatnonzero(predictor.in_training)[:: max(1, predictor.rows // _MOST_TESTED)]
        targets = _bins(examples.targets[rows]) if examples.is_amount else examples.labels[rows]
        merits = np.empty(width)
        for column in range(width):
            progress(column / width)
            merits[column] = _purity(_bins(examples.values[rows, column]), targets)
    return np.sort(np.argsort(-merits, kind="stable")[:_MOST_SHUFFLED])


def _bins(cells: Array) -> Ints:
    return np.searchsorted(np.sort(cells), cells) * _BINS // len(cells)


def _purity(bins: Ints, labels: Ints) -> float:
    """How often two different rows of one bin share their class."""
    classes = int(labels.max()) + 1
    counts = np.bincount(bins * classes + labels, minlength=_BINS * classes).reshape(-1, classes)
    return float(((counts * (counts - 1)).sum(1) / np.maximum(counts.sum(1) - 1, 1)).sum())
