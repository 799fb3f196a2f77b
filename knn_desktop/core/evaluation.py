"""Testing a model on rows that it did not learn from."""

from collections import Counter
from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np

from knn_desktop.core.arrays import Array, Floats, Ints, Mask
from knn_desktop.core.classifier import Classifier, Verdicts, lowered_k_notes
from knn_desktop.core.distinct import distinct_keys
from knn_desktop.core.examples import Examples
from knn_desktop.core.pool import Pool
from knn_desktop.core.progress import Progress, part, silent
from knn_desktop.core.scores import Scores
from knn_desktop.core.settings import CURVE_K, Settings, Split, SplitKind
from knn_desktop.core.splits import held_out_rows
from knn_desktop.messages import Note, number, tr


@dataclass(frozen=True, eq=False)
class Round:
    """One set of training rows, and its verdicts."""

    rows: Ints
    k: int
    predicted: Ints
    shares: Floats
    twins: Mask
    errors_by_k: Ints
    class_rows: Ints


@dataclass(frozen=True, eq=False)
class Evaluation:
    """Its arrays have an entry a case, in the order of the tested rows."""

    pool: Pool
    settings: Settings
    split: Split
    tested: Examples  # where the cases come from: the test set, or the examples themselves
    classes: tuple[str, ...]  # the examples' classes, then any that only the test set has
    rounds: list[Round]
    rows: Ints
    round_of: Ints
    real: Ints
    predicted: Ints
    shares: Floats
    twins: Mask  # the case has a training row at distance 0
    notes: list[Note]

    @property
    def k(self) -> int:
        """The k that most rounds used."""
        return Counter(sorted(one.k for one in self.rounds)).most_common(1)[0][0]

    @cached_property
    def curve(self) -> Floats:
        """The error rate for k = 1, 2, 3... Empty unless it was asked for."""
        length = min(len(one.errors_by_k) for one in self.rounds)
        errors: Ints = np.sum([one.errors_by_k[:length] for one in self.rounds], axis=0)
        return errors / len(self.rows)

    @cached_property
    def scores(self) -> Scores:
        class_rows = np.sum([one.class_rows for one in self.rounds], axis=0)
        return Scores(self.real, self.predicted, len(self.classes), class_rows, self.twins)

    def cases(self, mistakes: bool = False, cell: tuple[int, int] | None = None) -> Ints:
        """All cases, the wrong ones, or those in one (real, predicted) cell of the matrix."""
        if cell is not None:
            return np.flatnonzero((self.real == cell[0]) & (self.predicted == cell[1]))
        return (
            np.flatnonzero(self.real != self.predicted) if mistakes else np.arange(len(self.rows))
        )

    def revisit(self, case: int) -> tuple[Classifier, Array]:
        """The classifier that judged a case, and the case itself."""
        one = self.rounds[self.round_of[case]]
        held_out = {
            SplitKind.TEST: one.rows[:0],
            SplitKind.LEAVE_ONE_OUT: self.rows[case : case + 1],
        }.get(self.split.kind, one.rows)
        classifier = Classifier(self.pool, replace(self.settings, k=one.k), held_out)
        return classifier, self.tested.values[self.rows[case]]


def evaluate(
    examples: Examples | Pool,
    settings: Settings,
    split: Split,
    test: Examples | None = None,
    curve: bool = False,
    progress: Progress = silent,
) -> Evaluation:
    """`test` goes with a split of kind TEST. `curve` also votes for every k up to 25."""
    if isinstance(examples, Pool):
        pool = examples
    else:
        pool = Pool(examples, settings.metric, part(progress, 0, 0.15))
        progress = part(progress, 0.15, 1)
    tester = _Tester(pool, settings, curve)
    tested, classes, labels = pool.examples, pool.examples.classes, pool.examples.labels
    notes: list[Note] = []
    if split.kind is SplitKind.TEST:
        assert test is not None
        tested = test
        classes += tuple(name for name in test.classes if name not in classes)
        labels = np.array([classes.index(name) for name in test.classes])[test.labels]
        rounds = [tester.other_rows(test.values, labels, progress)]
    elif split.kind is SplitKind.LEAVE_ONE_OUT:
        rounds = tester.each_row(held_out_rows(tested, Split())[0], progress)
    else:
        parts, notes = held_out_rows(tested, split)
        rounds = [
            tester.held_out(rows, part(progress, done / len(parts), (done + 1) / len(parts)))
            for done, rows in enumerate(parts)
        ]

    rows = np.concatenate([one.rows for one in rounds])
    order = np.empty(len(rows), np.int64)
    order[rows if len(rounds) > 1 else slice(None)] = np.arange(len(rows))

    def by_case(arrays: list[Array]) -> Array:
        return np.concatenate(arrays)[order]

    rows = rows[order]
    progress(1.0)
    return Evaluation(
        pool=pool,
        settings=settings,
        split=split,
        tested=tested,
        classes=classes,
        rounds=rounds,
        rows=rows,
        round_of=by_case([np.full(len(one.rows), n, np.int32) for n, one in enumerate(rounds)]),
        real=labels[rows],
        predicted=by_case([one.predicted for one in rounds]),
        shares=by_case([one.shares for one in rounds]),
        twins=by_case([one.twins for one in rounds]),
        notes=notes + _notes_on(rounds, settings, classes, labels[rows]),
    )


