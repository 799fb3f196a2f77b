"""Running a test: each round learns from some rows and predicts the others."""

import threading
import time
from collections.abc import Callable, Iterator
from dataclasses import replace
from functools import partial
from typing import NamedTuple

import numpy as np

from knn_desktop.core.arrays import Floats, Ints, Mask
from knn_desktop.core.distinct import row_hashes
from knn_desktop.core.evaluation import Curve, Evaluation, Round
from knn_desktop.core.examples import Examples
from knn_desktop.core.parallel import run_chunks
from knn_desktop.core.points import Points
from knn_desktop.core.predictor import Predictor, fitting_notes
from knn_desktop.core.progress import Cancelled, Progress, part, silent
from knn_desktop.core.results import Predictions
from knn_desktop.core.scores import losses
from knn_desktop.core.settings import CURVE_K, Metric, Settings, Split, SplitKind
from knn_desktop.core.splits import SEED, held_out_rows
from knn_desktop.core.threshold import positive_class
from knn_desktop.core.training import NO_ROWS
from knn_desktop.messages import Message, Note, number

# A test that may compare more cells than this can take seconds.
SLOW_CELLS = 5_000_000_000
# A slow test starts with so many cases, and reports at most this often.
FIRST_CASES, REPORT_SECONDS = 200, 0.3
# Where its first rounds could mislead, it reports once, on so many cases from all of them.
_EARLY_CASES = 1_000
# Rounds run side by side while a copy for each costs little memory. With few rows and no distance
# to learn, they would only take turns at the interpreter.
_SIDE_BY_SIDE_CELLS, _SIDE_BY_SIDE_ROWS = 2_000_000, 10_000
# The curve has every k that learning picks. It reaches every row of a small table, and else stops
# at a quarter of them, or sooner where that would take more than so many neighbours in all.
_SMALL_TABLE = 500
_CURVE_NEIGHBOURS, _LARGEST_LEARNED_K = 1_000_000, 50
# Each of its two lines is taken from a random sample of at most so many rows.
_CURVE_CASES, _CURVE_TRAINING_ROWS = 20_000, 2_000