class _Tester:
    def __init__(self, pool: Pool, settings: Settings, curve: bool) -> None:
        self._pool, self._settings, self._curve = pool, settings, curve
        # Choosing k is itself a search, and takes about this share of a round.
        self._choosing = 0.5 if settings.k is None else 0.0

    def other_rows(self, values: Array, labels: Ints, progress: Progress) -> Round:
        model = Classifier(self._pool, self._settings, progress=part(progress, 0, self._choosing))
        ks = self._ks(model.k, model.rows)
        verdicts = model.classify(values, ks, part(progress, self._choosing, 1))
        rows = np.arange(len(values))
        return _round(model, rows, labels, ks, verdicts, rows)

    def held_out(self, rows: Ints, progress: Progress) -> Round:
        pool = self._pool
        model = Classifier(pool, self._settings, rows, part(progress, 0, self._choosing))
        progress(self._choosing)
        ks = self._ks(model.k, model.rows)
        points, places = distinct_keys(pool.row_point[rows], len(pool.space.points))
        queries = pool.space.points.take(points, axis=0)
        verdicts = model.classify_points(queries, ks, part(progress, self._choosing, 1))
        return _round(model, rows, pool.examples.labels[rows], ks, verdicts, places)

    def each_row(self, tenths: list[Ints], progress: Progress) -> list[Round]:
        """Leave one out. An automatic k for each tenth of the rows comes from the other nine."""
        pool, settings = self._pool, self._settings
        progress(0.0)
        model = Classifier(pool, replace(settings, k=1))
        parts = tenths if settings.k is None else [np.arange(len(pool.examples))]
        rounds = []
        for done, rows in enumerate(parts):
            step = part(progress, done / len(parts), (done + 1) / len(parts))
            k = settings.k or Classifier(pool, settings, rows, part(step, 0, self._choosing)).k
            ks = self._ks(min(k, model.rows - 1), model.rows - 1)
            pairs, places = distinct_keys(pool.row_pair[rows], len(pool.pair_point))
            verdicts = model.classify_left_out(pairs, ks, True, part(step, self._choosing, 1))
            rounds.append(_round(model, rows, pool.examples.labels[rows], ks, verdicts, places))
        return rounds

    def _ks(self, k: int, training_rows: int) -> Ints:
        """Those of the curve, then the one that counts."""
        last = min(CURVE_K, training_rows) if self._curve else 0
        return np.array([*range(1, last + 1), k])


def _round(
    model: Classifier, rows: Ints, real: Ints, ks: Ints, verdicts: Verdicts, places: Ints
) -> Round:
    winners = verdicts.winners.take(places, axis=0)
    return Round(
        rows=rows,
        k=int(ks[-1]),
        predicted=winners[:, -1].copy(),
        shares=verdicts.shares[places],
        twins=verdicts.nearest[places] == 0,
        errors_by_k=(winners[:, :-1] != real[:, None]).sum(axis=0),
        class_rows=model.electorate.class_rows,
    )


def _notes_on(
    rounds: list[Round], settings: Settings, classes: tuple[str, ...], real: Ints
) -> list[Note]:
    least, most = min(one.k for one in rounds), max(one.k for one in rounds)
    notes = lowered_k_notes(settings.k, least)
    if settings.k is None:
        text = (
            tr("k = {k} was chosen from the training rows alone.")
            if least == most
            else tr("Each fold chose its k from its own training rows: from {k} to {most}.")
        )
        notes.append(Note(text.format(k=number(least), most=number(most))))
    trained = np.flatnonzero(np.sum([one.class_rows for one in rounds], axis=0))
    unseen = set(np.flatnonzero(np.bincount(real)).tolist()) - set(trained.tolist())
    if unseen:
        text = tr("Tested but never seen in training, so always wrong: {classes}.")
        notes.append(Note(text.format(classes=", ".join(classes[c] for c in sorted(unseen)))))
    return notes


def errors_without_each_column(result: Evaluation, progress: Progress = silent) -> Floats:
    """The error rate with each column left out in turn, then with all, at the test's k."""
    examples = result.pool.examples
    settings = replace(result.settings, k=result.k)
    width = examples.values.shape[1]
    rates = np.empty(width + 1)
    for dropped in range(width + 1):
        kept = np.arange(width) != dropped
        test = _columns_of(result.tested, kept) if result.split.kind is SplitKind.TEST else None
        step = part(progress, dropped / (width + 1), (dropped + 1) / (width + 1))
        if kept.any():
            trial = evaluate(_columns_of(examples, kept), settings, result.split, test, False, step)
            rates[dropped] = trial.scores.rate
        else:
            rates[dropped] = result.scores.baseline_rate
    return rates


def _columns_of(examples: Examples, kept: Mask) -> Examples:
    categorical = None if examples.categorical is None else examples.categorical[kept]
    return replace(examples, values=examples.values.compress(kept, axis=1), categorical=categorical)