def evaluate(
    examples: Examples | Points,
    settings: Settings,
    split: Split,
    test: Examples | None = None,
    curve: bool = False,
    progress: Progress = silent,
    *,
    sample: int | None = None,
    on_partial: Callable[[Evaluation], None] | None = None,
) -> Evaluation:
    """`test` goes with a split of kind TEST. `sample` tests only about so many of the cases.

    While a slow test runs, `on_partial` gets the result of a random sample of its cases.
    """
    if isinstance(examples, Points):
        points = examples
    else:
        points = Points(examples, settings.metric, part(progress, 0, 0.15))
        progress = part(progress, 0.15, 1)
    tester = _Tester(points, settings, split, test, curve, sample)
    rounds, cells = len(tester.cases), points.examples.values.size
    is_long = len(points) >= _SIDE_BY_SIDE_ROWS and not settings.metric.for_images
    is_slow = tester.total * cells > SLOW_CELLS
    if on_partial and is_slow and not tester.has_fair_rounds:
        step, progress = part(progress, 0, 0.2), part(progress, 0.2, 1)
        early = min(_EARLY_CASES, tester.total // 2)
        on_partial(evaluate(points, settings, split, test, curve, step, sample=early))
    if on_partial and is_slow and tester.has_fair_rounds:
        reported = time.perf_counter()
        for index in range(rounds):
            for _ in tester.run(index, part(progress, index / rounds, (index + 1) / rounds), True):
                if time.perf_counter() - reported > REPORT_SECONDS and not tester.is_done:
                    on_partial(tester.result())
                    reported = time.perf_counter()
    elif (is_long or settings.metric is Metric.LEARNED) and cells <= _SIDE_BY_SIDE_CELLS:
        _side_by_side(rounds, lambda index, step: list(tester.run(index, step)), progress)
    else:
        for index in range(rounds):
            list(tester.run(index, part(progress, index / rounds, (index + 1) / rounds)))
    progress(1.0)
    return tester.result()


class _Batch(NamedTuple):
    round: int
    rows: Ints
    predictions: Predictions
    twins: Mask
    losses: Floats  # summed, at each k of the curve; empty if these rows are not on it


class _Tester:
    def __init__(
        self,
        points: Points,
        settings: Settings,
        split: Split,
        test: Examples | None,
        curve: bool,
        sample: int | None,
    ) -> None:
        examples = points.examples
        positive_class(examples, settings)
        self._points, self._settings, self._split = points, settings, split
        self._tested, self._classes, self._real = examples, examples.classes, examples.targets
        self._singly = split.kind is SplitKind.LEAVE_ONE_OUT and examples.groups is None
        self._notes: list[Note] = []
        if split.kind is SplitKind.TEST:
            assert test is not None
            self._classes += tuple(name for name in test.classes if name not in examples.classes)
            codes = np.array([self._classes.index(name) for name in test.classes])
            self._tested = test
            self._real = test.targets if test.is_amount else codes[test.labels]
            self._held_out, self.cases = [NO_ROWS], [np.arange(len(test))]
        else:
            self._held_out, self._notes = held_out_rows(examples, split)
            self.cases = self._held_out
        learns = settings.k is None or settings.metric is Metric.LEARNED or examples.is_amount
        if self._singly and not learns:
            self._held_out, self.cases = [NO_ROWS], [np.arange(len(examples))]
        self.total = sum(map(len, self.cases))
        if sample and sample < self.total:
            self.cases = self._sampled(sample)
        self._learning_rows = len(examples) - max(map(len, self._held_out))
        self._voting_rows = len(examples) - 1 if self._singly else self._learning_rows
        most_voters = len(examples) - (1 if self._singly else min(map(len, self._held_out)))
        self._ks = _curve_ks(settings, most_voters) if curve else NO_ROWS
        self._rounds: dict[int, Round] = {}
        self._batches: list[_Batch] = []

    @property
    def has_fair_rounds(self) -> bool:
        """Whether each round is a random sample of all the cases, as a block or a group is not."""
        is_random = self._split.kind is not SplitKind.BLOCKS and self._tested.groups is None
        return is_random or len(self._held_out) == 1

    @property
    def is_done(self) -> bool:
        return sum(len(batch.rows) for batch in self._batches) == sum(map(len, self.cases))

    def run(self, index: int, progress: Progress, in_steps: bool = False) -> Iterator[None]:
        """One round. `in_steps`, its cases come in random batches, with a pause after each."""
        points, held_out, cases = self._points, self._held_out[index], self.cases[index]
        settings = replace(self._settings, threshold=None)
        learning = 0.4 if settings.k is None or settings.metric is Metric.LEARNED else 0.0
        progress(0.0)
        predictor = Predictor(points, settings, held_out, part(progress, 0, learning))
        if points.examples.is_amount:
            predictor.margin(part(progress, learning, learning + 0.1))
            learning += 0.1
        if self._singly and len(held_out):
            predictor = Predictor(points, settings, NO_ROWS, teacher=predictor)
        progress(learning)
        self._rounds[index] = self._round(predictor, held_out, part(progress, learning, learning))

        done, size = 0, len(cases)
        on_curve = max(1, len(cases) * _CURVE_CASES // self.total) if len(self._ks) else 0
        if in_steps or 0 < on_curve < len(cases):
            cases = np.random.default_rng(SEED).permutation(cases)
        if in_steps:
            size = max((len(batch.rows) for batch in self._batches), default=FIRST_CASES)
        progress = part(progress, learning, 1)
        while done < len(cases):
            ks, end = (self._ks, on_curve) if done < on_curve else (NO_ROWS, len(cases))
            rows, started = cases[done : min(end, done + size)], time.perf_counter()
            step = part(progress, done / len(cases), (done + len(rows)) / len(cases))
            self._batches.append(self._batch(index, predictor, rows, ks, step))
            done += len(rows)
            size *= 4 if time.perf_counter() - started < REPORT_SECONDS else 1
            yield

    def result(self) -> Evaluation:
        batches = sorted(self._batches, key=lambda batch: batch.round)
        rounds = [self._rounds[index] for index in range(len(self._rounds))]
        rows = np.concatenate([batch.rows for batch in batches])
        places = np.full(len(self._tested), -1)
        places[rows] = np.arange(len(rows))
        order = places[places >= 0]
        rows = rows[order]
        predictions = Predictions.joined([batch.predictions for batch in batches]).take(order)
        sizes = [len(batch.rows) for batch in batches]
        curve = None
        if len(self._ks):
            power = 0.5 if self._tested.is_amount else 1
            charted = [batch for batch in batches if len(batch.losses)]
            test = np.sum([b.losses for b in charted], axis=0) / sum(len(b.rows) for b in charted)
            training = np.mean([one.training_losses for one in rounds], axis=0)
            curve = Curve(self._ks, test**power, training**power)
        result = Evaluation(
            points=self._points,
            settings=replace(self._settings, threshold=None),
            split=self._split,
            tested=self._tested,
            classes=self._classes,
            total=self.total,
            rounds=rounds,
            rows=rows,
            round_of=np.repeat(np.array([b.round for b in batches], np.int32), sizes)[order],
            real=self._real[rows],
            voted=predictions.predicted,
            predicted=predictions.predicted,
            shares=predictions.shares,
            class_shares=predictions.class_shares,
            ranges=predictions.ranges,
            twins=np.concatenate([batch.twins for batch in batches])[order],
            curve=curve,
            notes=[*self._notes, *self._notes_on(rounds, rows)],
        )
        return result.with_threshold(self._settings.threshold, self._settings.positive)

    def _sampled(self, most: int) -> list[Ints]:
        """Of fair rounds, as few are run as will do."""
        parts = self.cases
        if self.has_fair_rounds:
            parts = parts[: -(-most // len(parts[0]))]
        rng, share = np.random.default_rng(SEED), min(1, most / sum(map(len, parts)))
        return [
            np.sort(rng.permutation(rows)[: max(1, round(share * len(rows)))]) for rows in parts
        ]

    def _round(self, predictor: Predictor, held_out: Ints, progress: Progress) -> Round:
        examples, training_losses = predictor.examples, np.empty(0)
        if len(self._ks):
            rows = np.flatnonzero(predictor.in_training)
            most = max(20, _CURVE_TRAINING_ROWS // len(self.cases))
            if len(rows) > most:
                rows = np.random.default_rng(SEED).choice(rows, most, replace=False)
            by_k = predictor.predict_rows(rows, progress, self._ks).by_k[:, :-1]
            training_losses = losses(examples.targets[rows, None], by_k).mean(axis=0)
        class_rows, mean = self._points.class_rows, 0.0
        if examples.amounts is not None:
            total = examples.amounts.sum() - examples.amounts[held_out].sum()
            mean = float(total / (len(examples) - len(held_out)))
        elif not self._singly:
            class_rows = class_rows - np.bincount(
                examples.labels[held_out], minlength=len(class_rows)
            )
        importance = predictor.learned.importance if predictor.learned else None
        k = min(predictor.k, predictor.rows - self._singly)
        return Round(held_out, k, class_rows, mean, importance, training_losses)

    def _batch(
        self, index: int, predictor: Predictor, rows: Ints, ks: Ints, progress: Progress
    ) -> _Batch:
        if self._split.kind is SplitKind.TEST:
            found = predictor.predict(self._tested.values.take(rows, axis=0), progress, ks)
        elif self._singly:
            found = predictor.predict_left_out(rows, progress, ks, rescale=True)
        else:
            found = predictor.predict_rows(rows, progress, ks)
        curve_losses = np.array([losses(self._real[rows], k).sum() for k in found.by_k.T[:-1]])
        found = replace(found, by_k=found.by_k[:, -1:].copy(), ties_by_k=found.ties[:, None].copy())
        twins = self._twins(predictor, rows) if predictor.learned else found.nearest == 0
        return _Batch(index, rows, found, twins, curve_losses)

    def _twins(self, predictor: Predictor, rows: Ints) -> Mask:
        """By the rows' own values, as a learned distance between twins need not be zero."""
        points = self._points
        if self._split.kind is SplitKind.TEST:
            return np.isin(
                row_hashes(self._tested.values[rows]), row_hashes(points.examples.values)
            )
        counts = np.bincount(points.row_point[predictor.in_training], minlength=len(points))
        return counts[points.row_point[rows]] > self._singly

    def _notes_on(self, rounds: list[Round], rows: Ints) -> list[Note]:
        least, most = min(one.k for one in rounds), max(one.k for one in rounds)
        notes = fitting_notes(self._settings, self._learning_rows, self._voting_rows)
        if self._settings.k is None:
            text = (
                Message("k = {k} was chosen from the training rows alone.")
                if least == most
                else Message(
                    "Each fold chose its k from its own training rows: from {k} to {most}."
                )
            )
            notes.append(Note(text.format(k=number(least), most=number(most))))
        if self._tested.is_amount:
            return notes
        trained = np.sum([one.class_rows for one in rounds], axis=0)
        tested = np.flatnonzero(np.bincount(self._real[rows])).tolist()
        unseen = [label for label in tested if label >= len(trained) or not trained[label]]
        if unseen:
            text = Message("Tested but never seen in training, so always wrong: {classes}.")
            notes.append(Note(text.format(classes=", ".join(self._classes[c] for c in unseen))))
        return notes


def _curve_ks(settings: Settings, rows: int) -> Ints:
    """Every small k, then ever wider steps, and the k in use."""
    k = settings.k or 1
    dense = _LARGEST_LEARNED_K if settings.metric is Metric.LEARNED and not settings.k else CURVE_K
    widest = rows if rows <= _SMALL_TABLE else min(rows // 4, _CURVE_NEIGHBOURS // rows)
    last = dense if settings.metric.for_images else max(dense, 2 * k, widest)
    wide = np.geomspace(dense, min(last, rows), 16).round().astype(np.int64)
    return np.unique(np.minimum([*range(1, dense + 1), *wide, k], rows))


def _side_by_side(count: int, work: Callable[[int, Progress], object], progress: Progress) -> None:
    """Run pieces of work on all cores. Only this thread reports, and its cancel stops them all."""
    done, caller, stop = [0.0] * count, threading.get_ident(), threading.Event()

    def report(_: float = 0) -> None:
        try:
            if threading.get_ident() == caller:
                progress(sum(done) / count)
        except Cancelled:
            stop.set()
            raise
        if stop.is_set():
            raise Cancelled

    def step(piece: int, share: float) -> None:
        done[piece] = share
        report()

    def run(pieces: slice) -> None:
        for piece in range(pieces.start, pieces.stop):
            work(piece, partial(step, piece))

    run_chunks(count, run, 1, report)
